"""Where a set of hexes ends. The set is a mask, as `Grid.mask` gives it."""

import numpy as np
from numpy.typing import NDArray

from hexjourney.grid.hexes import DIRECTIONS, Floats
from hexjourney.grid.layout import OFF_MAP, Cells, Grid

Mask = NDArray[np.bool_]


def rim(grid: Grid, chosen: Mask) -> Mask:
    """Every chosen hex with a neighbour that is not, and a few that are one hex further in."""
    padded = np.pad(chosen.reshape(grid.rows, grid.columns), 1)
    across = padded[:, :-2] & padded[:, 1:-1] & padded[:, 2:]
    edge: Mask = chosen & ~(across[:-2] & across[1:-1] & across[2:]).ravel()
    return edge


def open_sides(grid: Grid, chosen: Mask, cells: Cells) -> Floats:
    """The sides of the cells that face no chosen hex, as an array of [[x, y], [x, y]]."""
    corners, centres = np.array(grid.corners()), np.stack(grid.centres(cells), axis=1)
    q, r = grid.axial(cells)
    sides = []
    for step in DIRECTIONS:
        beyond = grid.cells_at(q + step.q, r + step.r)
        facing = np.argsort(corners @ grid.centre(step))[-2:]
        sides.append(centres[(beyond == OFF_MAP) | ~chosen[beyond], None, :] + corners[facing])
    return np.concatenate(sides)
