"""The map in a window: moving about, and handing the pointer to the chosen tool."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsView, QMenu

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Box, Point
from hexjourney.render.view import View
from hexjourney.ui.session import MapChange
from hexjourney.ui.tools.tool import Pointer, Tool
from hexjourney.world.map import World

Overlay = Callable[[QPainter, View], None]


class MapCanvas(QGraphicsView):
    view_changed = Signal()
    hovered = Signal(object)  # a Pointer, or None when it leaves
    menu_wanted = Signal(object, QMenu)  # a Pointer, and a right click's menu to add to

    def __init__(self, world: World, *, players: bool = False) -> None:
        """With `players`, fog is solid and the canvas only looks."""
        super().__init__()
        self.world = world
        self.tool: Tool | None = None
        self._overlays: list[tuple[int, Overlay]] = []
        self._scale, self._middle = 14.0, (20.0, 15.0)
        self._dragging = False
        self.setMouseTracking(True)

    @property
    def view(self) -> View:
        width, height, scale = self.viewport().width(), self.viewport().height(), self._scale
        x, y = self._middle
        return View(self.world.grid, scale, x - width / 2 / scale, y - height / 2 / scale, width, height)

    def show_world(self, world: World, change: MapChange | None = None) -> None:
        """Redraw what a change touched, or everything."""
        self.world = world
        self.refresh()

    def set_tool(self, tool: Tool) -> None:
        if self.tool:
            self.tool.deactivate()
        self.tool = tool
        tool.activate()
        self.refresh()

    def add_overlay(self, overlay: Overlay, height: int = 0) -> None:
        """Drawn at every frame, lowest first. Names are at height 50, and the tool is above all."""
        self._overlays = sorted([*self._overlays, (height, overlay)], key=lambda each: each[0])

    def refresh(self) -> None:
        """Draw the overlays again."""
        self.viewport().update()

    def look_at(self, point: Point, scale: float | None = None) -> None:
        self._middle, self._scale = point, scale or self._scale
        self.view_changed.emit()
        self.refresh()

    def fit(self, box: Box) -> None:
        scale = View.fitting(self.world.grid, box, self.view.width, self.view.height).scale
        self.look_at(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), scale)

    def bring_into_view(self, hexes: Iterable[Hex]) -> None:
        """Pan, and zoom out if need be, only as far as it takes to show them all."""
        for at in hexes:
            if not self.view.rect.contains(self.view.centre(at)):
                self.look_at(self.world.grid.centre(at))

    def _pointer(self, event: QMouseEvent) -> Pointer:
        point = self.view.to_map(event.position())
        keys = Qt.KeyboardModifier
        held = (
            bool(event.modifiers() & k) for k in (keys.ShiftModifier, keys.ControlModifier, keys.AltModifier)
        )
        return Pointer(self.world.grid.hex_under(*point), point, QPointF(event.position()), *held)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.tool and event.button() == Qt.MouseButton.LeftButton:
            self._dragging = self.tool.press(self._pointer(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hovered.emit(self._pointer(event))
        if self.tool:
            (self.tool.drag if self._dragging else self.tool.hover)(self._pointer(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.tool and event.button() == Qt.MouseButton.LeftButton:
            dragged, self._dragging = self._dragging, False
            (self.tool.release if dragged else self.tool.click)(self._pointer(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.view
        with QPainter(self.viewport()) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            for at in self.world.grid.hexes(self.world.grid.cells_touching(view.box)[:20000]):
                terrain = self.world.terrain_at(at)
                painter.setBrush(QColor(terrain.colour if terrain else "white"))
                painter.drawPolygon(view.hexagon(at))
            for overlay in (*(each for _, each in self._overlays), *([self.tool.paint] if self.tool else [])):
                painter.save()
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                overlay(painter, view)
                painter.restore()
