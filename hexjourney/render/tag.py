"""A small label that points at a spot on the map."""

from functools import cache, lru_cache

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from hexjourney.render.fonts import INTERFACE, font
from hexjourney.render.track_line import CASING

TAG_REACH = QMarginsF(2, 10, 2, 10)  # from a tag's box to beyond its outline and point
_INK = "#2e241b"


def tag_box(tip: QPointF, text: str, *, hanging: bool = False) -> QRectF:
    width = _tag_width(text)
    return QRectF(tip.x() - width / 2, tip.y() + (9 if hanging else -27), width, 18)


@lru_cache(maxsize=256)
def _tag_width(text: str) -> float:
    return max(18, QFontMetricsF(_tag_font()).horizontalAdvance(text) + 11)


@lru_cache(maxsize=256)
def _tag_shape(text: str, hanging: bool) -> QPainterPath:
    body, point = QPainterPath(), QPainterPath()
    body.addRoundedRect(tag_box(QPointF(), text), 8, 8)
    point.addPolygon(QPolygonF([QPointF(x, y) for x, y in ((-5, -12), (0, -2), (5, -12), (-5, -12))]))
    return QTransform.fromScale(1, -1 if hanging else 1).map(body.united(point))


@cache
def _tag_font() -> QFont:
    return font(INTERFACE, 11, bold=True)


def paint_tag(
    painter: QPainter, tip: QPointF, text: str, colour: str = _INK, *, hanging: bool = False
) -> None:
    body = tag_box(tip, text, hanging=hanging)
    painter.setPen(QPen(QColor(CASING), 1.2))
    painter.setBrush(QColor(colour))
    painter.drawPath(_tag_shape(text, hanging).translated(tip))
    painter.setFont(_tag_font())
    painter.drawText(body, Qt.AlignmentFlag.AlignCenter, text)
