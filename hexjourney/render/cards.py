"""Paints the 54 cards and their back. A card is drawn 100 by 140 about its middle, and then scaled."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from hexjourney.render.cards_art import BLACK, GOLD, PAPER, RED, paint_court, paint_jester, paint_suit
from hexjourney.render.fonts import BOOK, INTERFACE, font
from hexjourney.rules.cards import FACEDOWN, is_joker, is_red, rank, suit

ASPECT = 100 / 140
_WHOLE = QRectF(-50, -70, 100, 140)
_SMALL = 72  # pixels high; a smaller card has a large index, so that it can be read at a glance
_BACK = QColor("#8c2318")

# Pips as (column, row), each from −1 to 1.
_FOUR = [(x, y) for x in (-1, 1) for y in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = [*_FOUR, *((x, y / 3) for x, y in _FOUR)]
PIPS: dict[str, list[tuple[int, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


def paint_card(painter: QPainter, card: int, place: QRectF, width: float = 1.0) -> None:
    """`width` is the share of its width that a card shows while it turns over."""
    zoom = math.sqrt(abs(painter.transform().determinant()))
    picture = _picture(card, round(place.height() * zoom), painter.device().devicePixelRatioF())
    inset = place.width() * (1 - width) / 2
    place, corner = place.adjusted(inset, 0, -inset, 0), place.height() * 0.06
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, 80))
    painter.drawRoundedRect(place.translated(corner * 0.3, corner * 0.55), corner, corner)
    painter.drawPixmap(place, picture, QRectF(picture.rect()))


@lru_cache(maxsize=64)
def _picture(card: int, height: int, density: float) -> QPixmap:
    picture = QPixmap(round(round(height * ASPECT) * density), round(height * density))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(picture.width() / _WHOLE.width(), picture.height() / _WHOLE.height())
        painter.translate(-_WHOLE.topLeft())
        painter.setPen(QPen(QColor("#b9ab92"), 1))
        painter.setBrush(PAPER)
        painter.drawRoundedRect(_WHOLE.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        if card == FACEDOWN:
            _paint_back(painter)
        elif is_joker(card):
            _paint_joker(painter, is_red(card))
        else:
            _paint_face(painter, card, small=height < _SMALL)
    picture.setDevicePixelRatio(density)
    return picture


def _paint_face(painter: QPainter, card: int, *, small: bool) -> None:
    name, mark, ink = rank(card), suit(card), RED if is_red(card) else BLACK
    if small:
        _paint_text(painter, name, INTERFACE, QRectF(-44, -62, 44, 35), ink)
        paint_suit(painter, mark, 24, -44, 36)
        painter.translate(0, 23)
        if name in ("J", "Q", "K"):
            painter.translate(0, 40)
            painter.scale(1.68, 1.68)
            paint_court(painter, name, is_red(card))
        elif name == "A":
            paint_suit(painter, mark, 0, 0, 64)
        else:
            for x, y in PIPS[name]:
                paint_suit(painter, mark, 26 * x, 29 * y, 20 if len(PIPS[name]) > 6 else 26)
        return
    for _ in range(2):
        _paint_text(painter, name, INTERFACE, QRectF(-47, -63, 18, 15), ink)
        paint_suit(painter, mark, -38, -37, 14)
        if name in ("J", "Q", "K"):
            painter.setPen(QPen(GOLD, 1))
            painter.setBrush(QColor("#faf0d6"))
            painter.drawRect(QRectF(-28, -57, 56, 57))
            painter.save()
            painter.scale(1.08, 1.08)
            paint_court(painter, name, is_red(card))
            painter.restore()
        painter.rotate(180)
    if name == "A":
        paint_suit(painter, mark, 0, 0, 56)
    for x, y in PIPS.get(name, ()):
        paint_suit(painter, mark, 18 * x, 44 * y, -21 if y > 0 else 21)


def _paint_joker(painter: QPainter, red: bool) -> None:
    _paint_text(painter, "JOKER", BOOK, QRectF(-42, -62, 84, 20), RED if red else BLACK)
    painter.translate(0, 14)
    painter.scale(1.2, 1.2)
    paint_jester(painter, red)


def _paint_back(painter: QPainter) -> None:
    """A dark sun on a lattice of hexes."""
    field = QPainterPath()
    field.addRoundedRect(_WHOLE.adjusted(6, 6, -6, -6), 4, 4)
    painter.fillPath(field, _BACK)
    painter.setClipPath(field)
    painter.setPen(QPen(_BACK.lighter(145), 1.2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for row in range(-4, 5):
        for column in range(-3, 3):
            painter.drawPolygon(_star(6, 11, 11).translated((column + row % 2 / 2) * 19.05, row * 16.5))
    painter.setPen(QPen(GOLD, 1.6))
    painter.drawRoundedRect(_WHOLE.adjusted(11, 11, -11, -11), 2, 2)
    painter.setPen(QPen(_BACK.darker(150), 1.5))
    painter.setBrush(GOLD)
    painter.drawPolygon(_star(24, 35, 20))
    painter.setBrush(_BACK.darker(190))
    painter.drawEllipse(QPointF(0, 0), 14, 14)


def _star(corners: int, outer: float, inner: float) -> QPolygonF:
    spokes = ((i * math.tau / corners, inner if i % 2 else outer) for i in range(corners))
    return QPolygonF([QPointF(math.sin(angle), math.cos(angle)) * reach for angle, reach in spokes])


def _paint_text(painter: QPainter, text: str, family: str, place: QRectF, ink: QColor) -> None:
    """As high as the place, and narrowed if need be."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, font(family, 100, bold=True), text)
    bounds = path.boundingRect()
    scale = place.height() / -bounds.top()
    fit = QTransform().translate(place.center().x(), place.bottom())
    fit.scale(min(scale, place.width() / bounds.width()), scale).translate(-bounds.center().x(), 0)
    painter.fillPath(fit.map(path), ink)
