"""The things that stand above the ground: haloed words, and the symbols of places."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QTransform

from hexjourney.caches import campaign_cache
from hexjourney.render.fonts import font
from hexjourney.render.map.drawing import clear_image, round_pen, smooth_painter
from hexjourney.render.map.paper import halo_ink
from hexjourney.render.map.style import HALO, faded
from hexjourney.render.map.symbols import draw_place_symbol

_HALO_OPACITY = 0.88
_LARGEST_SMEAR, _SMEAR_A_LETTER = 120_000, 20_000  # device pixels
_LARGE, _LONG = 28, 30  # pixels and letters, from which a halo is far quicker drawn a loop at a time
_SPINDLY = 20  # device pixels; smaller letters are inked twice
# Words of every size are scaled from this one. Qt keeps glyphs, and often the font's file, for each it meets.
_SET_AT = 128  # pixels


class Words(NamedTuple):
    """One line of lettering, drawn about its middle."""

    text: str
    family: str
    size: int
    colour: str
    bold: bool = False
    italic: bool = False
    angle: float = 0

    @property
    def extent(self) -> tuple[float, float]:
        """Half the width and height, before turning."""
        advance = _advance(self.text, self.family, self.bold, self.italic) * self._zoom
        return advance / 2 + 1, self.size * 0.56

    @property
    def _zoom(self) -> float:
        return self.size / _SET_AT

    @property
    def _halo(self) -> float:
        return min(2.6, 1.3 + self.size * 0.04)

    def draw(self, painter: QPainter) -> None:
        outline = QPainterPath()
        outline.addText(self._start(), self._font(), self.text)
        outline = QTransform.fromScale(self._zoom, self._zoom).map(outline)
        painter.rotate(self.angle)
        pen = round_pen(halo_ink(painter, _HALO_OPACITY), 2 * self._halo)
        if self.size < _LARGE and len(self.text) < _LONG:
            painter.strokePath(outline, pen)
        else:
            pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
            painter.setPen(pen)
            for loop in outline.toSubpathPolygons():
                painter.drawPolyline(loop)
        self._write(painter, self.colour)

    def sprite(self, ratio: float) -> QImage:
        across, down = turned(*self.extent, self.angle)
        size = [2 * math.ceil((half + self.size * 0.25 + 3) * ratio) for half in (across, down)]
        letters = clear_image(*size)
        with smooth_painter(letters) as painter:
            painter.translate(size[0] / 2, size[1] / 2)
            painter.scale(ratio, ratio)
            if size[0] * size[1] > max(_LARGEST_SMEAR, _SMEAR_A_LETTER * len(self.text)):
                self.draw(painter)
                return letters
            painter.rotate(self.angle)
            self._write(painter, self.colour)
        glow, sprite = clear_image(*size), clear_image(*size)
        # Smearing small letters is several times quicker than stroking their outlines.
        with QPainter(glow) as painter:
            for x, y in _smear(round(self._halo * ratio * 2) / 2):
                painter.drawImage(x, y, letters)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(glow.rect(), faded(HALO, _HALO_OPACITY))
        with QPainter(sprite) as painter:
            painter.drawImage(0, 0, glow)
            painter.drawImage(0, 0, letters)
            if self.size * ratio < _SPINDLY and not self.bold:
                painter.setOpacity(0.7)
                painter.drawImage(0, 0, letters)
        return sprite

    def _font(self) -> QFont:
        return _font(self.family, self.bold, self.italic)

    def _start(self) -> QPointF:
        return QPointF(1 - self.extent[0], round(self.size * 0.28)) / self._zoom

    def _write(self, painter: QPainter, colour: str) -> None:
        painter.scale(self._zoom, self._zoom)
        painter.setFont(self._font())
        painter.setPen(QColor(colour))
        painter.drawText(self._start(), self.text)


class Emblem(NamedTuple):
    """A place's symbol with its marks, drawn about its middle."""

    symbol: str
    radius: float
    water: bool = False
    visibility: str = "known"

    @property
    def extent(self) -> tuple[float, float]:
        return self.radius + 0.5, self.radius + 0.5

    def draw(self, painter: QPainter) -> None:
        radius, small = self.radius, max(2.6, self.radius * 0.38)
        if self.visibility == "rumoured":
            painter.setOpacity(0.78)
        draw_place_symbol(painter, self.symbol, QPointF(), radius, halo=True)
        painter.setOpacity(1)
        inset = radius + 1 - small * 0.8
        if self.visibility != "known":
            mark = f"{self.visibility}-mark"
            draw_place_symbol(painter, mark, QPointF(inset, -inset), small * 1.15, halo=False)
        if self.water:
            draw_place_symbol(painter, "water-mark", QPointF(inset, inset), small, halo=False)

    def sprite(self, ratio: float) -> QImage:
        half = math.ceil((self.radius * 1.2 + 4) * ratio)
        sprite = clear_image(2 * half, 2 * half)
        with smooth_painter(sprite) as painter:
            painter.translate(half, half)
            painter.scale(ratio, ratio)
            self.draw(painter)
        return sprite


def turned(across: float, down: float, degrees: float) -> tuple[float, float]:
    """Half the size of the upright box around a turned one."""
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    return across * cos + down * sin, across * sin + down * cos


@cache
def _font(family: str, bold: bool, italic: bool) -> QFont:
    result = font(family, _SET_AT, bold=bold, italic=italic)
    # Unhinted letters are the same width on every device.
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


@campaign_cache(4_096)
def _advance(text: str, family: str, bold: bool, italic: bool) -> float:
    return QFontMetricsF(_font(family, bold, italic)).horizontalAdvance(text)


@lru_cache(maxsize=32)
def _smear(radius: float) -> set[tuple[int, int]]:
    turns = [i * math.pi / 6 for i in range(12)]
    return {(round(r * math.cos(a)), round(r * math.sin(a))) for a in turns for r in (radius, min(radius, 1))}
