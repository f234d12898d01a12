"""Ways of picking out hexes, and of recolouring many at once."""

import numpy as np
from numpy.typing import NDArray

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Cells, Grid
from hexjourney.world.edits import Paint
from hexjourney.world.map import Layer, World


def no_cells() -> Cells:
    return np.empty(0, dtype=np.intp)


def flood(world: World, start: Hex, layer: Layer = "terrain") -> Cells:
    """The unbroken patch around a hex that shares its terrain, and its value in the layer."""
    grid, cell = world.grid, world.grid.cell(start)
    if cell == OFF_MAP:
        return no_cells()
    terrain, values = world.plane("terrain"), world.plane(layer)
    alike = (terrain == terrain.flat[cell]) & (values == values.flat[cell])
    # Work on runs of alike hexes along each row, which are far fewer than the hexes.
    begins = alike.copy()
    begins[:, 1:] &= ~alike[:, :-1]
    alike, begins = alike.ravel(), begins.ravel()
    run = np.cumsum(begins, dtype=np.int32) - 1
    ends = np.append(alike[:-1] & (begins[1:] | ~alike[1:]), alike[-1])
    # Where two runs touch, one of them does so at its first or last hex.
    tips = np.flatnonzero(begins | ends)
    beside = np.concatenate([grid.neighbours(tips, direction) for direction in range(6)])
    touching = (beside != OFF_MAP) & alike[beside]
    patch = _groups(int(run[-1]) + 1, np.tile(run[tips], 6)[touching], run[beside[touching]])
    return np.flatnonzero(alike & (patch == patch[run[cell]])[run])


def _groups(count: int, first: NDArray[np.int32], second: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each of `count` things, the lowest that it is joined to through the pairs."""
    group = np.arange(count, dtype=np.int32)
    while (apart := first != second).any():
        first, second = first[apart], second[apart]
        np.minimum.at(group, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(group, lower := group[group]):
            group = lower
        first, second = group[first], group[second]
    return group


def block(grid: Grid, corner: Hex, opposite: Hex) -> Cells:
    """The columns and rows between two hexes, as far as they are on the map."""
    (left, right), (top, bottom) = map(
        sorted, zip(grid.to_offset(*corner), grid.to_offset(*opposite), strict=True)
    )
    columns = np.arange(max(left - grid.left, 0), min(right - grid.left + 1, grid.columns))
    rows = np.arange(max(top - grid.top, 0), min(bottom - grid.top + 1, grid.rows))
    return (rows[:, None] * grid.columns + columns).ravel()


def same_terrain(world: World, cells: Cells) -> Cells:
    """Every hex whose terrain is found among the cells."""
    wanted = np.zeros(len(world.details.terrains) + 1, dtype=bool)
    wanted[world.layers["terrain"][cells]] = True
    return np.flatnonzero(wanted[world.layers["terrain"]])


def replaced(world: World, old: int, new: int, within: Cells | None = None) -> Paint:
    terrain = world.layers["terrain"]
    cells = np.flatnonzero(terrain == old) if within is None else within[terrain[within] == old]
    return Paint("terrain", cells, new)
