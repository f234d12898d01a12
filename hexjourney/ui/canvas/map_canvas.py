"""The map in a window: moving about, and handing the pointer and keys to the chosen tool."""

import math
from typing import cast

from msgspec import Struct
from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QRegion,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Box
from hexjourney.render.map.style import HALO, INK
from hexjourney.render.view import Extent, View
from hexjourney.ui.asking import complain, explaining
from hexjourney.ui.canvas.daubing import STILL_MS
from hexjourney.ui.canvas.map_view import STILL, MapView
from hexjourney.ui.tools.tool import Pointer, Tool
from hexjourney.world.map import World

ZOOM_STEP = 2 ** (1 / 3)
_CLICK_PIXELS, _EDGE_PIXELS, _ARROW_PIXELS, _NOTCH = 5, 14, 80, 120
_TOOL_HEIGHT, _BLOCK_PIXELS = 1_000, 32
_BUTTON, _KEY, _HELD = Qt.MouseButton, Qt.Key, Qt.KeyboardModifier
_ARROWS: dict[int, tuple[int, int]] = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, -1),
    _KEY.Key_Down: (0, 1),
}
_ZOOMS: dict[int, float] = {
    _KEY.Key_Plus: ZOOM_STEP,
    _KEY.Key_Equal: ZOOM_STEP,
    _KEY.Key_Minus: 1 / ZOOM_STEP,
}


class _Press(Struct):
    button: Qt.MouseButton
    last: QPointF
    taken: bool = False  # by the tool
    panning: bool = False


