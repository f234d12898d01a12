"""Routes on the map, with their waypoints, pins and the party's token. The same on screen and paper."""

import math
from functools import lru_cache
from itertools import chain

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from hexjourney.grid.hexes import DIRECTIONS, Floats, Hex
from hexjourney.grid.layout import Box, Grid
from hexjourney.render.fonts import INTERFACE, font
from hexjourney.render.view import View
from hexjourney.rules.journey import Journey

ROUTE, TRAVELLED, PAST, THIRST = "#c22a1c", "#1f4e79", "#5b4a8a", "#e8920c"
_CASING, _INK, _GOLD = QColor("#fffaf0"), QColor("#2e241b"), QColor("#f2b632")
_SHORTEST_SEGMENT, _WIDEST_SQUARE, _STRAIGHT = 4, 8, 0.01  # pixels
_OVERHANG = QMarginsF(24, 24, 24, 24)  # of the widest line or waypoint


class Pin(Struct, frozen=True):
    hex: Hex
    text: str  # a number, or a few words


class Track(Struct, frozen=True):
    path: tuple[Hex, ...]
    waypoints: tuple[Hex, ...] = ()
    pins: tuple[Pin, ...] = ()
    travelled: float | None = None  # hexes entered, where the token is; None for no token
    off_route: Hex | None = None  # where the token is instead, if the party has strayed
    colour: str = ROUTE
    weight: float = 1.0
    dotted: bool = False


def journey_track(journey: Journey) -> Track:
    """The GM's view of a journey: its events are numbered pins."""
    path = journey.survey.path
    events = (journey.hex_of(entry) for entry in journey.log if entry.kind == "event")
    pins = tuple(Pin(at, str(number)) for number, at in enumerate(events, 1) if at is not None)
    return Track(path, path[:1] + path[-1:], pins, journey.step, journey.off_route)


def box_around(grid: Grid, hexes: tuple[Hex, ...], margin: float = 3) -> Box:
    x, y = zip(*map(grid.centre, hexes), strict=True)
    return min(x) - margin, min(y) - margin, max(x) + margin, max(y) + margin


def way_extent(view: View, track: Track) -> QRectF:
    """The pixels that its line and waypoints may touch."""
    extent = QRectF()
    for hexes in filter(None, (track.path, track.waypoints)):
        left, top, right, bottom = _box(view.grid, hexes)
        extent |= QRectF(view.to_pixel((left, top)), view.to_pixel((right, bottom))) + _OVERHANG
    return extent


def paint_track(painter: QPainter, view: View, track: Track) -> None:
    paint_way(painter, view, track)
    paint_markers(painter, view, track)


def paint_way(painter: QPainter, view: View, track: Track) -> None:
    """The line and its waypoints, which go under the map's names."""
    if not view.exposes(way_extent(view, track)):
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    width = min(5.0, max(2.8, view.scale * 0.26)) * track.weight
    if len(track.path) > 1:
        points = (_curve(view.grid, track.path) - (view.left, view.top)) * view.scale
        if track.dotted:
            _paint_dots(painter, view, points[::2], QColor(track.colour), width)
        else:
            whole = _segments(view, points)
            _paint_line(painter, whole, _CASING, width + 2.6)
            _paint_line(painter, whole, QColor(track.colour), width)
        if track.travelled:
            behind = _as_far_as(points, track.travelled)
            _paint_line(painter, _segments(view, behind), QColor(TRAVELLED), width + 0.3)
    painter.setBrush(_CASING)
    painter.setPen(QPen(QColor(track.colour), 2.4))
    for at in track.waypoints:
        painter.drawEllipse(view.centre(at), width + 1.2, width + 1.2)
    painter.restore()


def paint_markers(painter: QPainter, view: View, track: Track) -> None:
    """The pins and the token, which go over the map's names."""
    if not track.pins and track.off_route is None and track.travelled is None:
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    texts: dict[Hex, list[str]] = {}
    for pin in track.pins:
        texts.setdefault(pin.hex, []).append(pin.text)
    for at, shared in texts.items():
        paint_tag(painter, view.centre(at), ", ".join(shared))
    if track.off_route is not None:
        paint_token(painter, view, view.centre(track.off_route))
    elif track.travelled is not None and track.path:
        x, y = _as_far_as(_curve(view.grid, track.path), track.travelled)[-1]
        paint_token(painter, view, view.to_pixel((x, y)))
    painter.restore()


def paint_token(painter: QPainter, view: View, centre: QPointF) -> None:
    paint_sun(painter, centre, min(15.0, max(8.5, view.scale * 0.62)))


def paint_sun(painter: QPainter, centre: QPointF, radius: float) -> None:
    """The party: a gold sun on a dark disc."""
    painter.setPen(QPen(_CASING, 1.8))
    painter.setBrush(QColor(TRAVELLED))
    painter.drawEllipse(centre, radius, radius)
    rays = ((i * math.pi / 8, radius * (0.36 if i % 2 else 0.76)) for i in range(16))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_GOLD)
    painter.drawPolygon(QPolygonF([centre + QPointF(math.sin(a), math.cos(a)) * reach for a, reach in rays]))


