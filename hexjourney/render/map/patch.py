"""The hexes in and around a view, as arrays."""

import math
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.grid.hexes import DIRECTIONS, Hex, Ints
from hexjourney.grid.layout import SPACING, Cells, Grid
from hexjourney.render.map.paths import Flags, Points
from hexjourney.render.view import View
from hexjourney.world.map import UNKNOWN, Layer, World

# No hex changes the picture further away than this, in map units, when seen close to.
MARGIN = 5.5
_SMALL_MAP = 25_000  # hexes


def outlined(grid: Grid, scale: float) -> bool:
    """Whether the ground is drawn. From further off there is too much of it, and each hex is one pixel."""
    return scale >= (1.6 if grid.size <= _SMALL_MAP else 2.6)


def pixels(view: View, points: Points) -> Points:
    return (points - complex(view.left, view.top)) * view.scale


def centres(grid: Grid, cells: Cells) -> Points:
    x, y = grid.centres(cells)
    return np.asarray(x + 1j * y)


def within(view: View, points: Points, margin: float) -> Flags:
    left, top, right, bottom = view.box
    x, y = points.real, points.imag
    return (x > left - margin) & (x < right + margin) & (y > top - margin) & (y < bottom + margin)


def pitch(grid: Grid) -> tuple[float, float]:
    """From one column to the next, and one row to the next."""
    return (1.5, SPACING) if grid.flat else (SPACING, 1.5)


def known(world: World, layer: Layer, cells: Cells, *, players: bool) -> NDArray[Any]:
    """A layer's values. For players, what lies under fog cannot even bend a line beside it."""
    values = world.layers[layer].take(cells)
    return np.where(world.layers["fog"][cells] == UNKNOWN, 0, values) if players else values


def _clamped(indices: Ints, count: int) -> Ints:
    return np.minimum(np.maximum(indices, 0), count - 1)


class Patch:
    """A block of axial coordinates, flattened, so that each neighbour is a fixed step away.

    Past the map's edge it repeats the nearest hex, which carries the ground out to the frame.
    """

    def __init__(self, view: View) -> None:
        self.view, grid = view, view.grid
        left, top, right, bottom = view.box
        corners = product((left - MARGIN, right + MARGIN), (top - MARGIN, bottom + MARGIN))
        ends = zip(*(grid.fractional(x, y) for x, y in corners), strict=True)
        qs, rs = (range(math.floor(min(each)) - 2, math.ceil(max(each)) + 3) for each in ends)
        down, along = np.divmod(np.arange(len(qs) * len(rs)), len(qs))
        self.q: Ints = along + qs.start
        self.r: Ints = down + rs.start
        self.steps = np.array([step.q + step.r * len(qs) for step in DIRECTIONS])
        along_q, along_r = (complex(*grid.centre(step)) for step in (Hex(1, 0), Hex(0, 1)))
        self.centres: Points = np.asarray(self.q * along_q + self.r * along_r)
        self.inside = within(view, self.centres, MARGIN)
        column, row = grid.to_offset(self.q, self.r)
        column, row = column - grid.left, row - grid.top
        near_column, near_row = _clamped(column, grid.columns), _clamped(row, grid.rows)
        self.cells: Cells = near_row * grid.columns + near_column
        self.on_map: Flags = (column == near_column) & (row == near_row)

    @cached_property
    def showing(self) -> Ints:
        """The map's hexes that reach into the view."""
        return np.flatnonzero(self.on_map & within(self.view, self.centres, 1.1))


class Block:
    """The rows and columns in and around a view, taking every `stride`th, for pictures of a pixel a hex."""

    def __init__(self, view: View, stride: int, margin: int) -> None:
        grid = view.grid
        left, top, right, bottom = view.box
        across, down = (step * stride for step in pitch(grid))
        self.stride = stride
        self.columns = np.arange(math.floor(left / across) - margin, math.ceil(right / across) + margin + 1)
        self.rows = np.arange(math.floor(top / down) - margin, math.ceil(bottom / down) + margin + 1)
        column = _clamped(self.columns * stride - grid.left, grid.columns)
        self.cells: Cells = (
            _clamped(self.rows * stride - grid.top, grid.rows)[:, None] * grid.columns + column
        )
        # Every other row or column is pushed along by half a hex, so on average by a quarter.
        push = SPACING / 4 * (1 if grid.parity == "odd" else -1)
        x = (self.columns[0] - 0.5) * across + push * (not grid.flat)
        y = (self.rows[0] - 0.5) * down + push * grid.flat
        self.corner = view.to_pixel((float(x), float(y)))
        self.pixel_size = across * view.scale, down * view.scale
