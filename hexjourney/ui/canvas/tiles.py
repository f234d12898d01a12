"""The ground, kept as screen tiles. Those not yet painted have a blurred stand-in for a frame or two."""

import math
from collections import OrderedDict
from dataclasses import replace
from time import perf_counter

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from hexjourney.grid.layout import Cells
from hexjourney.render.map.ground import influence
from hexjourney.render.map.markings import sheet
from hexjourney.render.map.overview import overview
from hexjourney.render.map.painter import MapPainter
from hexjourney.render.view import View

_SIDE = 256  # device pixels, at 100%
_BYTES, _SCREENS = 28 * 2**20, 1.5  # the cache holds whichever is more
_MANY_CELLS = 20_000
_BACKDROP_SIDE, _BACKDROP_HIDES = 420, frozenset({"roads", "rivers", "lanes", "symbols"})
Key = tuple[float, int, int]  # scale, column, row


class Tiles:
    def __init__(self, painter: MapPainter, ratio: float, surround: QColor) -> None:
        self.painter, self.ratio, self.surround = painter, ratio, surround
        self._side = _SIDE * round(ratio + 0.01) or _SIDE
        self._images: OrderedDict[Key, QImage] = OrderedDict()
        self._stale: set[Key] = set()
        self._urgent: set[Key] = set()  # stale tiles that hold a changed hex
        self._sharp_scale: float | None = None  # of the last frame that was complete
        self._backdrop: QImage | None = None

    def touch(self, scale: float, cells: Cells | None) -> None:
        """The cells have changed, or with None, anything may have."""
        self._backdrop = None
        self._images = OrderedDict((key, image) for key, image in self._images.items() if key[0] == scale)
        if cells is None or len(cells) > _MANY_CELLS:
            self._stale = set(self._images)
            return
        self._stale = (self._stale | self._around(scale, cells, influence(scale))) & self._images.keys()
        self._urgent = self._around(scale, cells, 1)

    def sharpen(self, view: View, seconds: float, margin: int = 0) -> bool:
        """Paint the view's tiles, newly edited ones first and then from its middle. True if done."""
        keys, deadline = self._keys(view, margin), perf_counter() + seconds
        middle = self._window(view).center() / self._side
        wanted = []
        for key in keys:
            if key in self._images:
                self._images.move_to_end(key)
            if key not in self._images or key in self._stale:
                wanted.append(key)
        wanted.sort(key=lambda key: -math.hypot(key[1] + 0.5 - middle.x(), key[2] + 0.5 - middle.y()))
        wanted.sort(key=lambda key: key in self._urgent)
        while wanted:
            self._paint_tile(view, wanted.pop())
            if perf_counter() > deadline:
                break
        room = max(_BYTES / (4 * self._side**2), len(keys) * _SCREENS, len(self._keys(view, 1)))
        while len(self._images) > room:
            self._stale.discard(self._images.popitem(last=False)[0])
        return not wanted

    def draw(self, painter: QPainter, view: View) -> None:
        window = self._window(view)
        corner = QPoint(round(window.left()), round(window.top()))
        painter.save()
        painter.scale(1 / self.ratio, 1 / self.ratio)
        bare, missing = QRegion(window.translated(-corner).toAlignedRect()), False
        for key in self._keys(view):
            if (image := self._images.get(key)) is None:
                missing = True
            else:
                rect = QRect(QPoint(*key[1:]) * self._side - corner, image.size())
                painter.drawImage(rect.topLeft(), image)
                bare -= QRegion(rect)
        if not missing:
            self._sharp_scale = view.scale
        elif self._sharp_scale not in (None, view.scale):
            bare -= self._draw_last_sharp(painter, view, corner, bare)
        if not bare.isEmpty():
            painter.setClipRegion(bare)
            painter.fillRect(bare.boundingRect(), self.surround)
            if missing:
                self._draw_backdrop(painter, view)
        painter.restore()

    def _draw_last_sharp(self, painter: QPainter, view: View, corner: QPoint, bare: QRegion) -> QRegion:
        covered = QRegion()
        painter.setClipRegion(bare)
        for (scale, column, row), image in self._images.items():
            if scale == self._sharp_scale and view.scale < 12 * scale:
                side = self._side * view.scale / scale
                left, top, right, bottom = (round(n * side) for n in (column, row, column + 1, row + 1))
                rect = QRect(left, top, right - left, bottom - top).translated(-corner)
                if bare.intersects(rect):
                    painter.drawImage(rect, image)
                    covered += QRegion(rect)
        return covered

    def _draw_backdrop(self, painter: QPainter, view: View) -> None:
        if self._backdrop is None:
            style = replace(self.painter.style, hidden=self.painter.style.hidden | _BACKDROP_HIDES)
            side = min(_BACKDROP_SIDE, 3 * max(view.grid.columns, view.grid.rows))
            self._backdrop = overview(self.painter.world, side, side, style)
        painter.scale(self.ratio, self.ratio)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(sheet(view), self._backdrop)

    def _around(self, scale: float, cells: Cells, reach: float) -> set[Key]:
        x, y = self.painter.world.grid.centres(cells)
        units = self._side / self.ratio / scale
        spans = np.stack([x - reach, x + reach, y - reach, y + reach], axis=1) // units
        return {
            (scale, column, row)
            for left, right, top, bottom in set(map(tuple, spans.astype(int).tolist()))
            for column in range(left, right + 1)
            for row in range(top, bottom + 1)
        }

    def _window(self, view: View) -> QRectF:
        """The view in device pixels from the map's origin."""
        fine = view.scale * self.ratio
        return QRectF(view.left * fine, view.top * fine, view.width * self.ratio, view.height * self.ratio)

    def _keys(self, view: View, margin: int = 0) -> list[Key]:
        """The tiles with some of the map on them, in the view or within `margin` tiles of it."""
        units = self._side / self.ratio / view.scale
        shown, whole = [side / units for side in view.box], [side / units for side in view.grid.bounds()]
        left, top = (math.floor(max(shown[i] - margin + 1e-6, whole[i])) for i in (0, 1))
        right, bottom = (math.ceil(min(shown[i] + margin - 1e-6, whole[i])) for i in (2, 3))
        return [(view.scale, column, row) for row in range(top, bottom) for column in range(left, right)]

    def _paint_tile(self, view: View, key: Key) -> None:
        scale, column, row = key
        side = self._side / self.ratio
        image = QImage(self._side, self._side, QImage.Format.Format_RGB32)
        image.fill(self.surround)
        with QPainter(image) as painter:
            painter.scale(self.ratio, self.ratio)
            part = View(view.grid, scale, column * side / scale, row * side / scale, side, side)
            self.painter.paint_ground(painter, part)
        self._images[key] = image
        self._stale.discard(key)
