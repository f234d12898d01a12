"""Outlines drawn over the map, whose cost depends on what is in view and not on how much they hold."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hexjourney.grid.hexes import Hex, Ints, disc
from hexjourney.grid.layout import SPACING, Box, Cells, Grid, Point
from hexjourney.grid.rims import Mask, open_sides, rim
from hexjourney.render.view import View

BLUE, RED = "#1463b8", "#b3261e"
_CASING = QColor(255, 252, 245, 225)
_MOST_OUTLINED = 800  # hexes on the rim and in view; past this, a wash stands in for the outline
_MOST_STAGGERED = 250_000  # hexes; past this, a half-hex is too small to see
_WASH = [0, 0x501463B8, 0xA01463B8]  # outside, inside, rim


class Highlight:
    def __init__(self, grid: Grid, chosen: Mask) -> None:
        self._grid, self._chosen = grid, chosen
        self._rim = rim(grid, chosen).reshape(grid.rows, grid.columns)
        self._small = np.count_nonzero(self._rim) <= _MOST_OUTLINED
        self._outlined: tuple[slice, slice] | None = None
        self._sides: list[QLineF] | None = None

    @classmethod
    def of(cls, like: Grid, q: Ints, r: Ints) -> Highlight:
        """Some hexes, on the map or off it."""
        column, row = like.to_offset(q, r)
        left, top = int(column.min()), int(row.min())
        columns, rows = int(column.max()) - left + 1, int(row.max()) - top + 1
        grid = replace(like, columns=columns, rows=rows, left=left, top=top)
        return cls(grid, grid.mask((row - top) * columns + column - left))

    @classmethod
    def of_cells(cls, grid: Grid, cells: Cells) -> Highlight | None:
        return cls.of(grid, *grid.axial(cells)) if len(cells) else None

    @classmethod
    def disc(cls, like: Grid, radius: int) -> Highlight:
        return cls.of(like, *disc(radius))

    def paint(self, painter: QPainter, view: View, shift: Hex | None = None, colour: str = BLUE) -> None:
        x, y = self._grid.centre(shift) if shift else (0, 0)
        left, top, right, bottom = view.box
        sides = self._sides_in((left - x, top - y, right - x, bottom - y))
        painter.save()
        painter.translate(view.to_pixel((x, y)))
        painter.scale(view.scale, view.scale)
        if sides is None:
            painter.setRenderHints(painter.renderHints(), False)
            painter.drawImage(self._wash_box(), self._wash)
        else:
            stroke(painter, sides, colour, view.scale)
        painter.restore()

    def _sides_in(self, box: Box) -> list[QLineF] | None:
        grid = self._grid
        across, down = self._steps
        window = (
            _span(box[1] / down - grid.top, box[3] / down - grid.top),
            _span(box[0] / across - grid.left, box[2] / across - grid.left),
        )
        if self._small:
            window = (slice(0, None), slice(0, None))
        if window != self._outlined:
            self._outlined, self._sides = window, None
            if np.count_nonzero(self._rim[window]) <= _MOST_OUTLINED:
                row, column = np.nonzero(self._rim[window])
                cells = (row + window[0].start) * grid.columns + column + window[1].start
                ends = open_sides(grid, self._chosen, cells).reshape(-1, 4)
                self._sides = [QLineF(*side) for side in ends.tolist()]
        return self._sides

    @property
    def _steps(self) -> Point:
        return (1.5, SPACING) if self._grid.flat else (SPACING, 1.5)

    @cached_property
    def _wash(self) -> QImage:
        """Hexes as bricks, each two pixels long so that every other line can be pushed half a hex."""
        grid = self._grid
        shades = self._chosen.reshape(self._rim.shape).astype(np.uint8) + self._rim
        if grid.size <= _MOST_STAGGERED:
            lines = np.pad((shades.T if grid.flat else shades).repeat(2, axis=1), ((0, 0), (1, 1)))
            pushed = ((grid.left if grid.flat else grid.top) + 1) % 2
            lines[pushed::2] = np.roll(lines[pushed::2], 1 if grid.parity == "odd" else -1, axis=1)
            shades = lines.T if grid.flat else lines
        shades = np.ascontiguousarray(shades)
        height, width = shades.shape
        wash = QImage(shades.data, width, height, width, QImage.Format.Format_Indexed8)
        wash.setColorTable(_WASH)
        return wash.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def _wash_box(self) -> QRectF:
        grid, (across, down) = self._grid, self._steps
        box = QRectF(
            (grid.left - 0.5) * across, (grid.top - 0.5) * down, grid.columns * across, grid.rows * down
        )
        if grid.size > _MOST_STAGGERED:
            return box
        x, y = (0, down / 2) if grid.flat else (across / 2, 0)
        return box.adjusted(-x, -y, x, y)


def stroke(painter: QPainter, lines: Sequence[QLineF], colour: str = BLUE, scale: float = 1) -> None:
    """Lines that show on any terrain. `scale` is the painter's."""
    for ink, width in ((_CASING, 3.4), (QColor(colour), 1.6)):
        painter.setPen(QPen(ink, width / scale, Qt.PenStyle.SolidLine, Qt.PenCapStyle.SquareCap))
        painter.drawLines(lines)


def stroke_ring(painter: QPainter, corners: Sequence[QPointF], colour: str = BLUE) -> None:
    stroke(painter, [QLineF(corners[index - 1], corner) for index, corner in enumerate(corners)], colour)


def stroke_hex(painter: QPainter, view: View, at: Hex, colour: str = BLUE) -> None:
    stroke_ring(painter, view.hexagon(at).toList(), colour)


def _span(low: float, high: float) -> slice:
    return slice(max(math.floor(low) - 1, 0), max(math.ceil(high) + 2, 0))
