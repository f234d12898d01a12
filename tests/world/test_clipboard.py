import pytest

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex, line
from hexjourney.world import clipboard, marks
from hexjourney.world.edits import Revise, apply
from hexjourney.world.map import BLANK, Details, World
from hexjourney.world.regions import area_of
from hexjourney.world.terrain import terrain_set
from hexjourney.world.terrain_edits import with_terrain
from tests.maps import LAYOUTS, ORIGIN, around, assert_sound, hexes_of, layout_name, steps, steps_along


def wood_of(world):
    return clipboard.copied(world, world.grid.cells([ORIGIN], 1))


@pytest.mark.parametrize("grid", LAYOUTS, ids=layout_name)
def test_a_piece_keeps_its_shape_on_any_other_map(world, grid):
    apply(world, [Revise(with_terrain(world.details, world.terrain_at(ORIGIN), b"a picture"))])
    other, at = World.blank(grid, Details("Athas", terrain_set("athas"))), Hex(-3, 3)
    apply(other, clipboard.pasted(other, wood_of(world), at))
    details = other.details
    assert hexes_of(other, "woods") == around(at)
    assert details.images[other.terrain_at(at).image] == b"a picture"
    assert len(details.terrains) == len(terrain_set("athas")) + 1
    assert steps(other, "road") == steps_along(Hex(-4, 3), at, Hex(-2, 3))
    assert (details.places[0].hex, details.notes[0].hex) == (at, Hex(-3, 4))
    assert details.labels[0].at == pytest.approx(grid.centre(Hex(-3, 2)), abs=1e-3)
    assert set(grid.hexes(area_of(details.regions[0]).cells(grid))) == around(at)


def test_cutting_and_pasting_back_changes_nothing(world):
    before, clip = world.copy(), wood_of(world)
    apply(world, clipboard.cut_out(world, clip))
    assert (world.value("terrain", ORIGIN), marks.all_marks(world.details)) == (BLANK, ())
    apply(world, clipboard.pasted(world, clip, ORIGIN))
    assert world == before


def test_a_move_may_overlap_where_it_came_from(world):
    apply(world, clipboard.moved(world, wood_of(world), Hex(0, 1)))
    assert hexes_of(world, "woods") == around(Hex(0, 1))
    assert [place.hex for place in world.details.places] == [Hex(0, 1)]
    assert steps_along(*line(Hex(-1, 1), Hex(1, 1))) <= steps(world, "road")


def test_a_paste_over_the_edge_is_clipped(world):
    apply(world, clipboard.pasted(world, wood_of(world), world.grid.hex_of(0)))
    assert world.terrain_at(world.grid.hex_of(0)).id == "woods"
    assert_sound(world)


def test_a_move_never_pushes_a_place_off_the_map(world):
    with pytest.raises(UserError, match="Ürik 砂"):
        clipboard.moved(world, wood_of(world), Hex(40, 0))


def test_blank_hexes_let_the_map_show_through(world):
    world.layers["terrain"][world.grid.cell(Hex(1, 0))] = BLANK
    apply(world, clipboard.pasted(world, wood_of(world), Hex(0, 4)))
    assert world.terrain_at(Hex(1, 4)).id == "grassland"
