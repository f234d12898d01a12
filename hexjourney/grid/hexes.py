"""Axial hex coordinates, the same for flat and pointy hexes."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]


class Hex(NamedTuple):
    q: int
    r: int

    def neighbour(self, direction: int) -> Hex:
        step = DIRECTIONS[direction]
        return Hex(self.q + step.q, self.r + step.r)

    def distance(self, other: Hex) -> int:
        dq, dr = other.q - self.q, other.r - self.r
        return max(abs(dq), abs(dr), abs(dq + dr))

    def direction_to(self, neighbour: Hex) -> int:
        return DIRECTIONS.index((neighbour.q - self.q, neighbour.r - self.r))


DIRECTIONS = (Hex(1, 0), Hex(1, -1), Hex(0, -1), Hex(-1, 0), Hex(-1, 1), Hex(0, 1))


def opposite(direction: int) -> int:
    return (direction + 3) % 6


def nearest(q: Floats | float, r: Floats | float) -> tuple[Ints, Ints]:
    """Round fractional axial coordinates to the hexes that hold them."""
    whole_q, whole_r = np.rint(q), np.rint(r)
    dq, dr = q - whole_q, r - whole_r
    along_q = np.abs(dq) >= np.abs(dr)
    whole_q = whole_q + np.rint(dq + dr / 2) * along_q
    whole_r = whole_r + np.rint(dr + dq / 2) * ~along_q
    return whole_q.astype(np.intp), whole_r.astype(np.intp)


def as_hexes(q: Ints, r: Ints) -> list[Hex]:
    return list(map(Hex, q.tolist(), r.tolist(), strict=True))


def line(start: Hex, end: Hex) -> list[Hex]:
    """The straight run of neighbouring hexes from `start` to `end`, both included."""
    if start.distance(end) == 1:
        return [start, end]
    along = np.linspace(0, 1, start.distance(end) + 1)
    # The nudge keeps a line that runs along hex edges on one side of them.
    q = start.q + (end.q - start.q) * along + 1e-6
    r = start.r + (end.r - start.r) * along + 2e-6
    return as_hexes(*nearest(q, r))


def joined(points: list[Hex]) -> list[Hex]:
    """One unbroken run of neighbours through all the points."""
    return points[:1] + [step for start, end in pairwise(points) for step in line(start, end)[1:]]


def disc(radius: int) -> tuple[Ints, Ints]:
    """The axial offsets of every hex within `radius` of a centre."""
    q, r = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    inside = np.abs(q + r) <= radius
    return q[inside], r[inside]