def tag_box(tip: QPointF, text: str) -> QRectF:
    width = _tag_width(text)
    return QRectF(tip.x() - width / 2, tip.y() - 27, width, 18)


@lru_cache(maxsize=256)
def _tag_width(text: str) -> float:
    return max(18, QFontMetricsF(_tag_font()).horizontalAdvance(text) + 11)


@lru_cache(maxsize=256)
def _tag_shape(text: str) -> QPainterPath:
    body, point = QPainterPath(), QPainterPath()
    body.addRoundedRect(tag_box(QPointF(), text), 8, 8)
    point.addPolygon(QPolygonF([QPointF(x, y) for x, y in ((-5, -12), (0, -2), (5, -12), (-5, -12))]))
    return body.united(point)


def _tag_font() -> QFont:
    return font(INTERFACE, 11, bold=True)


def paint_tag(painter: QPainter, tip: QPointF, text: str, colour: str = "") -> None:
    """A small label on a point above `tip`."""
    body = tag_box(tip, text)
    painter.setPen(QPen(_CASING, 1.2))
    painter.setBrush(QColor(colour) if colour else _INK)
    painter.drawPath(_tag_shape(text).translated(tip))
    painter.setFont(_tag_font())
    painter.drawText(body, Qt.AlignmentFlag.AlignCenter, text)


def paint_zone(
    painter: QPainter, view: View, centre: Hex, radius: int, *, good: bool, text: str = ""
) -> None:
    """All hexes within `radius` of a centre, as one large hexagon."""
    middle = view.centre(centre)
    reach = (QPointF(*view.grid.centre(step)) * view.scale * (radius + 0.5) for step in DIRECTIONS)
    shape = QPolygonF([middle + each for each in reach])
    colour = QColor("#2f7a45" if good else "#8c1d40")
    painter.save()
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 34))
    painter.drawPolygon(shape)
    if text:
        paint_tag(painter, QPointF(middle.x(), shape.boundingRect().top()), text, colour.name())
    painter.restore()


@lru_cache(maxsize=128)
def _box(grid: Grid, hexes: tuple[Hex, ...]) -> Box:
    return box_around(grid, hexes, 0)


@lru_cache(maxsize=64)
def _curve(grid: Grid, path: tuple[Hex, ...]) -> Floats:
    """Each hex's centre and the midpoints between, with the corners eased."""
    axial = np.fromiter(chain.from_iterable(path), dtype=float).reshape(-1, 2)
    centres = axial @ np.array([grid.centre(Hex(1, 0)), grid.centre(Hex(0, 1))])
    points = np.empty((2 * len(path) - 1, 2))
    points[::2], points[1::2] = centres, (centres[1:] + centres[:-1]) / 2
    for _ in range(2):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return points


def _as_far_as(points: Floats, travelled: float) -> Floats:
    # The curve has two points for each hex entered.
    along = min(2 * travelled, len(points) - 1)
    here = points[math.floor(along)] * (1 - along % 1) + points[math.ceil(along)] * (along % 1)
    return np.vstack([points[: math.floor(along) + 1], here])


def _thinned(points: Floats, spacing: float, wanted: float) -> Floats:
    stride = max(1, math.ceil(wanted / spacing))
    return np.vstack([points[:-1:stride], points[-1:]])


def _near(view: View, points: Floats) -> np.ndarray:
    x, y = points.T
    boxes = view.exposed_boxes(2 * view.scale + 20)
    near = [(x > left) & (x < right) & (y > top) & (y < bottom) for left, top, right, bottom in boxes]
    return np.asarray(np.any(near, axis=0))


def _segments(view: View, points: Floats) -> list[QLineF]:
    points = _thinned(points, view.scale * 0.87, _SHORTEST_SEGMENT)
    near = _near(view, points[:-1])
    if not near.any():
        return []
    # A straight run is one segment.
    steps = np.diff(points, axis=0)
    bends = np.ones(len(points), dtype=bool)
    bends[1:-1] = (np.abs(steps[1:] - steps[:-1]).sum(axis=1) > _STRAIGHT) | ~(near[1:] & near[:-1])
    corners = np.flatnonzero(bends)
    pairs = np.hstack([points[corners[:-1]], points[corners[1:]]])[near[corners[:-1]]]
    return [QLineF(*pair) for pair in pairs.tolist()]


def _paint_line(painter: QPainter, segments: list[QLineF], colour: QColor, width: float) -> None:
    # Separate segments take Qt's fast path; one wide joined line is many times slower.
    cap = Qt.PenCapStyle.RoundCap if width > _WIDEST_SQUARE else Qt.PenCapStyle.SquareCap
    painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, cap))
    painter.drawLines(segments)


def _paint_dots(painter: QPainter, view: View, points: Floats, colour: QColor, width: float) -> None:
    points = _thinned(points, view.scale * 1.73, 2.4 * width)
    dots = [QPointF(x, y) for x, y in points[_near(view, points)].tolist()]
    painter.setPen(Qt.PenStyle.NoPen)
    for ink, radius in ((_CASING, width * 0.7 + 1.1), (colour, width * 0.7)):
        painter.setBrush(ink)
        for dot in dots:
            painter.drawEllipse(dot, radius, radius)
