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
    corners, (q, r) = np.array(grid.corners()), grid.axial(cells)
    facing = np.argsort(np.array([grid.centre(step) for step in DIRECTIONS]) @ corners.T)[:, -2:]
    across, down = np.array(DIRECTIONS).T[:, :, None]
    beyond = grid.cells_at(q + across, r + down)
    direction, which = np.nonzero((beyond == OFF_MAP) | ~chosen[beyond])
    sides: Floats = np.stack(grid.centres(cells), axis=1)[which, None] + corners[facing][direction]
    return sides
