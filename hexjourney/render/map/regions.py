"""A region's faint border, and the line that its name follows."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from hexjourney.render.map.patch import pixels, within
from hexjourney.render.map.paths import Points, path_of_rows
from hexjourney.render.map.style import SECRET, faded
from hexjourney.render.view import View
from hexjourney.world.features import Region
from hexjourney.world.regions import area_of, once_a_region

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
        self._area = area_of(region)
        self.box = self._area.box
        self._borders: dict[int, Points] = {}  # by ring

    def border_within(self, view: View) -> Points:
        """The start and end of short steps round the rings, in and near the view."""
        left, top, right, bottom = view.box
        west, north, east, south = self._area.boxes.T
        near = (west - 1 < right) & (east + 1 > left) & (north - 1 < bottom) & (south + 1 > top)
        found = [np.empty((0, 2), dtype=complex)]
        for ring in np.flatnonzero(near).tolist():
            if ring not in self._borders:
                self._borders[ring] = _eased(self._area.ring(ring).view(complex).ravel())
            points = self._borders[ring]
            stride = 2 if view.scale < 14 else 1
            firsts = stride * np.flatnonzero(within(view, points[:-1:stride], 1.5))
            found.append(points[firsts[:, None] + (0, 1)])
        return np.concatenate(found)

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

    def _samples(self) -> Points:
        left, top, right, bottom = self.box
        xs, ys = (np.linspace(a, b, _SAMPLES + 2)[1:-1] + 1e-4 for a, b in ((left, right), (top, bottom)))
        return np.asarray((xs + 1j * ys[:, None])[self._area.covers(xs, ys)])


shape_of = once_a_region(Shape)


def _eased(ring: Points) -> Points:
    """Evenly spaced points round a ring and back to the first, with the hexes' corners eased away."""
    closed = np.append(ring, ring[0])
    along = np.append(0, np.cumsum(np.abs(np.diff(closed))))
    count = min(max(6, round(along[-1] * 2)), 200_000)
    passes = 6 if count > 24 else 1
    points = np.interp(np.arange(-passes, count + passes + 1) % count * along[-1] / count, along, closed)
    for _ in range(passes):
        points = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return np.asarray(points)


def paint_borders(painter: QPainter, view: View, regions: tuple[Region, ...]) -> None:
    if view.scale < 5:
        return
    left, top, right, bottom = view.box
    for region in regions:
        shape = shape_of(region)
        west, north, east, south = shape.box
        if west - 1 < right and east + 1 > left and north - 1 < bottom and south + 1 > top:
            if not len(steps := shape.border_within(view)):
                continue
            steps = pixels(view, steps)
            if view.scale >= 14:
                steps[:, 1] = steps.mean(axis=1)
            colour = faded(SECRET if region.secret else _BORDER, 0.42)
            pen = QPen(colour, min(2.0, max(1.0, view.scale * 0.07)), c=Qt.PenCapStyle.FlatCap)
            painter.strokePath(path_of_rows(steps), pen)
