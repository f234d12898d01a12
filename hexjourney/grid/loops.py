"""Putting the sides of a set of hexes in order, round and round its edges."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.grid.hexes import DIRECTIONS, Ints
from hexjourney.grid.layout import Cells, Grid, Point
from hexjourney.grid.rims import Mask, rim

# Going round a shape, a side leads to the hex's NEXT side, or across to a neighbour's PREVIOUS one.
NEXT, PREVIOUS = np.roll(np.arange(6), -1), np.roll(np.arange(6), 1)


def outline(grid: Grid, cells: Cells) -> tuple[tuple[Point, ...], ...]:
    """The closed rings around the cells, holes included. `Area` finds the cells again."""
    chosen = np.append(grid.mask(cells), False)  # the extra entry answers for OFF_MAP
    edge = np.flatnonzero(rim(grid, chosen[:-1]))
    beyond = np.stack([grid.neighbours(edge, direction) for direction in range(6)])
    side, index = np.nonzero(~chosen[beyond])
    here, beside = edge[index], beyond[NEXT[side], index]
    onward = np.where(chosen[beside], PREVIOUS[side] * grid.size + beside, NEXT[side] * grid.size + here)
    position, starts = in_loops(np.searchsorted(side * grid.size + here, onward), np.zeros_like(side))
    steps = np.array([grid.centre(step) for step in DIRECTIONS])
    corners = np.empty((len(side), 2))
    corners[position] = np.stack(grid.centres(here), axis=1) + ((steps + steps[NEXT]) / 3)[side]
    points = list(zip(*np.round(corners, 4).T.tolist(), strict=True))
    cuts = pairwise([*np.flatnonzero(starts).tolist(), len(points)])
    return tuple((*points[first:end], points[first]) for first, end in cuts)


def in_loops(successors: Ints, ranks: NDArray[Any]) -> tuple[Ints, Mask]:
    """Where each side comes when loops are laid end to end by rank, and which of those places start one."""
    # Each side looks twice as far ahead at every pass, for its loop's lowest number and the steps to it.
    nearest, ahead, reach = np.arange(len(successors)) << 32, successors, 1
    while ((further := nearest[ahead] + reach) < nearest).any():
        nearest, ahead, reach = np.minimum(nearest, further), ahead[ahead], 2 * reach
    steps = nearest & 0xFFFFFFFF
    lasts = np.flatnonzero(steps == 0)
    lasts = lasts[np.argsort(ranks[lasts], kind="stable")]
    ends, starts = np.empty_like(steps), np.zeros(len(steps), dtype=bool)
    ends[lasts] = np.cumsum(steps[successors[lasts]] + 1) - 1
    position = ends[nearest >> 32] - steps
    starts[position[successors[lasts]]] = True
    return position, starts
