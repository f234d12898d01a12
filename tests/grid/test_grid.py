import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexjourney.grid.hexes import Hex, line
from hexjourney.grid.layout import OFF_MAP, Grid
from hexjourney.grid.loops import outline
from hexjourney.grid.numbering import Numbering
from tests.maps import ORIGIN, around

hexes = st.builds(Hex, st.integers(-40, 40), st.integers(-40, 40))


@given(hexes, hexes)
def test_a_line_is_a_shortest_run_of_neighbours(start, end):
    run = line(start, end)
    assert (run[0], run[-1], len(run)) == (start, end, start.distance(end) + 1)
    assert all(a.distance(b) == 1 for a, b in pairwise(run))


@pytest.mark.parametrize(
    ("orientation", "parity", "offset", "centre"),
    [
        ("pointy", "odd", (0, -1), (math.sqrt(3) / 2, -1.5)),
        ("pointy", "even", (0, -1), (-math.sqrt(3) / 2, -1.5)),
        ("flat", "odd", (-1, 0), (-1.5, math.sqrt(3) / 2)),
        ("flat", "even", (-1, 0), (-1.5, -math.sqrt(3) / 2)),
    ],
)
def test_parity_says_which_lines_are_pushed_over(orientation, parity, offset, centre):
    grid = Grid(1, 1, orientation, parity)
    assert grid.centre(grid.hex_at_offset(*offset)) == pytest.approx(centre)


def test_cells_and_hexes_name_each_other(grid):
    cells = np.arange(grid.size)
    assert [grid.cell(at) for at in grid.hexes(cells)] == cells.tolist()
    assert [grid.hex_of(cell) for cell in range(grid.size)] == grid.hexes(cells)
    assert grid.to_offset(*grid.hex_of(0)) == (-7, -6)
    for outside in ((-8, 0), (9, 0), (0, -7), (0, 9)):
        assert grid.cell(grid.hex_at_offset(*outside)) == OFF_MAP


def test_a_point_just_inside_any_corner_is_in_the_hex_and_within_bounds(grid):
    left, top, right, bottom = grid.bounds()
    for at in grid.hexes(np.arange(grid.size)):
        x, y = grid.centre(at)
        for dx, dy in grid.corners():
            point = x + dx * 0.98, y + dy * 0.98
            assert grid.hex_under(*point) == at
            assert left < point[0] < right
            assert top < point[1] < bottom
            assert grid.cell(at) in grid.cells_touching((*point, *point))


def test_a_disc_is_clipped_to_the_map(grid):
    assert set(grid.hexes(grid.cells([ORIGIN], 2))) == around(ORIGIN, 2)
    corner = grid.hex_of(0)
    assert set(grid.hexes(grid.cells([corner], 2))) == {at for at in around(corner, 2) if at in grid}


@pytest.mark.parametrize(
    "numbering",
    [
        Numbering(),
        Numbering(0, 0, "row-column", 3, "-"),
        Numbering(95, 20, separator=""),
        Numbering(digits=1),
    ],
)
def test_every_number_leads_back_to_its_hex(grid, numbering):
    for at in grid.hexes(np.arange(grid.size)):
        assert numbering.find(grid, numbering.number(grid, at)) == at


def test_numbers_do_not_depend_on_the_size_of_the_map(grid):
    at = grid.hex_at_offset(2, 4)
    assert Numbering().number(grid, at) == Numbering().number(replace(grid, left=1, top=3), at) == "03.05"


@pytest.mark.parametrize("radius", [0, 1, 2, 5, 40])
def test_a_brush_covers_each_hex_within_its_radius_once(grid, radius):
    rng, everywhere = np.random.default_rng(radius), grid.hexes(np.arange(grid.size))
    for count in (0, 1, 2, 9):
        for _ in range(5):
            stops = [Hex(*each) for each in rng.integers(-9, 10, (count, 2)).tolist()] * 2
            near = [
                cell for cell, at in enumerate(everywhere) if any(at.distance(s) <= radius for s in stops)
            ]
            assert grid.cells(stops, radius).tolist() == near


def test_seven_hexes_have_eighteen_outer_sides(grid):
    (ring,) = outline(grid, grid.cells([ORIGIN], 1))
    assert ring[0] == ring[-1]
    assert [math.dist(*side) for side in pairwise(ring)] == pytest.approx([1] * 18, abs=1e-3)
    assert outline(grid, grid.cells([])) == ()
