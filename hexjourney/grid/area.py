"""What closed rings enclose, found along level lines, so that the time grows only with their length."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from hexjourney.grid.hexes import Floats
from hexjourney.grid.layout import Box, Cells, Grid, Point, runs
from hexjourney.grid.rims import Mask

_ON = 1e-4  # map units, to which rings are rounded; a point this near one is on it
_BAND = 64  # level lines at a time, which bounds the memory


class Area:
    """A ring inside another is a hole. A ring may cross itself, and holds what it goes round or through."""

    def __init__(self, rings: Sequence[Sequence[Point]]) -> None:
        rings = [ring for ring in rings if len(ring) > 2]
        lengths = np.array([len(ring) for ring in rings], dtype=np.intp)
        self._points = np.fromiter(chain.from_iterable(chain.from_iterable(rings)), float).reshape(-1, 2)
        self._ends = np.cumsum(lengths)
        self._starts = self._ends - lengths
        self._next = np.arange(1, len(self._points) + 1)
        self._next[self._ends - 1] = self._starts
        # A box round each ring, as a row of left, top, right and bottom.
        self.boxes = np.hstack([way.reduceat(self._points, self._starts) for way in (np.minimum, np.maximum)])
        left, top, right, bottom = self.boxes.T if rings else np.zeros((4, 1))
        self.box: Box = float(left.min()), float(top.min()), float(right.max()), float(bottom.max())
        y = self._points[:, 1]
        self._tops, self._bottoms = np.minimum(y, y[self._next]), np.maximum(y, y[self._next])

    def ring(self, number: int) -> Floats:
        """Rows of x and y."""
        return self._points[self._starts[number] : self._ends[number]]

    def holds(self, point: Point) -> bool:
        (x, y), (left, top, right, bottom) = point, self.box
        near = left - _ON <= x <= right + _ON and top - _ON <= y <= bottom + _ON
        return near and bool(self.covers(np.array([x]), np.array([y])))

    def cells(self, grid: Grid) -> Cells:
        """Those whose centres lie in it, in storage order."""
        cells = grid.cells_touching(self.box)
        inside = np.zeros(cells.shape, dtype=bool)
        # Every other row, or every other column of flat hexes, makes an upright lattice.
        for first in (0, 1):
            half = np.s_[:, first::2] if grid.flat else np.s_[first::2, :]
            if (lattice := cells[half]).size:
                inside[half] = self.covers(grid.centres(lattice[0])[0], grid.centres(lattice[:, 0])[1])
        return np.asarray(cells[inside])

    def covers(self, xs: Floats, ys: Floats) -> Mask:
        """A row for each y, and a column for each x. Both must be in rising order."""
        return np.concatenate(
            [self._band(xs, ys[first : first + _BAND]) for first in range(0, len(ys), _BAND)]
        )

    def _band(self, xs: Floats, ys: Floats) -> Mask:
        sides = np.flatnonzero((self._tops <= ys[-1] + _ON) & (self._bottoms >= ys[0] - _ON))
        firsts = np.searchsorted(ys, self._tops[sides] - _ON)
        counts = np.searchsorted(ys, self._bottoms[sides] + _ON, side="right") - firsts
        sides, rows = np.repeat(sides, counts), runs(firsts, counts)
        (x, y), (to_x, to_y) = self._points[sides].T, self._points[self._next[sides]].T
        level, drop = ys[rows], np.where(to_y == y, _ON**2, to_y - y)
        before, at, after = (
            x + (to_x - x) * np.clip((level + off - y) / drop, 0, 1) for off in (-_ON, 0, _ON)
        )

        # Along each level line, flip where a ring's count of turns round the point leaves or meets 0.
        order = np.lexsort((at, rows, np.searchsorted(self._ends, sides, side="right")))
        turns = np.subtract(to_y > level, y > level, dtype=np.intp)
        order = order[np.diff(np.cumsum(turns[order]) != 0, prepend=False)]
        flips = np.zeros((len(ys), len(xs) + 1), dtype=bool)
        np.logical_xor.at(flips, (rows[order], np.searchsorted(xs, at[order])), True)
        inside: Mask = np.logical_xor.accumulate(flips[:, :-1], axis=1)

        firsts = np.searchsorted(xs, np.minimum(before, after) - _ON)
        counts = np.searchsorted(xs, np.maximum(before, after) + _ON) - firsts
        inside[np.repeat(rows, counts), runs(firsts, counts)] = True
        return inside
