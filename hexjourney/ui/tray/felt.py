"""The tray's cloth and what is lettered on it. It is the same in light and dark."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QRadialGradient

from hexjourney.render.dice import paint_outline
from hexjourney.render.fonts import BOOK, INTERFACE, font

CHALK, GOOD, BAD = QColor("#e9dcc3"), QColor("#a5e08f"), QColor("#ff9f90")
CAPTION_HEIGHT = 14
_LIT, _SHADED, _RIM, _GILT = QColor("#45352b"), QColor("#261c17"), QColor("#1a130f"), QColor("#8d7350")


def paint_felt(painter: QPainter, area: QRectF) -> None:
    light = QRadialGradient(area.center(), area.width() * 0.62)
    light.setColorAt(0, _LIT)
    light.setColorAt(1, _SHADED)
    painter.setPen(QPen(_RIM, 1.5))
    painter.setBrush(light)
    painter.drawRoundedRect(area, 9, 9)
    stitch = QColor(_GILT)
    stitch.setAlpha(110)
    painter.setPen(QPen(stitch, 0.8, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area.adjusted(3, 3, -3, -3), 6.5, 6.5)


def paint_emblem(painter: QPainter, area: QRectF) -> None:
    """A set of dice tooled into the empty tray, with no numbers to be taken for a result."""
    painter.setPen(QPen(_GILT, 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for index, sides in enumerate((4, 6, 8, 10, 12, 20)):
        paint_outline(painter, sides, area.center() + QPointF(38 * (index - 2.5), -9), 14)
    painter.setPen(_GILT.lighter(135))
    painter.setFont(font(BOOK, 14, italic=True))
    painter.drawText(area.translated(0, 20), Qt.AlignmentFlag.AlignCenter, "Dice and cards land here")


def caption_width(text: str) -> float:
    return QFontMetricsF(font(INTERFACE, 11)).horizontalAdvance(text) + 2


def paint_caption(painter: QPainter, place: QRectF, text: str, ink: QColor = CHALK) -> None:
    lettering = font(INTERFACE, 11 if caption_width(text) <= place.width() else 9)
    painter.setFont(lettering)
    painter.setPen(ink)
    line = " ".join(text.split())
    shown = QFontMetricsF(lettering).elidedText(line, Qt.TextElideMode.ElideRight, place.width())
    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, shown)
