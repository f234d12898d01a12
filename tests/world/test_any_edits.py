"""Any sequence of edits undoes to the same map, and survives a save and an open."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexjourney.campaign.story import Campaign, Story
from hexjourney.errors import UserError
from hexjourney.formats import campaign_file
from hexjourney.grid.hexes import Hex, line
from hexjourney.grid.loops import outline
from hexjourney.world import areas, clipboard, marks, resize, ways
from hexjourney.world.edits import Paint, Revise, apply, link
from hexjourney.world.features import Label, Note, Place, Region
from hexjourney.world.map import WAYS
from hexjourney.world.terrain_edits import fresh_id, with_terrain, without_terrain
from tests.maps import LAYOUTS, assert_sound, furnished

KINDS = (
    *("brush", "fill", "fog", "avoid", "replace", "way", "unway", "erase", "delete", "cut", "paste", "move"),
    *("place", "label", "note", "region", "unmark", "resize", "terrain", "unterrain"),
)
hexes = st.builds(Hex, st.integers(-8, 8), st.integers(-8, 8))
actions = st.tuples(st.sampled_from(KINDS), hexes, hexes, st.integers(0, 99), st.text(min_size=1, max_size=6))


def edits_for(world, kind, here, there, number, text):
    grid, terrains = world.grid, world.details.terrains
    here = here if here in grid else grid.hex_of(number % grid.size)
    cells, value, way = grid.cells([here], number % 4), number % (len(terrains) + 1), WAYS[number % 4]
    terrain, clip = terrains[number % len(terrains)], clipboard.copied(world, cells)
    new_terrain = replace(terrain, id=fresh_id(world.details, text), name=text)
    return {
        "brush": lambda: [Paint("terrain", cells, value)],
        "fill": lambda: [Paint("terrain", areas.flood(world, here), value)],
        "fog": lambda: [Paint("fog", cells, number % 3)],
        "avoid": lambda: [Paint("avoid", cells, number % 2)],
        "replace": lambda: [areas.replaced(world, world.value("terrain", here), value)],
        "way": lambda: [ways.laid(world, way, ways.steadied([here], there))],
        "unway": lambda: [link(world, way, line(here, there), erase=True)],
        "erase": lambda: ways.unlinked(world, cells),
        "delete": lambda: clipboard.deleted(world, cells),
        "cut": lambda: clipboard.cut_out(world, clip),
        "paste": lambda: clipboard.pasted(world, clip, there),
        "move": lambda: clipboard.moved(world, clip, there),
        "place": lambda: [marks.changed(world, None, Place(text, here, gm_note=text))],
        "label": lambda: [marks.changed(world, None, Label(text, grid.centre(there), angle=number))],
        "note": lambda: [marks.changed(world, marks.note_at(world, here), Note(here, text))],
        "region": lambda: [marks.changed(world, None, Region(text, outline(grid, cells)))],
        "unmark": lambda: [marks.changed(world, mark, None) for mark in marks.all_marks(world.details)[:1]],
        "resize": lambda: resize.resized(world, resize.grown(grid, *there, number % 7 - 3, number % 5 - 2)),
        "terrain": lambda: [Revise(with_terrain(world.details, new_terrain, text.encode()))],
        "unterrain": lambda: without_terrain(world, terrain.id, value),
    }[kind]()


@given(st.sampled_from(LAYOUTS), st.lists(actions, min_size=8, max_size=25))
def test_any_edits_undo_and_redo_exactly_and_survive_a_save(tmp_path, grid, script):
    world = furnished(grid)
    states, undos = [world.copy()], []
    for action in script:
        with suppress(UserError):
            undos.append(apply(world, edits_for(world, *action)))
            states.append(world.copy())
            assert_sound(world)

    campaign_file.save(Campaign(world, Story()), tmp_path / "map.hexjourney")
    assert campaign_file.load(tmp_path / "map.hexjourney").world == world

    redos = []
    for undo, state in zip(undos[::-1], states[-2::-1], strict=True):
        redos.append(apply(world, undo))
        assert world == state
    for redo in redos[::-1]:
        apply(world, redo)
    assert world == states[-1]
    assert all(values.dtype == states[0].layers[name].dtype for name, values in world.layers.items())
