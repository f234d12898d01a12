"""A rectangle of hexes: where each is stored, and where it lies on the page.

Three ways to name a hex meet here. A `Hex` is axial and never changes. An offset (column, row) is what a
GM counts, and may be negative. A cell is an index into a map layer, and changes when the map is resized.
Positions are in map units: a hex measures 1 from centre to corner, and y runs down.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hexjourney.grid.hexes import DIRECTIONS, Floats, Hex, Ints, as_hexes, nearest

Orientation = Literal["flat", "pointy"]
Parity = Literal["odd", "even"]
Cells = Ints
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

SPACING = math.sqrt(3)  # between neighbouring centres
OFF_MAP = -1


class Grid(Struct, frozen=True):
    columns: int
    rows: int
    orientation: Orientation = "pointy"
    parity: Parity = "odd"  # which rows are pushed right (pointy) or columns pushed down (flat)
    left: int = 0
    top: int = 0

    @property
    def size(self) -> int:
        return self.columns * self.rows

    @property
    def flat(self) -> bool:
        return self.orientation == "flat"

    def to_offset[Whole: (int, Ints)](self, q: Whole, r: Whole) -> tuple[Whole, Whole]:
        even = int(self.parity == "even")
        return (q, r + ((q + even) >> 1)) if self.flat else (q + ((r + even) >> 1), r)

    def to_axial[Whole: (int, Ints)](self, column: Whole, row: Whole) -> tuple[Whole, Whole]:
        even = int(self.parity == "even")
        return (column, row - ((column + even) >> 1)) if self.flat else (column - ((row + even) >> 1), row)

    def hex_at_offset(self, column: int, row: int) -> Hex:
        return Hex(*self.to_axial(column, row))

    def cell(self, at: Hex) -> int:
        """The hex's index in a layer, or OFF_MAP."""
        column, row = self.to_offset(at.q, at.r)
        column, row = column - self.left, row - self.top
        return row * self.columns + column if 0 <= column < self.columns and 0 <= row < self.rows else OFF_MAP

    def __contains__(self, at: Hex) -> bool:
        return self.cell(at) != OFF_MAP

    def cells_at(self, q: Ints, r: Ints) -> Cells:
        """One cell for each coordinate pair, OFF_MAP where it is outside."""
        column, row = self.to_offset(q, r)
        column, row = column - self.left, row - self.top
        inside = (column >= 0) & (column < self.columns) & (row >= 0) & (row < self.rows)
        return np.where(inside, row * self.columns + column, OFF_MAP)

    def cells_of(self, hexes: Iterable[Hex]) -> Cells:
        """One cell for each hex, OFF_MAP included."""
        q, r = _coordinates(hexes)
        return self.cells_at(q, r)

    def cells(self, hexes: Iterable[Hex], radius: int = 0) -> Cells:
        """The distinct cells on the map within `radius` of any of the hexes, in storage order."""
        q, r = _coordinates(hexes)[:, :, None]
        # A disc is a straight run in each of its rows, or in each of its columns if the hexes are flat.
        across = np.arange(-radius, radius + 1)
        back, length = np.minimum(radius, radius + across), 2 * radius + 1 - np.abs(across)
        column, row = self.to_offset(*((q + across, r - back) if self.flat else (q - back, r + across)))
        column, row = column - self.left, row - self.top
        if not self.flat:
            return _in_runs(row, column, length, self.rows, self.columns)
        column, row = np.divmod(_in_runs(column, row, length, self.columns, self.rows), self.rows)
        cells: Cells = row * self.columns + column
        return np.sort(cells)

    def mask(self, cells: Cells) -> NDArray[np.bool_]:
        """A layer that is true at the cells."""
        chosen = np.zeros(self.size, dtype=bool)
        chosen[cells] = True
        return chosen

    def axial(self, cells: Cells) -> tuple[Ints, Ints]:
        row, column = np.divmod(cells, self.columns)
        return self.to_axial(column + self.left, row + self.top)

    def hex_of(self, cell: int) -> Hex:
        row, column = divmod(cell, self.columns)
        return self.hex_at_offset(column + self.left, row + self.top)

    def hexes(self, cells: Cells) -> list[Hex]:
        return as_hexes(*self.axial(cells))

    def neighbours(self, cells: Cells, direction: int) -> Cells:
        q, r = self.axial(cells)
        return self.cells_at(q + DIRECTIONS[direction].q, r + DIRECTIONS[direction].r)

    def centre(self, at: Hex) -> Point:
        if self.flat:
            return 1.5 * at.q, SPACING * (at.r + at.q / 2)
        return SPACING * (at.q + at.r / 2), 1.5 * at.r

    def centres(self, cells: Cells) -> tuple[Floats, Floats]:
        return self.centres_at(*self.axial(cells))

    def centres_at(self, q: Ints, r: Ints) -> tuple[Floats, Floats]:
        """On the map or off it."""
        if self.flat:
            return 1.5 * q, SPACING * (r + q / 2)
        return SPACING * (q + r / 2), 1.5 * r

    def fractional[Real: (float, Floats)](self, x: Real, y: Real) -> tuple[Real, Real]:
        """A point's axial coordinates, before rounding."""
        return (x / 1.5, y / SPACING - x / 3) if self.flat else (x / SPACING - y / 3, y / 1.5)

    def axial_under(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        return nearest(*self.fractional(x, y))

    def hex_under(self, x: float, y: float) -> Hex:
        """The hex that holds a point, on the map or off it."""
        return Hex(*map(int, nearest(*self.fractional(x, y))))

    def corners(self) -> list[Point]:
        """A hex's six corners about its centre, clockwise on the page."""
        first = 0 if self.flat else math.pi / 6
        return [(math.cos(first + i * math.pi / 3), math.sin(first + i * math.pi / 3)) for i in range(6)]

    def bounds(self) -> Box:
        """The tightest box around every hex."""
        return _bounds(self)

    def window(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns of a layer whose hexes may reach into the box."""
        left, top, right, bottom = box
        across, down = (1.5, SPACING) if self.flat else (SPACING, 1.5)

        def span(low: float, high: float, first: int) -> slice:
            return slice(max(math.floor(low - 0.5) - first, 0), max(math.ceil(high + 0.5) + 1 - first, 0))

        return span(top / down, bottom / down, self.top), span(left / across, right / across, self.left)

    def cells_touching(self, box: Box) -> Cells:
        """Every cell whose hex may reach into the box, in its row and column."""
        rows, columns = self.window(box)
        return np.asarray(np.arange(self.rows)[rows, None] * self.columns + np.arange(self.columns)[columns])


def _coordinates(hexes: Iterable[Hex]) -> Ints:
    """A row of q, and a row of r."""
    return np.fromiter(chain.from_iterable(hexes), dtype=np.intp).reshape(-1, 2).T


def _in_runs(line: Ints, first: Ints, length: Ints, lines: int, width: int) -> Ints:
    """The distinct places that runs cover in a table of so many lines, counted along each line in turn."""
    first, end = np.maximum(first, 0), np.minimum(first + length, width)
    inside = (line >= 0) & (line < lines) & (first < end)
    starts, ends = np.sort((line * width + first)[inside]), np.sort((line * width + end)[inside])
    starts[1:] = np.maximum(starts[1:], ends[:-1])
    return runs(starts, ends - starts)


def runs(starts: Ints, counts: Ints) -> Ints:
    """So many whole numbers from each start, end to end."""
    shifts: Ints = np.repeat(starts + counts - np.cumsum(counts), counts)
    return np.arange(len(shifts)) + shifts


@lru_cache(maxsize=16)
def _bounds(grid: Grid) -> Box:
    columns = {grid.left, grid.left + min(1, grid.columns - 1), grid.left + grid.columns - 1}
    rows = {grid.top, grid.top + min(1, grid.rows - 1), grid.top + grid.rows - 1}
    x, y = zip(*(grid.centre(grid.hex_at_offset(c, r)) for c in columns for r in rows), strict=True)
    half_width, half_height = (1, SPACING / 2) if grid.flat else (SPACING / 2, 1)
    return min(x) - half_width, min(y) - half_height, max(x) + half_width, max(y) + half_height
