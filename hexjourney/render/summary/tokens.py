"""Dice and cards, small enough to stand beside a line of text. Each is drawn about its middle."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform

from hexjourney.grid.layout import Point
from hexjourney.render.cards_art import suit_path
from hexjourney.render.fonts import INTERFACE, font
from hexjourney.render.map.drawing import round_pen
from hexjourney.render.summary.inks import Inks
from hexjourney.rules.cards import FACEDOWN, is_joker, is_red, rank, suit
from hexjourney.rules.log import Die

DIE_SIDE, CARD_HEIGHT = 22, 27


def regular(corners: int, radius: float, turn: float = 0, drop: float = 0) -> list[Point]:
    angles = ((corner + turn) * math.tau / corners for corner in range(corners))
    return [(radius * math.sin(angle), drop - radius * math.cos(angle)) for angle in angles]


_SHAPES: dict[int, list[Point]] = {
    4: [(0, -12), (11, 7.5), (-11, 7.5)],
    6: regular(4, 11.4, 0.5),
    8: regular(4, 10.8),
    10: [(0, -11), (10, 2.5), (0, 10), (-10, 2.5)],
    12: regular(5, 10.4, drop=0.3),
    20: regular(6, 10.4),
}


def die_shape(die: Die) -> list[Point]:
    """Its outline as it lies on the table; round if it is no common solid."""
    return _SHAPES.get(die.sides, regular(24, 9))


def paint_die(painter: QPainter, die: Die, at: QPointF, inks: Inks) -> None:
    solid = die.wild and not inks.saving
    painter.setPen(round_pen(QColor(inks.accent), 1.7 if die.wild and inks.saving else 0.9))
    painter.setBrush(QColor(inks.accent if solid else inks.tint))
    painter.drawPolygon(QPolygonF([at + QPointF(x, y) for x, y in die_shape(die)]))
    paint_numeral(painter, str(die.face), at, 9.5, "white" if solid else inks.text)


def paint_card(painter: QPainter, card: int, at: QPointF, inks: Inks) -> None:
    face = QRectF(at.x() - 9, at.y() - 12.5, 18, 25)
    painter.setPen(round_pen(QColor(inks.muted), 0.7))
    painter.setBrush(QColor("white"))
    painter.drawRoundedRect(face, 2.2, 2.2)
    ink = inks.bad if is_red(card) else inks.text
    if card == FACEDOWN:
        painter.setBrush(QColor(inks.tint if inks.saving else inks.accent))
        painter.drawRoundedRect(face.adjusted(2.2, 2.2, -2.2, -2.2), 1, 1)
        return
    paint_numeral(painter, "JK" if is_joker(card) else rank(card), at - QPointF(0, 5.5), 9.5, ink)
    if is_joker(card):
        mark = QPainterPath()
        points = zip(regular(5, 5.2), regular(5, 2.2, 0.5), strict=True)
        mark.addPolygon(QPolygonF([QPointF(x, y) for pair in points for x, y in pair]))
    else:
        mark = QTransform().scale(9.5, 9.5).map(suit_path(suit(card)))
    painter.fillPath(mark.translated(at + QPointF(0, 5.5)), QColor(ink))


def paint_numeral(painter: QPainter, text: str, at: QPointF, pixels: float, ink: str) -> None:
    """As a drawing, so that it does not break into the sentences that a reader copies."""
    scale = pixels / 100 * min(1, 2.2 / len(text))
    placing = QTransform().translate(at.x(), at.y()).scale(scale, scale)
    painter.fillPath(placing.map(_outline(text)), QColor(ink))


@lru_cache(maxsize=256)
def _outline(text: str) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, font(INTERFACE, 100, bold=True), text)
    return path.translated(-path.boundingRect().center().x(), 36)
