"""Outlines drawn over the map, whose cost depends on what is in view and not on how much they hold."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hexjourney.grid.hexes import Floats, Hex, Ints, disc
from hexjourney.grid.layout import SPACING, Box, Cells, Grid, Point
from hexjourney.grid.rims import Mask, open_sides, rim
from hexjourney.render.map.drawing import is_fine
from hexjourney.render.view import Extent, View

BLUE, RED = "#1463b8", "#b3261e"
WIDTH = 1.6  # pixels, of an outline
_CASED_WIDTH, _BLOCK, _LARGE = 3.4, 96, 800  # pixels
_MOST_SMOOTHED = 150  # sides, on a fine screen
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
        self._sides: tuple[Floats, list[QLineF]] | None = None  # their middles, and themselves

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
        view = self._shifted(view, shift)
        painter.save()
        painter.translate(view.to_pixel((0, 0)))
        painter.scale(view.scale, view.scale)
        if (sides := self._sides_in(view.box)) is None:
            painter.setRenderHints(painter.renderHints(), False)
            painter.drawImage(self._wash_box(), self._wash)
        else:
            lines, exposed = sides[1], view.exposes_near(sides[0], _reach(view))
            if len(lines) > _MOST_SMOOTHED and is_fine(painter):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            stroke(painter, list(compress(lines, exposed.tolist())), colour, view.scale)
        painter.restore()

    def box(self, view: View, shift: Hex | None = None) -> QRectF:
        """The pixels that it may touch, and those within it."""
        view, (left, top, right, bottom) = self._shifted(view, shift), self._grid.bounds()
        corners = view.to_pixel((left, top)), view.to_pixel((right, bottom))
        return QRectF(*corners) + QMarginsF(*[_reach(view)] * 4)

    def extent(self, view: View, shift: Hex | None = None) -> Extent:
        """It leaves out the inside of a large outline."""
        box, view = self.box(view, shift), self._shifted(view, shift)
        if max(box.width(), box.height()) < _LARGE or (sides := self._sides_in(view.box)) is None:
            return {(self, shift): box}
        pixels = (sides[0] - (view.left, view.top)) * view.scale
        margin, blocks = QMarginsF(*[_reach(view)] * 4), set(map(tuple, (pixels // _BLOCK).tolist()))
        return {
            (self, shift, view.left, view.top, x, y): QRectF(x * _BLOCK, y * _BLOCK, _BLOCK, _BLOCK) + margin
            for x, y in blocks
        }

    def _shifted(self, view: View, shift: Hex | None) -> View:
        x, y = self._grid.centre(shift) if shift else (0, 0)
        return replace(view, left=view.left - x, top=view.top - y)

    def _sides_in(self, box: Box) -> tuple[Floats, list[QLineF]] | None:
        grid = self._grid
        window = (slice(0, None), slice(0, None)) if self._small else grid.window(box)
        if window != self._outlined:
            self._outlined, self._sides = window, None
            if np.count_nonzero(self._rim[window]) <= _MOST_OUTLINED:
                row, column = np.nonzero(self._rim[window])
                cells = (row + window[0].start) * grid.columns + column + window[1].start
                ends = open_sides(grid, self._chosen, cells)
                self._sides = ends.mean(axis=1), [QLineF(*side) for side in ends.reshape(-1, 4).tolist()]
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
    for ink, width in ((_CASING, _CASED_WIDTH), (QColor(colour), WIDTH)):
        painter.setPen(QPen(ink, width / scale, Qt.PenStyle.SolidLine, Qt.PenCapStyle.SquareCap))
        painter.drawLines(lines)


def stroke_ring(painter: QPainter, corners: Sequence[QPointF], colour: str = BLUE) -> None:
    stroke(painter, [QLineF(corners[index - 1], corner) for index, corner in enumerate(corners)], colour)


def stroke_hex(painter: QPainter, view: View, at: Hex, colour: str = BLUE) -> None:
    stroke_ring(painter, view.hexagon(at).toList(), colour)


def hex_box(view: View, at: Hex) -> QRectF:
    """The pixels that a hex's outline may touch."""
    return view.hexagon(at).boundingRect() + QMarginsF(*[_CASED_WIDTH] * 4)


def _reach(view: View) -> float:
    """Pixels from the middle of a hex's side to beyond its ink."""
    return view.scale / 2 + _CASED_WIDTH
