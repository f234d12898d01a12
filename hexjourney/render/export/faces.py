"""Lettering for paper."""

from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from hexjourney.render.fonts import font


class Face(Struct, frozen=True):
    family: str
    pixels: int
    leading: float  # from one line to the next
    bold: bool = False
    italic: bool = False

    @property
    def font(self) -> QFont:
        return _font(self)

    @property
    def baseline(self) -> float:
        """Below the top of its line."""
        return self.leading / 2 + self.pixels * 0.33

    def width(self, text: str) -> float:
        return QFontMetricsF(self.font).horizontalAdvance(text)


def write_line(
    painter: QPainter, text: str, face: Face, ink: str, at: QPointF, *, room: float = 2_000, align: float = 0
) -> None:
    """`at` is on the baseline: at the left end if `align` is 0, and the right end if it is 1."""
    text = QFontMetricsF(face.font).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room)
    painter.setFont(face.font)
    painter.setPen(QColor(ink))
    painter.drawText(at - QPointF(face.width(text) * align, 0), text)


@lru_cache(maxsize=64)
def _font(face: Face) -> QFont:
    result = font(face.family, face.pixels, bold=face.bold, italic=face.italic)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # A substituted glyph has no character of its own in Qt's PDFs, and could not be copied or found.
    for feature in ("lnum", "liga", "clig", "calt"):
        result.setFeature(QFont.Tag(feature), 0)
    return result
