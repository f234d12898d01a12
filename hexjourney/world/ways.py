"""Drawing and erasing roads, trails, rivers and lanes. Every step is kept in both of its hexes."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hexjourney.grid.hexes import Hex, line, opposite
from hexjourney.grid.layout import OFF_MAP, Cells, Grid, Point
from hexjourney.world.edits import Paint
from hexjourney.world.map import WAYS, Way, World

Bits = NDArray[np.uint8]


def steadied(path: Sequence[Hex], to: Hex) -> list[Hex]:
    """A stroke carried on to a hex. Backing up takes a step back, and a corner only clipped is cut."""
    steps = list(path) or [to]
    for at in line(steps[-1], to)[1:]:
        while len(steps) > 1 and steps[-2].distance(at) <= 1:
            steps.pop()
        if at != steps[-1]:
            steps.append(at)
    return steps


def laid(world: World, way: Way, path: Sequence[Hex]) -> Paint:
    """Draw along a path, less any step that would close a triangle with what is there."""
    bits: dict[Hex, int] = {}
    for start, end in pairwise(path):
        if start not in world.grid or end not in world.grid:
            continue
        here, there = (bits.get(at, world.value(way, at)) for at in (start, end))
        out = start.direction_to(end)
        back = opposite(out)
        if not any(here >> (out + turn) % 6 & there >> (back - turn) % 6 & 1 for turn in (1, -1)):
            bits[start], bits[end] = here | 1 << out, there | 1 << back
    cells = np.array([world.grid.cell(at) for at in bits], dtype=np.intp)
    return Paint(way, cells, np.array(list(bits.values()), dtype=np.uint8))


def segment_near(world: World, point: Point, ways: Iterable[Way] = WAYS) -> tuple[Way, Hex, Hex] | None:
    """Of the steps that leave the hex under a point, the one nearest to it."""
    grid = world.grid
    at = grid.hex_under(*point)
    found = [
        (way, at, at.neighbour(direction))
        for way in ways
        for direction in range(6)
        if world.value(way, at) >> direction & 1
    ]
    return min(found, key=lambda step: math.dist(point, grid.centre(step[2])), default=None)


def steps_within(grid: Grid, cells: Cells, bits: Bits, inside: NDArray[np.bool_]) -> Bits:
    """The cells' bits, less those that lead off the map or to a cell that is not `inside`."""
    kept, linked = bits.copy(), np.flatnonzero(bits != 0)
    for direction in range(6):
        leaving = linked[bits[linked] & 1 << direction != 0]
        beyond = grid.neighbours(cells[leaving], direction)
        kept[leaving[(beyond == OFF_MAP) | ~inside[beyond]]] ^= 1 << direction
    return kept


def unlinked(world: World, cells: Cells) -> list[Paint]:
    """Erase every step of every way that starts or ends in the cells."""
    grid, edits = world.grid, []
    for way in WAYS:
        bits = world.layers[way]
        if len(used := cells[bits[cells] != 0]):
            beyond = [grid.neighbours(used[bits[used] & 1 << d != 0], d) for d in range(6)]
            near = np.setdiff1d(np.concatenate(beyond), np.append(used, OFF_MAP))
            edits += [Paint(way, near, steps_within(grid, near, bits[near], ~grid.mask(used)))]
            edits += [Paint(way, used, 0)]
    return edits
