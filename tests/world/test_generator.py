import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexjourney.errors import UserError
from hexjourney.grid.hexes import line
from hexjourney.grid.layout import OFF_MAP, Grid
from hexjourney.world.edits import apply, link, revise
from hexjourney.world.features import Place
from hexjourney.world.generator import generate
from hexjourney.world.map import BLANK, Details, World
from hexjourney.world.terrain import TERRAIN_SETS, Terrain, terrain_set
from tests.builders import plain_world

LAYOUTS = [
    {"orientation": orientation, "parity": parity, "left": corner, "top": corner}
    for orientation in ("pointy", "flat")
    for parity, corner in (("odd", 0), ("even", 0), ("odd", -7))
]


def generated(terrains, seed=1, columns=60, rows=45, **layout):
    terrains = terrain_set(terrains) if isinstance(terrains, str) else tuple(terrains)
    world = World.blank(Grid(columns, rows, **layout), Details("New map", terrains))
    apply(world, [generate(world, np.arange(world.grid.size), seed)])
    return world


def beside(world, terrain_id):
    """The ids of the terrains that touch one."""
    cells = np.flatnonzero(world.layers["terrain"] == world.terrain_value(terrain_id))
    around = np.concatenate([world.grid.neighbours(cells, direction) for direction in range(6)])
    values = np.unique(world.layers["terrain"][around[around != OFF_MAP]])
    return {world.details.terrains[value - 1].id for value in values} - {terrain_id}


def share(world, wanted):
    return sum(count for kind, count in world.terrain_counts().items() if wanted(kind)) / world.grid.size


def afloat(terrain):
    return terrain.passage == "afloat"


def own(name, grade, **traits):
    return Terrain(name, name.title(), "#808080", grade, cost=1, **traits)


def block(world, rows, columns):
    return np.arange(world.grid.size).reshape(world.grid.rows, -1)[rows, columns].ravel()


def test_the_seed_decides_the_map():
    assert generated("athas", 7) == generated("athas", 7)
    assert (generated("athas", 7).layers["terrain"] != generated("athas", 8).layers["terrain"]).mean() > 0.5


@pytest.mark.parametrize("name", TERRAIN_SETS)
def test_a_large_map_has_every_terrain_and_little_blight(name):
    world = generated(name, columns=300, rows=200)
    assert set(world.terrain_counts()) == set(terrain_set(name))
    assert share(world, lambda terrain: terrain.grade == 5) < 0.02


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", TERRAIN_SETS)
def test_a_small_map_is_varied_but_not_speckled(name, seed):
    world = generated(name, seed, 40, 30)
    counts, terrain, cells = world.terrain_counts(), world.layers["terrain"], np.arange(1200)
    alike = sum(terrain[world.grid.neighbours(cells, direction)] == terrain for direction in range(6))
    assert len(counts) >= 9
    assert max(counts.values()) < 0.4 * 1200
    assert 0.1 < share(world, afloat) < 0.4
    assert (alike == 0).mean() < 0.02


@pytest.mark.parametrize("layout", LAYOUTS)
def test_shallows_lie_before_the_sea_and_hills_before_mountains(layout):
    world = generated("temperate", **layout)
    assert beside(world, "sea") == {"shallows"}
    assert {"hills"} <= beside(world, "mountains") <= {"hills", "snow", "shallows"}


def test_silt_grows_less_familiar_away_from_the_shore():
    world = generated("athas")
    assert beside(world, "silt-unfamiliar") == {"silt-familiar", "silt-unknown"}
    assert beside(world, "silt-unknown") <= {"silt-familiar", "silt-unfamiliar"}


def test_a_gms_own_terrains_are_placed_by_passage_height_and_grade():
    terrains = [
        own("abyss", 4, passage="afloat"),
        own("lagoon", 1, passage="afloat"),
        own("spires", 4, passage="steep", high=True),
        own("downs", 2, high=True),
        own("fungus", 3, passage="dense"),
        own("meadow", 1),
        own("prairie", 1),
    ]
    world = generated(terrains)
    assert set(world.terrain_counts()) == set(terrains)
    assert beside(world, "abyss") == {"lagoon"}
    assert beside(world, "spires") <= {"downs", "lagoon"}


@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(terrain_set("athas") + terrain_set("temperate")), min_size=1, max_size=5),
    st.integers(),
    st.integers(1, 70),
    st.integers(1, 70),
    st.sampled_from(LAYOUTS),
)
def test_any_terrains_fill_any_map(terrains, seed, columns, rows, layout):
    values = generated(terrains, seed, columns, rows, **layout).layers["terrain"]
    assert values.min() > BLANK
    assert values.max() <= len(terrains)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_selection_is_all_that_changes_and_it_undoes(layout):
    world = plain_world(60, 45, **layout)
    before, cells = world.copy(), block(world, slice(5, 35), slice(20, 55))
    paint = generate(world, cells, 3)
    assert world == before
    undo = apply(world, [paint])
    changed = np.flatnonzero(world.layers["terrain"] != before.layers["terrain"])
    assert len(changed) > len(cells) / 2
    assert np.isin(changed, cells).all()
    apply(world, undo)
    assert world == before


@pytest.mark.parametrize("seed", range(5))
def test_a_selection_across_a_coast_keeps_the_sea_on_its_side(seed):
    world = plain_world(70, 50)
    world.plane("terrain")[:, 35:] = world.terrain_value("silt-unknown")
    apply(world, [generate(world, block(world, slice(10, 40), slice(15, 55)), seed)])
    wet = np.array([False, *map(afloat, world.details.terrains)])[world.plane("terrain")]
    assert wet[10:40, 15:20].mean() < 0.1
    assert wet[10:40, 50:55].mean() > 0.9


@pytest.mark.parametrize("seed", range(5))
def test_places_and_roads_are_not_drowned(seed):
    world = plain_world(40, 30)
    corners = [world.grid.hex_at_offset(column, row) for column in (1, 38) for row in (1, 28)]
    road = line(corners[0], corners[3])
    apply(world, [link(world, "road", road), revise(world, places=tuple(Place("Fort", c) for c in corners))])
    apply(world, [generate(world, np.arange(world.grid.size), seed)])
    assert share(world, afloat) > 0.1
    assert not any(afloat(world.terrain_at(at)) for at in road + corners)


def test_an_empty_selection_changes_nothing():
    world = plain_world()
    assert apply(world, [generate(world, world.grid.cells([]), 1)]) == []


def test_a_map_without_terrains_says_so():
    with pytest.raises(UserError, match="no terrains"):
        generated([])
