"""Soft outlines around groups of hexes. Each stretch depends only on the hexes near it, so tiles match."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainterPath

from hexjourney.grid.hexes import Ints
from hexjourney.render.map.patch import Patch, pixels
from hexjourney.render.map.paths import Flags, Points, chance, path_through

_OUTSIDE = 2**20
_PIXELS_A_STEP = 4.5


@dataclass(frozen=True)
class Contours:
    """Closed loops in pixels, in order of rank. Each row is the stretch for one hex side."""

    ranks: Ints
    points: Points
    starts: Flags  # of loops
    following: Ints

    def shapes(self) -> Iterator[tuple[int, QPainterPath]]:
        """Filled in this order, each rank covers the edges that lower ones tuck under it."""
        if not len(self.ranks):
            return
        cuts = [0, *(np.flatnonzero(np.diff(self.ranks)) + 1).tolist(), len(self.ranks)]
        starts = np.zeros(self.points.shape, dtype=bool)
        starts[:, 0] = self.starts
        for first, last in pairwise(cuts):
            path = path_through(self.points[first:last].ravel(), starts[first:last].ravel())
            yield int(self.ranks[first]), path

    def runs(self, chosen: Flags, inset: float = 0) -> QPainterPath:
        """The chosen stretches as open lines, moved `inset` pixels into their own shape."""
        points = self.points
        if inset:
            ahead = np.hstack([points[:, 1:], points[self.following, :1]]) - points
            points = points - 1j * inset * ahead / np.maximum(np.abs(ahead), 1e-6)
        rows = np.hstack([points, points[self.following, :1]])[chosen]
        # A stretch that carries on from the one before it has no need of its first point.
        carries_on = (np.roll(chosen, 1) & ~self.starts)[chosen]
        starts, kept = np.zeros(rows.shape, dtype=bool), np.ones(rows.shape, dtype=bool)
        starts[:, 0], kept[:, 0] = True, ~carries_on
        return path_through(rows[kept], starts[kept])


def trace(patch: Patch, ranks: NDArray[Any], *, lowest: int = 0, swell: float = 0) -> tuple[Contours, Flags]:
    """Outline each rank from `lowest` up. Also gives which stretches will show, with no rank above them.

    `swell` moves an outline out by a share of the way to the next hex.
    """
    ranks = np.where(patch.inside, ranks.astype(np.intp), _OUTSIDE)
    own = np.flatnonzero(patch.inside & (ranks >= lowest))
    found, side = np.nonzero(ranks[own[:, None] + patch.steps] != ranks[own, None])
    here = own[found]
    # Going round a shape, a side leads to the hex's next side, or across to a neighbour of the same rank.
    beside = here + patch.steps[(side + 1) % 6]
    next_side = np.where(ranks[beside] == ranks[here], beside * 6 + (side - 1) % 6, here * 6 + (side + 1) % 6)
    successors = np.searchsorted(here * 6 + side, next_side)
    order, starts = _in_loops(successors, np.argsort(ranks[here], kind="stable"))
    position = np.empty_like(order)
    position[order] = np.arange(len(order))
    following = position[successors[order]]
    preceding = np.empty_like(order)
    preceding[following] = np.arange(len(order))

    here, there = here[order], (here + patch.steps[side])[order]
    shows = ranks[there] < ranks[here]
    wander = chance(patch.q[here] + patch.q[there], patch.r[here] + patch.r[there])
    share = np.where(shows, 0.38 + swell + 0.3 * wander, 1.0)
    knots = patch.centres[here] + (patch.centres[there] - patch.centres[here]) * share
    knots = 0.54 * knots + 0.23 * (knots[following] + knots[preceding])
    around = np.stack([knots[preceding], knots, knots[following], knots[following[following]]], axis=1)
    steps = min(16, max(1, round(patch.view.scale * 0.87 / _PIXELS_A_STEP)))
    points = np.einsum("nk,ks->ns", around, _spline(steps))
    if steps > 1:
        points += _ripple(points)
    return Contours(ranks[here], pixels(patch.view, points), starts, following), shows


def _in_loops(successors: Ints, firsts: Ints) -> tuple[Ints, Flags]:
    ahead: list[int] = successors.tolist()
    order: list[int] = []
    beginnings = []
    for side in firsts.tolist():
        if ahead[side] >= 0:
            beginnings.append(len(order))
            while (after := ahead[side]) >= 0:
                order.append(side)
                ahead[side], side = -1, after
    starts = np.zeros(len(order), dtype=bool)
    starts[beginnings] = True
    return np.array(order, dtype=np.intp), starts


@cache
def _spline(steps: int) -> Points:
    """Catmull-Rom weights of four knots, for points between the middle two."""
    t = np.arange(steps) / steps
    weights = [-t * (1 - t) ** 2, 2 - 5 * t**2 + 3 * t**3, t + 4 * t**2 - 3 * t**3, -(t**2) * (1 - t)]
    return np.array(weights, dtype=np.complex128) / 2


def _ripple(points: Points) -> Points:
    """The unsteadiness of a pen."""
    x, y = points.real, points.imag
    slow = np.sin(2.3 * x + 1.9 * y)
    return np.asarray(0.04 * (np.sin(5.9 * y + 2.4 * slow) + 1j * np.sin(6.7 * x - 2.1 * slow)))
