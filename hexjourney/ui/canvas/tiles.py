"""The ground, kept as screen tiles. Those not yet painted have a blurred stand-in for a frame or two."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from functools import reduce
from time import perf_counter

import numpy as np
from PySide6.QtCore import QMargins, QMarginsF, QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform

from hexjourney.grid.hexes import Floats
from hexjourney.grid.layout import Cells
from hexjourney.render.map.ground import influence
from hexjourney.render.map.painter import MapPainter
from hexjourney.render.view import View, few_parts
from hexjourney.ui.canvas.backdrop import Backdrop, draw_within
from hexjourney.work import Work, finish

UNHURRIED = 3  # tiles across a block, which is quicker to paint than its tiles but shows later
_ALL = 2**20  # tiles across a block that takes in any view
_SIDE = 256  # device pixels, at 100%
_LEAST_BYTES = 24 * 2**20
_SPARE = 2  # rows and columns of tiles kept beyond what the window measures
_PLAIN_REACH = 2.5  # map units; further from a changed hex, only the faintest shading differs
_LARGEST_MENDING = 3  # tiles' worth
_MARKS_REACH = QMargins(16, 16, 16, 16)  # from afar, a mark on a hex is larger than the hex
_SLIVER = QMargins(3, 3, 3, 3)  # a tile this near the map's edge may hold some of the surround
_MOST_STRETCH = 12
Key = tuple[float, int, int]  # scale, column, row


class Tiles:
    def __init__(self, painter: MapPainter, ratio: float, surround: QColor) -> None:
        self.painter, self.ratio, self.surround = painter, ratio, surround
        self.kept_scale: float | None = None  # its tiles are never dropped to make room
        self._side = 64 * round(_SIDE * math.sqrt(ratio) / 64)
        self._images: OrderedDict[Key, QImage] = OrderedDict()
        self._stale: set[Key] = set()
        self._urgent: dict[Key, float] = {}  # tiles with a changed hex not yet painted, and since when
        self._edited = QRectF()  # in map units, since the last `mend`
        self._mended = 0.0  # when that was
        self._fresh: QRegion | None = None  # while wet, the device pixels painted since `take_fresh`
        self._sharp_scale: float | None = None  # of the last frame that was complete
        self._backdrop: Backdrop | None = None
        self._half_painted: tuple[list[Key], QImage, Work[None]] | None = None

    def touch(self, scale: float, cells: Cells | None) -> None:
        """The cells have changed, or with None, anything may have."""
        if cells is not None and not len(cells):
            return
        self._backdrop = self._half_painted = None
        scales = {scale, self.kept_scale or scale}
        self._images = OrderedDict((key, image) for key, image in self._images.items() if key[0] in scales)
        if cells is None:
            self._stale = set(self._images)
            return
        grid = self.painter.world.grid
        x, y = grid.centres(cells)
        for each in scales:
            self._stale |= self._around(each, x, y, influence(grid, each))
        self._stale &= self._images.keys()
        urgent = dict.fromkeys(self._around(scale, x, y, 1), perf_counter()) | self._urgent
        self._urgent = {key: since for key, since in urgent.items() if key in self._stale}
        edited = QRectF(QPointF(x.min(), y.min()), QPointF(x.max(), y.max()))
        self._edited |= edited + QMarginsF(*[_PLAIN_REACH] * 4)

    def set_surround(self, surround: QColor) -> None:
        """Tiles at the map's edge hold a sliver of it."""
        self.surround, self._half_painted = surround, None
        self._stale |= {
            key
            for key, image in self._images.items()
            if not self._sheet(key[0]).contains(_place(image) + _SLIVER)
        }

    def drop_stale(self) -> None:
        for key in self._stale:
            del self._images[key]
        self._stale, self._edited = set(), QRectF()

    def has_scale(self, scale: float) -> bool:
        return any(key[0] == scale for key in reversed(self._images))

    @property
    def wet(self) -> bool:
        """From a `daub` until `dry`."""
        return self._fresh is not None

    @property
    def behind(self) -> bool:
        """Whether an edit was too large to mend, and has yet to be painted."""
        return bool(self._urgent)

    def daub(self, view: View, cells: Cells) -> None:
        """Show changed hexes at once in plain colour, which takes a tenth as long as painting them."""
        self._fresh, fine = self._fresh or QRegion(), view.scale * self.ratio
        for shape, colour in self.painter.ground.rough_shapes(cells):
            shape = QTransform.fromScale(fine, fine).map(shape)
            for painter in self._painting_over(view, shape.controlPointRect().toAlignedRect()):
                if not self.painter.world.details.underlay:  # it would flash over a picture
                    painter.fillPath(shape, colour)

    def dry(self) -> None:
        self._fresh = None

    def take_fresh(self, view: View) -> QRegion:
        """The view's pixels that have been painted since the last call, while wet."""
        if not (fresh := self._fresh):
            return QRegion()
        self._fresh = QRegion()
        return reduce(QRegion.united, (self._in_view(view, part) for part in few_parts(fresh)), QRegion())

    def mend(self, view: View) -> bool:
        """Paint just a small edit into its tiles, which stay stale. False if there is no such edit."""
        fine, edited, self._edited = view.scale * self.ratio, self._edited, QRectF()
        rect = QRectF(edited.topLeft() * fine, edited.size() * fine).toAlignedRect()
        before, self._mended = self._mended, perf_counter()
        if not 0 < rect.width() * rect.height() <= _LARGEST_MENDING * self._side**2:
            return False
        self._urgent = {key: since for key, since in self._urgent.items() if since < before}
        patch, work = self._begin(view, rect)
        finish(work)
        for painter in self._painting_over(view, rect):
            painter.drawImage(rect.topLeft(), patch)
        return True

    def sharpen(self, view: View, seconds: float) -> bool:
        """Paint the view's tiles, and go past the time to finish one. True if done."""
        return self.work_on(view, seconds, block=_ALL if seconds == math.inf else 1, pausing=False)

    def work_on(
        self, view: View, seconds: float, margin: float = 0, block: int = 1, *, pausing: bool = True
    ) -> bool:
        """Paint the view's tiles, a `block` across at a time, and pause when time is up. True if done."""
        deadline, wanted, overdue = perf_counter() + seconds, self._wanted(view, margin), not seconds
        while wanted and not overdue:
            if not (pausing and self._half_painted and set(self._half_painted[0]).intersection(wanted)):
                place = wanted[-1][1] // block, wanted[-1][2] // block
                keys = self._together([key for key in wanted if (key[1] // block, key[2] // block) == place])
                self._half_painted = keys, *self._begin(view, self._around_all(keys))
            keys, picture, work = self._half_painted
            if not any(pausing and perf_counter() > deadline for _ in work):
                self._keep(keys, picture)
                wanted, self._half_painted = [key for key in wanted if key not in keys], None
            overdue = perf_counter() > deadline
        self._make_room(view)
        return not wanted

    def draw(self, painter: QPainter, view: View) -> None:
        window = self._window(view)
        corner = QPoint(round(window.left()), round(window.top()))
        painter.save()
        painter.scale(1 / self.ratio, 1 / self.ratio)
        bare, missing = QRegion(window.translated(-corner).toAlignedRect()), QRegion()
        if view.exposed is not None and not self.ratio % 1:
            bare &= QTransform.fromScale(self.ratio, self.ratio).map(view.exposed)
        keys, side, (left, top) = self._keys(view), self._side, corner.toTuple()
        for key in keys:
            if not bare.intersects(square := QRect(key[1] * side - left, key[2] * side - top, side, side)):
                continue
            if (image := self._images.get(key)) is None:
                missing += square
            else:
                painter.drawImage(place := image.offset() - corner, image)
                bare -= QRect(place, image.size())
        missing &= self._sheet(view.scale).translated(-corner)
        if all(key in self._images for key in keys):
            self._sharp_scale = view.scale
        for scale in dict.fromkeys((self._sharp_scale, self.kept_scale)):
            if scale and scale != view.scale and not (missing & bare).isEmpty():
                bare -= self._draw_stretched(painter, scale, view.scale / scale, corner, bare)
        if not bare.isEmpty():
            if missing.intersects(bare):
                self.backdrop().draw(painter, view, bare, self.ratio, self.surround)
            else:
                painter.setClipRegion(bare)
                painter.fillRect(bare.boundingRect(), self.surround)
        painter.restore()

    def _painting_over(self, view: View, rect: QRect) -> Iterator[QPainter]:
        """One for each stale tile there, working in device pixels from the map's origin."""
        self._note_fresh(rect)
        for key in self._stale:
            if key[0] == view.scale and _place(image := self._images[key]).intersects(rect):
                with QPainter(image) as painter:
                    painter.translate(-image.offset())
                    yield painter

    def _note_fresh(self, rect: QRect) -> None:
        if self._fresh is not None:
            self._fresh += rect

    def _in_view(self, view: View, rect: QRect) -> QRect:
        part = QRectF(rect.topLeft().toPointF() / self.ratio, rect.size().toSizeF() / self.ratio)
        return part.translated(view.to_pixel((0, 0))).toAlignedRect() + _MARKS_REACH

    def _wanted(self, view: View, margin: float = 0) -> list[Key]:
        """The view's missing and stale tiles. Those longest edited come last, after those in the middle."""
        middle, wanted = self._window(view).center() / self._side, []
        for key in self._keys(view, margin):
            if key in self._images:
                self._images.move_to_end(key)
            if key not in self._images or key in self._stale:
                wanted.append(key)
        wanted.sort(key=lambda key: -math.hypot(key[1] + 0.5 - middle.x(), key[2] + 0.5 - middle.y()))
        return sorted(wanted, key=lambda key: -self._urgent.get(key, math.inf))

    def _together(self, keys: list[Key]) -> list[Key]:
        """One large picture, cut up, takes less than many small ones. If they lie apart, just the last."""
        whole = self._around_all(keys)
        return keys if whole.width() * whole.height() <= len(keys) * self._side**2 else keys[-1:]

    def _around_all(self, keys: list[Key]) -> QRect:
        return reduce(QRect.united, map(self._rect, keys))

    def _keep(self, keys: list[Key], picture: QImage) -> None:
        whole = _place(picture)
        self._note_fresh(whole)
        for key in keys:
            rect = self._rect(key)
            self._images[key] = picture if rect == whole else picture.copy(rect.translated(-whole.topLeft()))
            self._images[key].setOffset(rect.topLeft())
            self._stale.discard(key)
            self._urgent.pop(key, None)

    def _make_room(self, view: View) -> None:
        if view.scale == self.kept_scale:
            return
        across, down = (side * self.ratio / self._side + _SPARE for side in (view.width, view.height))
        most = max(_LEAST_BYTES // (4 * self._side**2), math.ceil(across) * math.ceil(down))
        for key in [key for key in self._images if key[0] != self.kept_scale][:-most]:
            del self._images[key]
            self._stale.discard(key)

    def _draw_stretched(
        self, painter: QPainter, scale: float, stretch: float, corner: QPoint, bare: QRegion
    ) -> QRegion:
        """Another scale's tiles, as stand-ins. Returns what they covered."""
        covered, stretching = QRegion(), QTransform.fromScale(stretch, stretch)
        for (each, _, _), image in self._images.items() if stretch < _MOST_STRETCH else ():
            if each == scale:
                exact = stretching.mapRect(_place(image).toRectF())
                rect = QRectF(exact.topLeft().toPoint(), exact.bottomRight().toPoint()).toRect()
                rect.translate(-corner)
                if bare.intersects(rect):
                    draw_within(painter, bare & rect, rect, image)
                    covered += rect
        return covered

    def backdrop(self) -> Backdrop:
        self._backdrop = self._backdrop or Backdrop(self.painter)
        return self._backdrop

    def _around(self, scale: float, x: Floats, y: Floats, reach: float) -> set[Key]:
        units = self._side / self.ratio / scale
        spans = (np.array([x - reach, x + reach, y - reach, y + reach]) // units).astype(int)
        return {
            (scale, column, row)
            for left, right, top, bottom in set(zip(*spans.tolist(), strict=True))
            for column in range(left, right + 1)
            for row in range(top, bottom + 1)
        }

    def _window(self, view: View) -> QRectF:
        """The view in device pixels from the map's origin."""
        fine = view.scale * self.ratio
        return QRectF(view.left * fine, view.top * fine, view.width * self.ratio, view.height * self.ratio)

    def _keys(self, view: View, margin: float = 0) -> list[Key]:
        """The tiles with some of the map on them, in the view or within `margin` tiles of it."""
        units = self._side / self.ratio / view.scale
        shown, whole = [side / units for side in view.box], [side / units for side in view.grid.bounds()]
        left, top = (math.floor(max(shown[i] - margin + 1e-6, whole[i])) for i in (0, 1))
        right, bottom = (math.ceil(min(shown[i] + margin - 1e-6, whole[i])) for i in (2, 3))
        return [(view.scale, column, row) for row in range(top, bottom) for column in range(left, right)]

    def _rect(self, key: Key) -> QRect:
        """In device pixels from the map's origin. At the map's edge it is cut short."""
        scale, column, row = key
        return QRect(column * self._side, row * self._side, self._side, self._side) & self._sheet(scale)

    def _sheet(self, scale: float) -> QRect:
        left, top, right, bottom = (side * scale * self.ratio for side in self.painter.world.grid.bounds())
        return QRectF(QPointF(left - 1, top - 1), QPointF(right + 1, bottom + 1)).toAlignedRect()

    def _begin(self, view: View, rect: QRect) -> tuple[QImage, Work[None]]:
        """A picture of a rectangle of device pixels from the map's origin, and the work of painting it."""
        image, fine = QImage(rect.size(), QImage.Format.Format_RGB32), view.scale * self.ratio
        image.fill(self.surround)
        image.setOffset(rect.topLeft())
        size = rect.width() / self.ratio, rect.height() / self.ratio
        part = View(view.grid, view.scale, rect.left() / fine, rect.top() / fine, *size)
        return image, _painting(self.painter, image, part, self.ratio)


def _painting(artist: MapPainter, image: QImage, view: View, ratio: float) -> Work[None]:
    """No method: paused, it would hold all the tiles in a cycle, and so until a collection."""
    with QPainter(image) as painter:
        painter.scale(ratio, ratio)
        yield from artist.painting_ground(painter, view)


def _place(tile: QImage) -> QRect:
    return QRect(tile.offset(), tile.size())