class MapCanvas(MapView):
    hovered = Signal(object)  # a Pointer, or None when it leaves
    menu_wanted = Signal(object, QMenu)  # a Pointer, and a right click's menu to add to

    def __init__(self, world: World, *, players: bool = False) -> None:
        """With `players`, fog is solid and the canvas only looks."""
        super().__init__(world, players=players)
        self.tool: Tool | None = None
        self.hex_cursor: Hex | None = None  # the keyboard's pointer
        self._press: _Press | None = None
        self._mouse: QPointF | None = None
        self._held = _HELD.NoModifier
        self._tool_extent: Extent | None = None  # as last painted, from the map's origin
        self._dragging = QTimer(self, singleShot=True, interval=STILL_MS)
        self._edge = QTimer(self, interval=16)
        self._edge.timeout.connect(self._scroll_at_edge)
        self.add_overlay(self._paint_tool, _TOOL_HEIGHT)
        self.viewport().setMouseTracking(True)
        self.setAcceptDrops(False)
        self.setAccessibleName("Map")
        self.setAccessibleDescription(
            "Arrows move the map. Shift and an arrow pick a hex, and Enter clicks it."
        )

    @property
    def busy(self) -> bool:
        """Whether it needs the time between events: to sharpen, or to keep up with a drag."""
        return self.isVisible() and (not self.sharp or self._dragging.isActive())

    def set_tool(self, tool: Tool) -> None:
        if self.players:
            return
        if self.tool:
            self.tool.deactivate()
        self.tool = tool
        self._end_press()
        tool.activate()
        self.refresh()

    def refresh_tool(self) -> None:
        """Draw again only where the tool's drawing has changed, if it can say."""
        view = self.view
        if self._tool_extent is None or self.tool is None or (extent := self.tool.extent(view)) is None:
            self.refresh()
            return
        before, origin, changed = self._tool_extent, view.to_pixel((0, 0)), QRegion()
        parts = [before[key].translated(origin) for key in before.keys() - extent.keys()]
        parts += [extent[key] for key in extent.keys() - before.keys()]
        for block in {_in_blocks(part & view.rect) for part in parts}:
            changed += QRect(*block)
        self.viewport().update(changed)

    def zoom_step(self, factor: float) -> None:
        """About the hex cursor or the pointer, whichever is in use."""
        self.zoom(factor, self._mouse if self.hex_cursor is None else self.view.centre(self.hex_cursor))
        self._point_again()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press and self._press.button != event.button() and event.buttons() & self._press.button:
            return
        self._note(event)
        press = self._press = _Press(event.button(), event.position())
        if self.tool and press.button == _BUTTON.LeftButton:
            try:
                press.taken = self.tool.press(self._pointer(press.last))
            except UserError as error:
                self._give_up(error)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press and not event.buttons() & self._press.button:
            # A dialog or another window took the release.
            self._release(self._press, click=False)
        self._note(event)
        press, at = self._press, event.position()
        if press:
            self._dragging.start()
        if press and not press.taken:
            if press.panning or QLineF(press.last, at).length() > _CLICK_PIXELS:
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                self.pan(press.last - at)
                press.panning, press.last = True, at
            return
        if press and not self._edge.isActive():
            self._edge.start()
        self._point_again()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press and self._press.button == event.button():
            self._note(event)
            self._release(self._press, click=not self._press.panning)

    def leaveEvent(self, event: QEvent) -> None:
        if self._press is None:
            self._mouse = None
            if self.hex_cursor is None:
                self._hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, glide = QPointF(event.angleDelta()), QPointF(event.pixelDelta())
        pad = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            or event.deviceType() == QInputDevice.DeviceType.TouchPad
        )
        if event.modifiers() & _HELD.ControlModifier or not (pad or turn.x()):
            self.zoom(ZOOM_STEP ** (turn.y() / _NOTCH), event.position())
        else:
            self.pan(-(turn / 2 if glide.isNull() else glide))
        self._mouse = event.position()
        self._point_again()

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # The mouse's menu waits for the release, since a right drag pans.
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self._show_menu(self._pointer(self.view.centre(self._keyboard_hex())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with explaining(self):
            if not (self.tool and self.tool.key(event)) and not self._use_key(event):
                event.ignore()

    def _use_key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if event.modifiers() & (_HELD.ControlModifier | _HELD.AltModifier):
            return False
        if key in _ARROWS and self.tool and event.modifiers() & _HELD.ShiftModifier:
            self._step_cursor(*_ARROWS[key])
        elif key in _ARROWS:
            self.pan(QPointF(*_ARROWS[key]) * _ARROW_PIXELS)
            self._point_again()
        elif key in _ZOOMS:
            self.zoom_step(_ZOOMS[key])
        elif key == _KEY.Key_0:
            self.show_whole_map()
        elif key in (_KEY.Key_Return, _KEY.Key_Enter) and self.tool and self.hex_cursor is not None:
            self._held = _HELD.NoModifier
            pointer, tool = self._pointer(self.view.centre(self.hex_cursor)), self.tool
            (tool.release if tool.press(pointer) else tool.click)(pointer)
        else:
            return False
        return True

    def _keyboard_hex(self) -> Hex:
        """The hex cursor, or where it would begin."""
        view = self.view
        if self.hex_cursor is not None and view.rect.contains(view.centre(self.hex_cursor)):
            return self.hex_cursor
        return self._pointer(view.rect.center() if self._mouse is None else self._mouse).hex

    def _step_cursor(self, across: int, down: int) -> None:
        grid = self.world.grid
        column, row = grid.to_offset(*self._keyboard_hex())
        column = min(max(column + across, grid.left), grid.left + grid.columns - 1)
        row = min(max(row + down, grid.top), grid.top + grid.rows - 1)
        self.hex_cursor, self._held = grid.hex_at_offset(column, row), _HELD.NoModifier
        self.bring_into_view([self.hex_cursor])
        self._point_again()
        self.refresh()

    def _mid_stroke(self) -> bool:
        return self._press is not None and self._press.taken

    def _note(self, event: QMouseEvent) -> None:
        self._mouse, self._held = event.position(), event.modifiers()
        if self.hex_cursor is not None:
            self.hex_cursor = None
            self.refresh()

    def _pointer(self, pixel: QPointF) -> Pointer:
        point = self.view.to_map(pixel)
        held = (
            bool(self._held & key) for key in (_HELD.ShiftModifier, _HELD.ControlModifier, _HELD.AltModifier)
        )
        return Pointer(self.world.grid.hex_under(*point), point, QPointF(pixel), *held)

    def _point_again(self) -> None:
        """The pointer has moved, or the map has moved under it."""
        pixel = self._mouse if self.hex_cursor is None else self.view.centre(self.hex_cursor)
        if pixel is not None:
            self._hover(self._pointer(pixel))

    def _hover(self, pointer: Pointer | None) -> None:
        self.hovered.emit(pointer)
        try:
            if self.tool and pointer and self._press and self._press.taken:
                self.tool.drag(pointer)
            elif self.tool:
                self.tool.hover(pointer)
        except UserError as error:
            self._give_up(error)

    def _release(self, press: _Press, *, click: bool) -> None:
        pointer = self._pointer(press.last if self._mouse is None else self._mouse)
        self._end_press()
        if press.taken and not self.sharp:
            self._allow(STILL)
        with explaining(self):
            if self.tool and press.taken:
                self.tool.release(pointer)
            elif self.tool and click and press.button == _BUTTON.LeftButton:
                self.tool.click(pointer)
            elif click and press.button == _BUTTON.RightButton:
                self._show_menu(pointer)

    def _end_press(self) -> None:
        self._press = None
        self._edge.stop()
        self._dragging.stop()
        self.viewport().setCursor(self.tool.cursor if self.tool else Qt.CursorShape.ArrowCursor)

    def _give_up(self, error: UserError) -> None:
        if self.tool:
            self.set_tool(self.tool)
        complain(self, str(error))

    def _scroll_at_edge(self) -> None:
        if self._mouse is None:
            return
        inner = self.view.rect.adjusted(_EDGE_PIXELS, _EDGE_PIXELS, -_EDGE_PIXELS, -_EDGE_PIXELS)
        left, top, right, bottom = self.world.grid.bounds()
        first, last = self.view.to_pixel((left, top)), self.view.to_pixel((right, bottom))

        def push(at: float, low: float, high: float, start: float, end: float) -> float:
            """Faster the further out, and only while there is more of the map that way."""
            past = at - low if at < low and start < low else at - high if at > high and end > high else 0
            return min(max(past / 2, -30), 30)

        x = push(self._mouse.x(), inner.left(), inner.right(), first.x(), last.x())
        y = push(self._mouse.y(), inner.top(), inner.bottom(), first.y(), last.y())
        if x or y:
            self.pan(QPointF(x, y))
            self._point_again()

    def _show_menu(self, pointer: Pointer) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setToolTipsVisible(True)
        if self.tool:
            self.tool.fill_menu(pointer, menu)
        self.menu_wanted.emit(pointer, menu)
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(self.viewport().mapToGlobal(pointer.pixel.toPoint()))

    def _paint_tool(self, painter: QPainter, view: View) -> None:
        if self.hex_cursor is not None:
            painter.save()
            for colour, width in ((HALO, 5), (INK, 2)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawPolygon(view.hexagon(self.hex_cursor))
            painter.restore()
        if self.tool:
            self.tool.paint(painter, view)
            extent, back = self.tool.extent(view), -view.to_pixel((0, 0))
            self._tool_extent = extent and {key: part.translated(back) for key, part in extent.items()}


def _in_blocks(part: QRectF) -> tuple[int, int, int, int]:
    """Rounded out to whole blocks, as painting is slow in a region of many slivers."""
    x, y, width, height = cast(Box, part.getRect())
    left, top = (math.floor(side / _BLOCK_PIXELS) * _BLOCK_PIXELS for side in (x, y))
    right, bottom = (math.ceil(side / _BLOCK_PIXELS) * _BLOCK_PIXELS for side in (x + width, y + height))
    return left, top, right - left, bottom - top
