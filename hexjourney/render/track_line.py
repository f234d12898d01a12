"""The curve that a route takes through its hexes, cut into runs so that a frame draws only those it needs."""

import math
from functools import lru_cache
from itertools import chain

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import SPACING, Grid
from hexjourney.render.map.paths import Points
from hexjourney.render.view import View

CASING = QColor("#fffaf0")
_CASING_WIDTH, _SHORTEST_SEGMENT, _STRAIGHT = 2.6, 4, 0.01  # pixels
_RUN_PIXELS = 100


class Line:
    """In pixels from the map's origin, so that it outlasts a pan."""

    def __init__(self, points: Points, spacing: float, width: float, *, dotted: bool) -> None:
        """`spacing` is about how far apart the points are."""
        self._width, self._dotted = width, dotted
        stride = max(1, math.ceil((2.4 * width if dotted else _SHORTEST_SEGMENT) / spacing))
        points = self._points = np.append(points[:-1:stride], points[-1])
        self._run = max(2, round(_RUN_PIXELS / spacing / stride))
        firsts = np.arange(0, max(1, len(points) - 1), self._run)
        xy, reach = points.view(float).reshape(-1, 2), width + _CASING_WIDTH
        lasts = xy[np.minimum(firsts + self._run, len(points) - 1)]
        low = np.minimum(np.minimum.reduceat(xy, firsts), lasts) - reach
        high = np.maximum(np.maximum.reduceat(xy, firsts), lasts) + reach
        self._boxes = [QRectF(*box) for box in np.hstack([low, high - low]).tolist()]
        self._segments: dict[int, list[QLineF]] = {}
        self._ends = None if dotted else _mitred(points, (width + _CASING_WIDTH) / 2)

    def boxes(self, view: View) -> list[QRectF]:
        """The view's pixels that it may touch."""
        origin = view.to_pixel((0, 0))
        return [box.translated(origin) for box in self._boxes]

    def paint(self, painter: QPainter, view: View, colour: QColor, *, cased: bool = True) -> None:
        if not (runs := [number for number, box in enumerate(self.boxes(view)) if view.exposes(box)]):
            return
        painter.save()
        painter.translate(view.to_pixel((0, 0)))
        segments = [] if self._dotted else [segment for run in runs for segment in self._segments_of(run)]
        spots = self._dots(runs) if self._dotted else self._points[[0, -1]]
        dots = [QPointF(spot.real, spot.imag) for spot in spots.tolist()]
        for ink, extra in ((CASING, _CASING_WIDTH), (colour, 0))[not cased :]:
            width = self._width * (1.4 if self._dotted else 1) + extra
            # Separate segments with flat ends take Qt's fast path; one joined line is many times slower.
            painter.setPen(QPen(ink, width, c=Qt.PenCapStyle.FlatCap))
            painter.drawLines(segments)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            for dot in dots:
                painter.drawEllipse(dot, width / 2, width / 2)
        painter.restore()

    def _dots(self, runs: list[int]) -> Points:
        owners = np.minimum(np.arange(len(self._points)) // self._run, len(self._boxes) - 1)
        return self._points[np.bincount(runs, minlength=len(self._boxes))[owners] > 0]

    def _segments_of(self, run: int) -> list[QLineF]:
        if run not in self._segments and self._ends is not None:
            segments = self._segments[run] = []
            heading = math.inf + 0j
            for start, end, step in self._ends[run * self._run : (run + 1) * self._run].tolist():
                if abs(step - heading) < _STRAIGHT:
                    segments[-1].setP2(QPointF(end.real, end.imag))
                else:
                    segments.append(QLineF(start.real, start.imag, end.real, end.imag))
                heading = step
        return self._segments[run]


@lru_cache(maxsize=64)
def line_of(
    grid: Grid, path: tuple[Hex, ...], scale: float, width: float, dotted: bool, travelled: float = math.inf
) -> Line:
    points = as_far_as(grid, path, travelled) * scale
    if dotted:
        return Line(points[::2], scale * SPACING, width, dotted=True)
    return Line(points, scale * SPACING / 2, width, dotted=False)


def as_far_as(grid: Grid, path: tuple[Hex, ...], travelled: float) -> Points:
    """In map units, up to where a party is that has entered so many hexes."""
    points = _curve(grid, path)
    along = min(2 * travelled, len(points) - 1)  # the curve has two points for each hex entered
    whole, share = math.floor(along), along % 1
    if not share:
        return points[: whole + 1]
    return np.append(points[: whole + 1], points[whole] * (1 - share) + points[whole + 1] * share)


@lru_cache(maxsize=64)
def _curve(grid: Grid, path: tuple[Hex, ...]) -> Points:
    """Each hex's centre and the midpoints between, with the corners eased."""
    q, r = np.fromiter(chain.from_iterable(path), dtype=float).reshape(-1, 2).T
    centres = q * complex(*grid.centre(Hex(1, 0))) + r * complex(*grid.centre(Hex(0, 1)))
    points = np.empty(2 * len(path) - 1, dtype=complex)
    points[::2], points[1::2] = centres, (centres[1:] + centres[:-1]) / 2
    for _ in range(2):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return points


def _mitred(points: Points, half_width: float) -> Points:
    """Each segment's start, end and step, the ends drawn out far enough to close the gap at a bend."""
    steps = points[1:] - points[:-1]
    headings = steps / np.maximum(np.abs(steps), 1e-9)
    overlap = np.zeros(len(points))
    overlap[1:-1] = 0.5 + half_width * np.minimum(np.abs(headings[1:] - headings[:-1]) * 0.6, 1)
    return np.stack([points[:-1] - headings * overlap[:-1], points[1:] + headings * overlap[1:], steps], 1)
