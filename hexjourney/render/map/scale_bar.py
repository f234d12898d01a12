"""A bar of miles."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from hexjourney.grid.layout import SPACING
from hexjourney.phrases import counted
from hexjourney.render.fonts import BOOK, font
from hexjourney.render.map.style import HALO, INK, faded
from hexjourney.render.view import View

_LONGEST = 130  # pixels


def scale_bar_length(scale: float, miles_per_hex: float) -> tuple[float, float]:
    """A round number of miles, and how many pixels they cover."""
    pixels_a_mile = scale * SPACING / miles_per_hex
    power = 10 ** math.floor(math.log10(_LONGEST / pixels_a_mile))
    miles = next((n * power for n in (5, 2) if n * power * pixels_a_mile <= _LONGEST), power)
    return miles, miles * pixels_a_mile


def scale_bar_plate(view: View, miles_per_hex: float) -> QRectF:
    """In the view's bottom left corner."""
    miles, length = scale_bar_length(view.scale, miles_per_hex)
    width = length + QFontMetricsF(_lettering()).horizontalAdvance(_caption(miles)) + 25
    return QRectF(13, round(view.height) - 35, width, 22)


def paint_scale_bar(painter: QPainter, view: View, miles_per_hex: float) -> None:
    miles, length = scale_bar_length(view.scale, miles_per_hex)
    plate = scale_bar_plate(view, miles_per_hex)
    left, top = plate.left() + 9, plate.top() + 8
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(faded(INK, 0.3), 1))
    painter.setBrush(faded(HALO, 0.88))
    painter.drawRoundedRect(plate, 5, 5)
    painter.setPen(QPen(QColor(INK), 1))
    for part in range(5):
        painter.setBrush(QColor(HALO if part % 2 else INK))
        painter.drawRect(QRectF(left + length * part / 5, top + 0.5, length / 5, 5))
    painter.setFont(_lettering())
    painter.drawText(QPointF(left + length + 7, top + 7), _caption(miles))
    painter.restore()


def _caption(miles: float) -> str:
    return counted(miles, "mile") if miles >= 0.01 else f"{miles:g} miles"


def _lettering() -> QFont:
    return font(BOOK, 14, bold=True)
