"""A rectangle of a map as arrays, with the noise and neighbourhoods that landscapes are made from."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.grid.layout import SPACING, Cells, Grid

Field = NDArray[np.float32]
Mask = NDArray[np.bool_]

_LINE_SPACING = 1.5 / SPACING  # in hexes
_BLOCK = 64  # transforms are quickest on multiples of this


class Patch:
    """The hexes within `margin` of the box around some cells.

    Its arrays run along the grid's straight lines: rows of pointy hexes, or columns of flat ones.
    """

    def __init__(self, grid: Grid, cells: Cells, margin: int) -> None:
        self._grid = grid
        rows, columns = np.divmod(cells, grid.columns)
        lines, places = (columns, rows) if grid.flat else (rows, columns)
        first_line, first_place = max(int(lines.min()) - margin, 0), max(int(places.min()) - margin, 0)
        self._window = np.s_[first_line : lines.max() + margin + 1, first_place : places.max() + margin + 1]
        self.chosen = (lines - first_line, places - first_place)
        self.shape: tuple[int, int] = self.cut(np.empty(grid.size, dtype=bool)).shape
        numbers = np.arange(self.shape[0]) + first_line + (grid.left if grid.flat else grid.top)
        self._pushed = (numbers % 2 == (grid.parity == "odd"))[:, None]
        # Transforms wrap round, so leave a gap between opposite edges.
        self._padded = tuple((side + margin) // _BLOCK * _BLOCK + _BLOCK for side in self.shape)

    def cut(self, layer: NDArray[Any]) -> NDArray[Any]:
        plane = layer.reshape(self._grid.rows, self._grid.columns)
        return (plane.T if self._grid.flat else plane)[self._window]

    def around(self, values: NDArray[Any]) -> Iterator[NDArray[Any]]:
        """What each hex's neighbour holds, for each of the six directions. Zero beyond the edge."""
        padded = np.pad(values, 1)
        yield padded[1:-1, :-2]
        yield padded[1:-1, 2:]
        for line in (padded[:-2], padded[2:]):
            yield line[:, 1:-1]
            yield np.where(self._pushed, line[:, 2:], line[:, :-2])

    def grown(self, mask: Mask, steps: int = 1) -> Mask:
        for _ in range(steps):
            mask = np.logical_or.reduce([mask, *self.around(mask)])
        return mask

    def noise(self, random: np.random.Generator, largest: float, smallest: float) -> Field:
        """Smooth noise with a mean of 0 and a spread of 1, and features between two sizes in hexes."""
        squared = self._frequencies_squared
        strength = np.exp(-squared * smallest**2) / (squared + largest**-2)
        waves = random.random((*squared.shape, 2), dtype=np.float32) - np.float32(0.5)
        field = self._from_waves(waves.view(np.complex64)[..., 0] * strength)
        field -= field.mean()
        field /= field.std() or 1
        return field

    def blurred(self, field: Field, reach: float) -> Field:
        waves = np.fft.rfft2(field, self._padded, axes=(0, 1))
        return self._from_waves(waves * np.exp(-self._frequencies_squared * (np.pi * reach) ** 2))

    def slope(self, angle: float) -> Field:
        """A tilt that rises from about −1 at one edge to 1 at the other."""
        down, along = (np.linspace(-1, 1, side, dtype=np.float32) for side in self.shape)
        return np.asarray(down[:, None] * np.sin(angle) + along * np.cos(angle), dtype=np.float32)

    @cached_property
    def _frequencies_squared(self) -> Field:
        down, along = np.fft.fftfreq(self._padded[0], _LINE_SPACING), np.fft.rfftfreq(self._padded[1])
        return np.asarray(down[:, None] ** 2 + along**2, dtype=np.float32)

    def _from_waves(self, waves: NDArray[Any]) -> Field:
        lines, places = self.shape
        square = np.fft.irfft2(waves, self._padded, axes=(0, 1))[:lines]
        field = square[:, :places].astype(np.float32)
        # Every other line of hexes lies half a step along.
        pushed = self._pushed[:, 0]
        field[pushed] = (field[pushed] + square[pushed, 1 : places + 1]) / 2
        return field
