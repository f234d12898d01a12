"""Ways of picking out hexes, and of recolouring many at once."""

import numpy as np

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Cells, Grid
from hexjourney.world.edits import Paint
from hexjourney.world.map import Layer, World

# A hex's neighbours, in an array of rows r and columns q.
_TOUCHING = np.array([[0, 1, 1], [1, 1, 1], [1, 1, 0]])


def no_cells() -> Cells:
    return np.empty(0, dtype=np.intp)


def flood(world: World, start: Hex, layer: Layer = "terrain") -> Cells:
    """The unbroken patch around a hex that shares its terrain, and its value in the layer."""
    from scipy import ndimage

    grid, cell = world.grid, world.grid.cell(start)
    if cell == OFF_MAP:
        return no_cells()
    terrain, values = world.layers["terrain"], world.layers[layer]
    alike = np.flatnonzero((terrain == terrain[cell]) & (values == values[cell]))
    if len(alike) == grid.size:
        return alike
    q, r = grid.axial(alike)
    first_q, first_r = int(q.min()), int(r.min())
    width, height = int(q.max()) - first_q + 1, int(r.max()) - first_r + 1
    spots = (r - first_r) * width + q - first_q
    sheared = np.zeros(width * height, dtype=bool)
    sheared[spots] = True
    patches = ndimage.label(sheared.reshape(height, width), _TOUCHING)[0]
    found: Cells = alike[patches.ravel()[spots] == patches[start.r - first_r, start.q - first_q]]
    return found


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
