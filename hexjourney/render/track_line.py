"""The curve that a route takes through its hexes, cut into runs so that a frame draws only those it needs."""

import math
from functools import cached_property, lru_cache, reduce
from itertools import chain, count

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QRegion

from hexjourney.caches import campaign_cache
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import SPACING, Grid
from hexjourney.render.map.drawing import clear_image, is_fine, smooth_painter
from hexjourney.render.map.paths import Flags, Points, path_through
from hexjourney.render.view import Extent, View

CASING = "#fffaf0"
_CASING_WIDTH, _SHORTEST_SEGMENT, _STRAIGHT = 2.6, 4, 0.01  # pixels
_RUN_PIXELS = 100
_GENTLE = 0.55  # radians, near enough
Shapes = tuple[list[QLineF], list[QPointF]]  # a run's segments, and the corners that are rounded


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
        self._rects = [box.toAlignedRect() for box in self._boxes]
        self._whole = reduce(QRectF.united, self._boxes)
        self._shapes: dict[int, Shapes] = {}

    def extent(self, view: View) -> Extent:
        origin = view.to_pixel((0, 0))
        shown = view.rect.translated(-origin)
        return {key: box.translated(origin) for key, box in self._keyed.items() if shown.intersects(box)}

    def paint(self, painter: QPainter, view: View, colour: str, *, cased: bool = True) -> None:
        origin = view.to_pixel((0, 0))
        if not view.exposes(self._whole.translated(origin)):
            return
        exposed = (view.exposed or QRegion(view.rect.toAlignedRect())).translated(-origin.toPoint())
        runs = [run for run, box in enumerate(self._rects) if exposed.intersects(box)]
        if not runs:
            return
        ratio = painter.device().devicePixelRatioF()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not (view.fleeting and is_fine(painter)))
        painter.translate(origin)
        if self._dotted:
            for run in runs:
                self._paint_dots(painter, run, _dot(colour, self._width * 0.7, ratio))
        else:
            for coat in [(CASING, self._width + _CASING_WIDTH)] * cased + [(colour, self._width)]:
                self._paint_runs(painter, runs, *coat)
        painter.restore()

    def _paint_runs(self, painter: QPainter, runs: list[int], ink: str, width: float) -> None:
        shapes = [self._shapes.get(run) or self._shapes.setdefault(run, self._shapes_of(run)) for run in runs]
        # Separate segments with flat ends take Qt's fast path; one joined line is many times slower.
        painter.setPen(QPen(QColor(ink), width, c=Qt.PenCapStyle.FlatCap))
        painter.drawLines([segment for segments, _ in shapes for segment in segments])
        if corners := [corner for _, rounded in shapes for corner in rounded]:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink))
        for corner in corners:
            painter.drawEllipse(corner, width / 2, width / 2)

    def _paint_dots(self, painter: QPainter, run: int, dot: QImage) -> None:
        corner = complex(*dot.deviceIndependentSize().toTuple()) / 2
        last = None if run == len(self._boxes) - 1 else (run + 1) * self._run
        for spot in (self._points[run * self._run : last] - corner).tolist():
            painter.drawImage(QPointF(spot.real, spot.imag), dot)

    @cached_property
    def _keyed(self) -> Extent:
        """A run's ends are shaped by the points on either side of it."""
        around = (self._points[max(run * self._run - 1, 0) :][: self._run + 3] for run in count())
        return {
            (self._width, self._dotted, run, points.tobytes()): box
            for (run, box), points in zip(enumerate(self._boxes), around, strict=False)
        }

    @cached_property
    def _joined(self) -> tuple[Points, Flags]:
        """Each segment's start, end and step, overlapping at gentle bends; and which points need rounding."""
        points, half = self._points, (self._width + _CASING_WIDTH) / 2
        steps = points[1:] - points[:-1]
        headings = steps / np.maximum(np.abs(steps), 1e-9)
        bends = np.full(len(points), 2.0)
        bends[1:-1] = np.abs(headings[1:] - headings[:-1])
        sharp = bends > _GENTLE
        overlap = (0.5 + half * bends / 2) * ~sharp
        starts, ends = points[:-1] - headings * overlap[:-1], points[1:] + headings * overlap[1:]
        return np.stack([starts, ends, steps], axis=1), sharp

    def _shapes_of(self, run: int) -> Shapes:
        (pieces, sharp), first = self._joined, run * self._run
        segments: list[QLineF] = []
        heading = complex(math.inf)
        for start, end, step in pieces[first : first + self._run].tolist():
            if abs(step - heading) < _STRAIGHT:
                segments[-1].setP2(QPointF(end.real, end.imag))
            else:
                segments.append(QLineF(start.real, start.imag, end.real, end.imag))
            heading = step
        span = slice(first, first + self._run + 1)
        return segments, [QPointF(spot.real, spot.imag) for spot in self._points[span][sharp[span]].tolist()]


@campaign_cache(160)
def line_of(
    grid: Grid, path: tuple[Hex, ...], scale: float, width: float, dotted: bool, travelled: float = math.inf
) -> Line:
    points = as_far_as(grid, path, travelled) * scale
    if dotted:
        return Line(points[::2], scale * SPACING, width, dotted=True)
    return Line(points, scale * SPACING / 2, width, dotted=False)


def sketch(painter: QPainter, view: View, paths: tuple[tuple[Hex, ...], ...], colour: str) -> None:
    """Each as two hairlines, which are quick to draw and need no preparing at each scale."""
    shape, ratio = _joined_curves(view.grid, paths), painter.device().devicePixelRatioF()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.translate(view.to_pixel((0, 0)))
    painter.scale(view.scale, view.scale)
    for _ in range(2):
        painter.strokePath(shape, QPen(QColor(colour), 0))
        painter.translate(QPointF(1, 0.5) / ratio / view.scale)
    painter.restore()


@campaign_cache(1)
def _joined_curves(grid: Grid, paths: tuple[tuple[Hex, ...], ...]) -> QPainterPath:
    curves = [_curve(grid, path)[::2] for path in paths]
    return path_through(
        np.concatenate(curves), np.concatenate([np.arange(len(each)) == 0 for each in curves])
    )


def as_far_as(grid: Grid, path: tuple[Hex, ...], travelled: float) -> Points:
    """In map units, up to where a party is that has entered so many hexes."""
    points = _curve(grid, path)
    along = min(2 * travelled, len(points) - 1)  # the curve has two points for each hex entered
    whole, share = math.floor(along), along % 1
    if not share:
        return points[: whole + 1]
    return np.append(points[: whole + 1], points[whole] * (1 - share) + points[whole + 1] * share)


@campaign_cache(64)
def _curve(grid: Grid, path: tuple[Hex, ...]) -> Points:
    """Each hex's centre and the midpoints between, with the corners eased."""
    x, y = grid.centres_at(*np.fromiter(chain.from_iterable(path), dtype=np.intp).reshape(-1, 2).T)
    centres = x + 1j * y
    points = np.empty(2 * len(path) - 1, dtype=complex)
    points[::2], points[1::2] = centres, (centres[1:] + centres[:-1]) / 2
    for _ in range(2):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return points


@lru_cache(maxsize=8)
def _dot(colour: str, radius: float, ratio: float) -> QImage:
    half = math.ceil((radius + 1.5) * ratio)
    dot = clear_image(2 * half, 2 * half)
    dot.setDevicePixelRatio(ratio)
    with smooth_painter(dot) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        for ink, reach in ((CASING, radius + 1.1), (colour, radius)):
            painter.setBrush(QColor(ink))
            painter.drawEllipse(QPointF(half, half) / ratio, reach, reach)
    return dot
