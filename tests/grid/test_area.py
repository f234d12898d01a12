import math

import numpy as np
import pytest
import shapely

from hexjourney.grid.area import Area
from hexjourney.grid.hexes import DIRECTIONS, Hex
from hexjourney.grid.layout import Grid
from hexjourney.grid.loops import outline


def square(low, high):
    return [(low, low), (high, low), (high, high), (low, high)]


@pytest.mark.parametrize("seed", range(4))
def test_an_outline_holds_exactly_its_hexes(grid, seed):
    chosen = np.random.default_rng(seed).random(grid.size) < 0.3 + seed / 5
    area = Area(outline(grid, np.flatnonzero(chosen)))
    assert area.cells(grid).tolist() == np.flatnonzero(chosen).tolist()
    assert [area.holds(grid.centre(at)) for at in grid.hexes(np.arange(grid.size))] == chosen.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_a_free_shape_holds_the_centres_that_shapely_finds_in_it(grid, seed):
    rng = np.random.default_rng(seed)
    turns, reaches = np.arange(30) * math.tau / 30, rng.uniform(1, 12, 30)
    ring = np.stack([reaches * np.cos(turns), reaches * np.sin(turns)], axis=1)
    cells = np.arange(grid.size)
    expected = cells[shapely.contains_xy(shapely.Polygon(ring), *grid.centres(cells))]
    assert len(expected) > 5
    assert Area([ring.tolist()]).cells(grid).tolist() == expected.tolist()


@pytest.mark.parametrize("way", [1, -1])
def test_a_ring_in_a_ring_is_a_hole_whichever_way_it_runs(way):
    area = Area([square(0, 10), square(2, 8)[::way], square(4, 6)])
    assert [area.holds((x, 5)) for x in (-1, 1, 3, 5, 7, 9, 11)] == [0, 1, 0, 1, 0, 1, 0]


@pytest.mark.parametrize("way", [1, -1])
def test_a_border_drawn_through_the_middles_of_hexes_holds_those_hexes(grid, way):
    for corners, hexes in (
        ([Hex(2 * step.q, 2 * step.r) for step in DIRECTIONS], grid.cells([Hex(0, 0)], 2)),
        ([Hex(0, 0), Hex(1, 0), Hex(0, 1)], grid.cells([Hex(0, 0), Hex(1, 0), Hex(0, 1)])),
    ):
        area = Area([[grid.centre(at) for at in corners[::way]]])
        assert area.cells(grid).tolist() == hexes.tolist()
        assert all(area.holds(grid.centre(at)) for at in grid.hexes(hexes))


def test_a_lasso_holds_what_it_goes_round_twice_and_both_loops_of_an_eight():
    assert Area([square(0, 10) + square(2, 8)]).holds((5, 5))
    eight = Area([[(0, 0), (10, 10), (10, 0), (0, 10)]])
    assert [eight.holds(point) for point in ((1, 5), (9, 5), (5, 1), (5, 9))] == [1, 1, 0, 0]


@pytest.mark.parametrize("rings", [[], [[]], [[(0, 0), (3, 3)]], [square(900, 910)]])
def test_what_encloses_nothing_on_the_map_has_no_cells(grid, rings):
    assert not len(Area(rings).cells(grid))
    assert not Area(rings).holds((0, 0))


def test_a_region_of_thousands_of_pieces_is_found_whole():
    grid = Grid(300, 300)
    cells = np.flatnonzero(np.random.default_rng(1).random(grid.size) < 0.4)
    rings = outline(grid, cells)
    assert len(rings) > 2_000
    assert np.array_equal(Area(rings).cells(grid), cells)
