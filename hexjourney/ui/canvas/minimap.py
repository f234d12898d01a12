"""The whole map in a corner, with the part in view marked."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hexjourney.render.map.drawing import smooth_painter
from hexjourney.render.map.overview import overview
from hexjourney.render.map.style import HALO, INK, LAYERS, faded
from hexjourney.render.track import ROUTE
from hexjourney.render.view import View
from hexjourney.ui.canvas.map_view import MapView

_LARGEST, _INSET, _SETTLE_MS = QSize(164, 124), 12, 300
_FEW_HEXES = 4_000
_SHOWN = frozenset({"relief", "fog", "picture"})


class Minimap(QWidget):
    def __init__(self, canvas: MapView) -> None:
        # Not over the viewport but within it, or Qt would paint the whole map afresh at each pan.
        super().__init__(canvas.viewport())
        self._canvas, self._wanted = canvas, True
        self._picture, self._stale = QImage(), True
        # Its picture takes as long as a frame, so it is made between two.
        self._redrawing = QTimer(self, singleShot=True, interval=1)
        self._redrawing.timeout.connect(self._redraw)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.forget)
        self.setAccessibleName("Minimap")
        self.setToolTip("Click or drag to move about the map")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        canvas.view_changed.connect(self._follow)
        canvas.fixtures.append(lambda: self.geometry() if self.isVisible() else QRect())
        self.hide()

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self._follow()

    def forget(self) -> None:
        self._stale = True
        self.update()

    def forget_soon(self) -> None:
        """Once a stroke has paused."""
        self._settling.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            view = self._canvas.view
            self._canvas.pan(view.to_pixel(self._view().to_map(event.position())) - view.rect.center())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._stale and not self._redrawing.isActive():
            self._redrawing.start()
        view, (left, top, right, bottom) = self._view(), self._canvas.view.box
        shown = QRectF(view.to_pixel((left, top)), view.to_pixel((right, bottom)))
        shown |= QRectF(shown.center() - QPointF(3, 3), shown.center() + QPointF(3, 3))
        with QPainter(self) as painter:
            if self._picture.isNull():
                painter.fillRect(self.rect(), QColor(HALO))
            painter.drawImage(self.rect(), self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(ROUTE), 1.6))
            painter.setBrush(faded(HALO, 0.25))
            painter.drawRect(shown & view.rect.adjusted(4, 4, -4, -4))

    def _redraw(self) -> None:
        style, size = self._canvas.map_style, self.size() * 2
        if (grid := self._canvas.world.grid).size > _FEW_HEXES:
            # Any larger, and every shore would be traced.
            size = size.boundedTo(QSize(2 * grid.columns, 2 * grid.rows))
        style = replace(style, hidden=style.hidden | LAYERS.keys() - _SHOWN)
        picture = overview(self._canvas.world, size.width(), size.height(), style)
        self._picture = QImage(self.size() * self.devicePixelRatioF(), QImage.Format.Format_RGB32)
        self._picture.fill(QColor(HALO))
        smooth = Qt.TransformationMode.SmoothTransformation
        with smooth_painter(self._picture) as painter:
            painter.drawImage(0, 0, picture.scaled(self._picture.size(), mode=smooth))
            for colour, width in ((HALO, 6), (INK, 2)):
                painter.setPen(QPen(QColor(colour), width * self.devicePixelRatioF()))
                painter.drawRect(self._picture.rect())
        self._stale = False
        self.update()

    def _view(self) -> View:
        grid = self._canvas.world.grid
        return View.fitting(grid, grid.bounds(), self.width(), self.height())

    def _follow(self) -> None:
        view = self._canvas.view
        left, top, right, bottom = view.grid.bounds()
        whole = QRectF(view.to_pixel((left, top)), view.to_pixel((right, bottom)))
        size = (
            whole.size()
            .scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio)
            .toSize()
            .expandedTo(QSize(14, 14))
        )
        if size != self.size():
            self.resize(size)
            self.forget()
        self.move(int(view.width) - size.width() - _INSET, int(view.height) - size.height() - _INSET)
        roomy = view.width > 2.5 * _LARGEST.width() and view.height > 2.5 * _LARGEST.height()
        self.setVisible(self._wanted and roomy and not view.rect.adjusted(-2, -2, 2, 2).contains(whole))
        self.update()
