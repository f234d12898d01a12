import numpy as np
import pytest
from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex, line
from hexjourney.world import areas, marks, resize, ways
from hexjourney.world.edits import Paint, Revise, apply
from hexjourney.world.features import Note, Place
from hexjourney.world.map import BLANK, UNKNOWN
from hexjourney.world.regions import area_of
from hexjourney.world.search import Index
from hexjourney.world.terrain import terrain_set
from hexjourney.world.terrain_edits import fresh_id, with_terrain, with_terrains, without_terrain
from tests.maps import ORIGIN, around, assert_sound, hexes_of, steps, steps_along


def test_an_edit_that_changes_nothing_leaves_nothing_to_undo(world):
    same = Paint("terrain", world.grid.cells([ORIGIN]), world.terrain_value("woods"))
    assert apply(world, [same, Revise(world.details)]) == []


@pytest.mark.parametrize("seed", range(3))
def test_a_flood_is_what_a_walk_from_hex_to_hex_reaches(world, seed):
    world.layers["terrain"][:] = np.random.default_rng(seed).integers(1, 3, world.grid.size)
    reached, waiting = set(), [ORIGIN]
    while waiting:
        at = waiting.pop()
        if at not in reached and world.terrain_at(at) == world.terrain_at(ORIGIN):
            reached.add(at)
            waiting += around(at)
    assert set(world.grid.hexes(areas.flood(world, ORIGIN))) == reached


def test_a_flood_of_fog_stops_where_the_terrain_changes(world):
    assert set(world.grid.hexes(areas.flood(world, ORIGIN, "fog"))) == around(ORIGIN)


def test_a_block_is_clipped_to_the_map(world):
    grid = world.grid
    cells = areas.block(grid, grid.hex_at_offset(-6, -5), grid.hex_at_offset(-20, -20))
    assert cells.tolist() == [0, 1, grid.columns, grid.columns + 1]


def test_a_wobble_leaves_no_triangle_and_backing_up_takes_steps_back():
    path = []
    for at in (Hex(0, 0), Hex(1, 0), Hex(1, 1), Hex(2, 0), Hex(5, 0), Hex(3, 0)):
        path = ways.steadied(path, at)
    assert path == line(Hex(0, 0), Hex(3, 0))


def test_a_branch_makes_no_triangle_with_the_road_that_it_joins(world):
    before = steps(world, "road")
    apply(world, [ways.laid(world, "road", [Hex(0, 2), Hex(0, 1), Hex(0, 0)])])
    apply(world, [ways.laid(world, "road", [Hex(0, 1), Hex(1, 0)])])
    assert steps(world, "road") == before | steps_along(Hex(0, 2), Hex(0, 1), Hex(0, 0))


def test_erasing_hexes_takes_the_steps_into_them(world):
    apply(world, ways.unlinked(world, world.grid.cells([ORIGIN], 1)))
    assert steps(world, "road") == steps_along(Hex(-3, 0), Hex(-2, 0)) | steps_along(Hex(2, 0), Hex(3, 0))


@pytest.mark.parametrize("sides", [(1, 0, 0, 0), (0, 1, 0, 0), (3, 5, -2, 1), (-1, -1, 2, -1)])
def test_resizing_moves_nothing_and_renumbers_nothing(world, sides):
    before = world.copy()
    apply(world, resize.resized(world, resize.grown(world.grid, *sides)))
    assert world.grid.columns == 16 + sides[0] + sides[2]
    assert hexes_of(world, "woods") == around(ORIGIN)
    assert (steps(world, "road"), world.details) == (steps(before, "road"), before.details)
    assert world.number(ORIGIN) == "01.01"


def test_a_crop_says_what_it_removes_and_leaves_no_loose_ends(world):
    grid = resize.grown(world.grid, left=-10)
    lost = resize.losses(world, grid)
    assert (lost.painted, lost.ways) == (150, 6)
    assert [marks.title(m) for m in lost.marks] == ["Ürik 砂", "Old Wood", "Wolves at dusk", "The Chase"]
    apply(world, resize.resized(world, grid))
    assert marks.all_marks(world.details) == ()
    assert steps(world, "road") == set()


def test_a_crop_through_a_region_trims_it(world):
    old = world.grid
    apply(world, resize.resized(world, resize.grown(old, left=-7)))
    left = set(old.hexes(area_of(world.details.regions[0]).cells(old)))
    assert left == {at for at in around(ORIGIN) if at in world.grid} != around(ORIGIN)
    assert_sound(world)


def test_land_added_to_a_fogged_map_is_unknown(world):
    world.layers["fog"][0] = UNKNOWN
    apply(world, resize.resized(world, resize.grown(world.grid, bottom=1)))
    assert (world.plane("fog")[-1] == UNKNOWN).all()
    assert world.value("fog", ORIGIN) != UNKNOWN


@pytest.mark.parametrize("sides", [(-16, 0, 0, 0), (-8, 0, -8, 0), (-20, 0, 30, 0), (0, 0, 9000, 0)])
def test_an_impossible_size_is_refused(world, sides):
    with pytest.raises(UserError):
        resize.grown(world.grid, *sides)


def test_removing_a_terrain_leaves_the_others_as_they_were(world):
    grass = hexes_of(world, "grassland")
    apply(world, without_terrain(world, "grassland", world.terrain_value("marsh")))
    assert (hexes_of(world, "marsh"), hexes_of(world, "woods")) == (grass, around(ORIGIN))
    apply(world, without_terrain(world, "woods"))
    assert world.value("terrain", ORIGIN) == BLANK


def test_a_picture_stays_only_while_a_terrain_uses_it(world):
    woods = world.terrain_at(ORIGIN)
    details = with_terrain(with_terrain(world.details, woods, b"first"), woods, b"second")
    assert list(details.images.values()) == [b"second"]
    assert with_terrain(details, woods) == world.details


def test_new_terrains_get_ids_of_their_own(world):
    assert [fresh_id(world.details, name) for name in ("Woods", "Road", "!")] == [
        "woods-2",
        "road-2",
        "terrain",
    ]
    both = with_terrains(world.details, terrain_set("athas"), {})
    assert with_terrains(both, terrain_set("athas"), {}) == both
    assert both.terrains[: len(world.details.terrains)] == world.details.terrains


def test_a_second_note_on_a_hex_joins_the_first(world):
    details = marks.with_marks(world.details, [Note(Hex(0, 1), "A ford")])
    assert details.notes == (Note(Hex(0, 1), "Wolves at dusk\n\nA ford"),)


@pytest.mark.parametrize(
    ("typed", "title", "at"),
    [
        ("urik", "Ürik 砂", ORIGIN),
        ("BURIED bell", "Ürik 砂", ORIGIN),
        ("old-wood", "Old Wood", Hex(0, -1)),
        ("wolves", "Wolves at dusk", Hex(0, 1)),
        (" hex 0101", "Hex 01.01", ORIGIN),
    ],
)
def test_search_finds_names_notes_and_numbers(world, typed, title, at):
    [find] = Index(world).search(typed)
    found = find.target if isinstance(find.target, Hex) else marks.hex_of(world.grid, find.target)
    assert (find.title, found) == (title, at)


def test_names_that_begin_with_the_letters_come_first(world):
    world.details = replace(world.details, places=(Place("A Wolf Den", ORIGIN), Place("Wolfden", ORIGIN)))
    assert [find.title for find in Index(world).search("wol")] == ["Wolfden", "A Wolf Den", "Wolves at dusk"]
