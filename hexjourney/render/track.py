"""Routes on the map, with their waypoints, pins and the party's token. The same on screen and paper."""

import math
from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hexjourney.caches import campaign_cache
from hexjourney.grid.hexes import DIRECTIONS, Hex
from hexjourney.grid.layout import Box, Grid
from hexjourney.render.tag import TAG_REACH, paint_tag, tag_box
from hexjourney.render.track_line import CASING, Line, as_far_as, line_of, sketch
from hexjourney.render.view import Extent, View
from hexjourney.rules.journey import Journey

ROUTE, TRAVELLED, PAST, THIRST = "#c22a1c", "#1f4e79", "#5b4a8a", "#e8920c"
_CASING, _GOLD = QColor(CASING), QColor("#f2b632")
_TAG_HEIGHT, _WIDEST_LETTER = 30, 16  # pixels
_RING = QPointF(12, 12)  # from a waypoint's middle to beyond its corner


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


def way_extent(view: View, track: Track) -> Extent:
    """Of its line and waypoints."""
    pieces: Extent = dict(zip(track.waypoints, _rings(view, track), strict=True))
    pieces |= _line(view, track).extent(view) if len(track.path) > 1 else {}
    return {(track.colour, track.weight, key): box for key, box in pieces.items()}


def paint_track(painter: QPainter, view: View, track: Track) -> None:
    paint_way(painter, view, track)
    paint_markers(painter, view, track)


def paint_past(painter: QPainter, view: View, paths: tuple[tuple[Hex, ...], ...]) -> None:
    """The ways of many journeys, of which a frame may need few."""
    if view.fleeting and paths:
        sketch(painter, view, paths, PAST)
        return
    parts = [view.box_of(part + QMarginsF(*[_RING.x()] * 4)) for part in view.exposed_parts()]
    for path in paths:
        west, north, east, south = _box_of(view.grid, path)
        if any(a < east and c > west and b < south and d > north for a, b, c, d in parts):
            paint_way(painter, view, Track(path, colour=PAST, weight=0.6))


@campaign_cache(64)
def _box_of(grid: Grid, hexes: tuple[Hex, ...]) -> Box:
    return box_around(grid, hexes, 0)


def paint_way(painter: QPainter, view: View, track: Track) -> None:
    """The line and its waypoints, which go under the map's names."""
    width = _width(view, track)
    if len(track.path) > 1:
        _line(view, track).paint(painter, view, track.colour)
        if track.travelled:
            behind = line_of(view.grid, track.path, view.scale, width + 0.3, False, track.travelled)
            behind.paint(painter, view, TRAVELLED, cased=False)
    for ring in filter(view.exposes, _rings(view, track)):
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(_CASING)
        painter.setPen(QPen(QColor(track.colour), 2.4))
        painter.drawEllipse(ring.center(), width + 1.2, width + 1.2)
        painter.restore()


def _rings(view: View, track: Track) -> list[QRectF]:
    return [QRectF(-_RING, _RING).translated(view.centre(at)) for at in track.waypoints]


def _width(view: View, track: Track) -> float:
    return min(5.0, max(2.8, view.scale * 0.26)) * track.weight


def _line(view: View, track: Track) -> Line:
    return line_of(view.grid, track.path, view.scale, _width(view, track), track.dotted)


def paint_markers(
    painter: QPainter, view: View, track: Track, hangs: Callable[[View, Hex, str], bool] = lambda *_: False
) -> None:
    """The pins and the token, which go over the map's names. A pin that `hangs` is below its hex."""
    if not track.pins and track.off_route is None and track.travelled is None:
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    left, top, right, bottom = view.box
    for at, text in _pin_texts(track).items():
        x, y = view.grid.centre(at)
        # A quick first sieve, as a long journey has hundreds of pins.
        reach = (_TAG_HEIGHT + _WIDEST_LETTER * len(text) / 2) / view.scale
        if left - reach < x < right + reach and top - reach < y < bottom + reach:
            tip, hanging = view.to_pixel((x, y)), hangs(view, at, text)
            if view.exposes(tag_box(tip, text, hanging=hanging) + TAG_REACH):
                paint_tag(painter, tip, text, hanging=hanging)
    if (token := _token_spot(view, track)) is not None:
        paint_token(painter, view, token)
    painter.restore()


def markers_extent(view: View, track: Track) -> list[QRectF]:
    """What its token and the heads of its pins cover."""
    boxes = [tag_box(view.centre(at), text) for at, text in _pin_texts(track).items()]
    if (token := _token_spot(view, track)) is not None:
        boxes.append(QRectF(token, token) + QMarginsF(*[_token_radius(view)] * 4))
    return boxes


def _pin_texts(track: Track) -> dict[Hex, str]:
    texts: dict[Hex, list[str]] = {}
    for pin in track.pins:
        texts.setdefault(pin.hex, []).append(pin.text)
    return {at: ", ".join(shared) for at, shared in texts.items()}


def _token_spot(view: View, track: Track) -> QPointF | None:
    if track.off_route is not None:
        return view.centre(track.off_route)
    if track.travelled is None or not track.path:
        return None
    spot = as_far_as(view.grid, track.path, track.travelled)[-1]
    return view.to_pixel((spot.real, spot.imag))


def _token_radius(view: View) -> float:
    return min(15.0, max(8.5, view.scale * 0.62))


def paint_token(painter: QPainter, view: View, centre: QPointF) -> None:
    paint_sun(painter, centre, _token_radius(view))


def paint_sun(painter: QPainter, centre: QPointF, radius: float) -> None:
    """The party: a gold sun on a dark disc."""
    painter.setPen(QPen(_CASING, 1.8))
    painter.setBrush(QColor(TRAVELLED))
    painter.drawEllipse(centre, radius, radius)
    rays = ((i * math.pi / 8, radius * (0.36 if i % 2 else 0.76)) for i in range(16))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_GOLD)
    painter.drawPolygon(QPolygonF([centre + QPointF(math.sin(a), math.cos(a)) * reach for a, reach in rays]))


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
