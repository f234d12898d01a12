"""Soft outlines around groups of hexes. Each stretch depends only on the hexes near it, so tiles match."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PySide6.QtGui import QPainterPath

from hexjourney.grid.hexes import Ints
from hexjourney.grid.loops import NEXT, PREVIOUS, in_loops
from hexjourney.render.map.patch import Patch, pixels, within
from hexjourney.render.map.paths import Flags, Points, chance, path_through

_OUTSIDE = 2**20
_LONGEST_STRETCH = 1.8  # map units
_PIXELS_A_STEP = 5.5


class Contours(Struct, frozen=True):
    """Closed loops in pixels, in order of rank. Each row is the stretch for one hex side."""

    ranks: Ints
    points: Points
    starts: Flags  # of loops
    following: Ints
    shows: Flags  # in view, with no higher rank to cover it

    def shapes(self) -> Iterator[tuple[int, QPainterPath]]:
        """Filled in this order, each rank covers the edges that lower ones tuck under it."""
        if not len(self.ranks):
            return
        # A stretch that will not be seen can be straight, and many of those have no length.
        kept = np.repeat(self.shows[:, None], self.points.shape[1], axis=1)
        starts, firsts = np.zeros(kept.shape, dtype=bool), self.points[:, 0]
        kept[:, 0], starts[:, 0] = self.starts | (firsts != firsts[self.following]), self.starts
        points, starts, ends = self.points[kept], starts[kept], np.cumsum(kept.sum(axis=1))
        lasts = np.append(np.flatnonzero(self.ranks[1:] != self.ranks[:-1]), -1)
        cuts = pairwise([0, *ends[lasts].tolist()])
        for rank, (first, last) in zip(self.ranks[lasts].tolist(), cuts, strict=True):
            yield rank, path_through(points[first:last], starts[first:last])

    def runs(self, chosen: Flags | bool = True, inset: float = 0) -> QPainterPath:
        """The chosen stretches that show, as open lines, moved `inset` pixels into their own shape."""
        points, chosen = self.points, self.shows & chosen
        if inset:
            ahead, behind = points[self.following], np.empty_like(points)
            behind[self.following] = points
            along = ahead - behind
            points = points - 1j * inset * along / np.maximum(np.abs(along), 1e-6)
        rows = np.concatenate([points[chosen], points[self.following[chosen], :1]], axis=1)
        # A stretch that carries on from the one before it has no need of its first point.
        fresh = self.starts.copy()
        fresh[1:] |= ~chosen[:-1]
        starts, kept = np.zeros(rows.shape, dtype=bool), np.ones(rows.shape, dtype=bool)
        starts[:, 0], kept[:, 0] = True, fresh[chosen]
        return path_through(rows[kept], starts[kept])


def trace(patch: Patch, ranks: NDArray[Any], *, lowest: int = 0, swell: float = 0) -> Contours:
    """Outline each rank from `lowest` up. `swell` moves outlines that share of a hex outwards."""
    ranks = np.where(patch.inside, ranks.astype(np.int32), _OUTSIDE)
    pad, wanted = int(patch.steps.max()), patch.inside & (ranks >= lowest)
    differs = np.zeros((6, len(ranks)), dtype=bool)
    for direction, step in enumerate(patch.steps.tolist()):
        differs[direction, pad:-pad] = ranks[pad:-pad] != ranks[pad + step : len(ranks) - pad + step]
    sides = np.flatnonzero(differs & wanted)
    side, here = np.divmod(sides, len(ranks))
    beside = here + patch.steps[NEXT[side]]
    across = ranks[beside] == ranks[here]
    next_side = np.where(across, PREVIOUS[side] * len(ranks) + beside, NEXT[side] * len(ranks) + here)
    numbers = np.empty(differs.size, dtype=np.intp)
    numbers[sides] = np.arange(len(sides))
    successors = numbers[next_side]
    position, starts = in_loops(successors, ranks[here])
    order, preceding, count = np.empty_like(position), np.empty_like(position), np.arange(len(position))
    order[position] = count
    following = position[successors[order]]
    preceding[following] = count

    here, there = here[order], (here + patch.steps[side])[order]
    shows = ranks[there] < ranks[here]
    wander = chance(patch.q[here] + patch.q[there], patch.r[here] + patch.r[there])
    share = np.where(shows, 0.38 + swell + 0.3 * wander, 1.0)
    knots = patch.centres[here] + (patch.centres[there] - patch.centres[here]) * share
    knots = np.where(shows, 0.54 * knots + 0.23 * (knots[following] + knots[preceding]), knots)
    steps = min(14, max(1, round(patch.view.scale * 0.87 / _PIXELS_A_STEP)))
    shows &= within(patch.view, knots, _LONGEST_STRETCH + 3 / patch.view.scale)
    points = knots[:, None]
    if steps > 1:
        around = np.stack([knots[preceding], knots, knots[following], knots[following[following]]], axis=1)
        points = np.einsum("nk,ks->ns", around, _spline(steps))
        points += _ripple(points)
    return Contours(ranks[here], pixels(patch.view, points), starts, following, shows)


@cache
def _spline(steps: int) -> Points:
    """Catmull-Rom weights of four knots, for points between the middle two."""
    t = np.arange(steps) / steps
    weights = [-t * (1 - t) ** 2, 2 - 5 * t**2 + 3 * t**3, t + 4 * t**2 - 3 * t**3, -(t**2) * (1 - t)]
    return np.array(weights, dtype=np.complex128) / 2


def _ripple(points: Points) -> Points:
    """The unsteadiness of a pen."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    slow = np.sin(2.3 * x + 1.9 * y)
    return np.asarray(0.03 * (np.sin(5.9 * y + 2.4 * slow) + 1j * np.sin(6.7 * x - 2.1 * slow)))
