"""A region's faint border, and the line that its name follows."""

import weakref
from functools import cached_property

import numpy as np
from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from hexjourney.grid.hexes import Floats, Ints
from hexjourney.grid.layout import Box, Point
from hexjourney.render.map.patch import pixels, within
from hexjourney.render.map.paths import Points, path_of_rows
from hexjourney.render.map.style import SECRET, faded
from hexjourney.render.view import View
from hexjourney.world.features import Region

_BORDER = "#6d2f1e"
_SAMPLES = 28  # across a region, in finding its middle


class Spine(Struct, frozen=True):
    """A gentle curve through the middle of a shape, in map units."""

    middle: complex
    heading: complex  # of length 1, and never leftwards
    bend: float
    length: float
    breadth: float


class Shape:
    def __init__(self, region: Region) -> None:
        self.name, self.secret = region.name, region.secret
        self.rings = [
            np.array(ring, dtype=float).view(complex).ravel() for ring in region.rings if len(ring) > 2
        ]
        points = np.concatenate(self.rings or [np.zeros(1, dtype=complex)])
        x, y = points.real, points.imag
        self.box: Box = float(x.min()), float(y.min()), float(x.max()), float(y.max())

    @cached_property
    def border(self) -> Points:
        """The start and end of short steps round the rings, with the hexes' corners eased away."""
        steps = [np.empty((0, 2), dtype=complex)]
        for ring in self.rings:
            closed = np.append(ring, ring[0])
            along = np.append(0, np.cumsum(np.abs(np.diff(closed))))
            count = min(max(6, round(along[-1] * 2)), 200_000)
            points = np.interp(np.linspace(0, along[-1], count, endpoint=False), along, closed)
            for _ in range(6 if count > 24 else 1):
                points = (np.roll(points, 1) + 2 * points + np.roll(points, -1)) / 4
            steps.append(np.stack([points, np.roll(points, -1)], axis=1))
        return np.concatenate(steps)

    @cached_property
    def spine(self) -> Spine:
        left, top, right, bottom = self.box
        inside = self._samples()
        if len(inside) < 4:
            return Spine(complex(left + right, top + bottom) / 2, 1, 0, right - left, bottom - top)
        middle = complex(inside.mean())
        spread = ((inside - middle) ** 2).mean()
        # A round shape has no grain, and its name reads best level.
        long = abs(spread) > 0.4 * (np.abs(inside - middle) ** 2).mean()
        heading = complex(np.sqrt(spread / abs(spread))) if long else 1 + 0j
        local = (inside - middle) / heading
        length = max(float(local.real.std()) * 3.4, 1.0)
        # The parabola that fits best.
        squares = local.real**2
        bend = float(((squares - squares.mean()) * local.imag).mean() / max(squares.var(), 1e-12))
        shift = float((local.imag - bend * squares).mean())
        breadth = float((local.imag - bend * local.real**2).std()) * 3.4
        return Spine(
            middle + 1j * shift * heading,
            heading,
            min(max(bend, -0.8 / length), 0.8 / length),
            length,
            breadth,
        )

    def holds(self, point: Point) -> bool:
        (x, y), (left, top, right, bottom) = point, self.box
        near = left <= x <= right and top <= y <= bottom
        return near and bool(np.count_nonzero(self._crossings(np.array([y + 1e-4]))[1] > x) % 2)

    def _samples(self) -> Points:
        left, top, right, bottom = self.box
        xs, ys = (np.linspace(a, b, _SAMPLES + 2)[1:-1] + 1e-4 for a, b in ((left, right), (top, bottom)))
        inside, (rows, crossings) = np.zeros((len(ys), len(xs)), dtype=bool), self._crossings(ys)
        np.logical_xor.at(inside, rows, crossings[:, None] > xs)
        return np.asarray((xs + 1j * ys[:, None])[inside])

    @cached_property
    def _sides(self) -> tuple[Points, Points]:
        rings = self.rings or [np.empty(0, dtype=complex)]
        return np.concatenate(rings), np.concatenate([np.roll(ring, -1) for ring in rings])

    def _crossings(self, ys: Floats) -> tuple[Ints, Floats]:
        """Which level line crosses a side, and at what x. Importing shapely would hold up the first frame."""
        starts, ends = self._sides
        rows, sides = np.nonzero((starts.imag > ys[:, None]) != (ends.imag > ys[:, None]))
        start, step = starts[sides], ends[sides] - starts[sides]
        return rows, start.real + step.real * (ys[rows] - start.imag) / step.imag


_shapes: dict[int, Shape] = {}


def shape_of(region: Region) -> Shape:
    """Kept by identity, as comparing two regions means comparing all their points."""
    if (shape := _shapes.get(id(region))) is None:
        shape = _shapes[id(region)] = Shape(region)
        weakref.finalize(region, _shapes.pop, id(region), None)
    return shape


def paint_borders(painter: QPainter, view: View, regions: tuple[Region, ...]) -> None:
    if view.scale < 5:
        return
    left, top, right, bottom = view.box
    for region in regions:
        shape = shape_of(region)
        west, north, east, south = shape.box
        if west - 1 < right and east + 1 > left and north - 1 < bottom and south + 1 > top:
            steps = shape.border[:: 2 if view.scale < 14 else 1]
            if not len(steps := steps[within(view, steps[:, 0], 1.5)]):
                continue
            steps = pixels(view, steps)
            if view.scale >= 14:
                steps[:, 1] = steps.mean(axis=1)
            colour = faded(SECRET if region.secret else _BORDER, 0.42)
            pen = QPen(colour, min(2.0, max(1.0, view.scale * 0.07)), c=Qt.PenCapStyle.FlatCap)
            painter.strokePath(path_of_rows(steps), pen)
