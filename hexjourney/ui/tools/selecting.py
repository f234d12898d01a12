"""Selecting hexes by rectangle or lasso, moving them, and putting down what was copied."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.grid.area import Area
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Cells
from hexjourney.grid.rims import Mask
from hexjourney.render.view import View
from hexjourney.ui.asking import explaining
from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.selection import Selection
from hexjourney.ui.tools.highlight import Highlight, stroke_hex, stroke_ring
from hexjourney.ui.tools.map_tool import MapTool
from hexjourney.ui.tools.selection_pane import SelectionPane
from hexjourney.ui.tools.tool import Pointer
from hexjourney.world import clipboard
from hexjourney.world.areas import block
from hexjourney.world.edits import Edit
from hexjourney.world.map import World

_MOST_COLOURED = 500  # hexes; a larger piece shows only its outline as it is carried


class _Carried(Struct):
    """A piece of map on its way to where the pointer lets go of it."""

    clip: clipboard.Clip
    outline: Highlight
    moving: bool

    def paint(self, painter: QPainter, view: View, at: Hex) -> None:
        clip = self.clip
        if len(clip.q) <= _MOST_COLOURED:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setOpacity(0.8)
            for q, r, value in zip(clip.q.tolist(), clip.r.tolist(), clip.terrain.tolist(), strict=True):
                if value:
                    painter.setBrush(QColor(clip.details.terrains[value - 1].colour))
                    painter.drawPolygon(view.hexagon(Hex(at.q + q, at.r + r)))
            painter.setOpacity(1)
        self.outline.paint(painter, view, at)

    def put_down(self, world: World, at: Hex) -> tuple[list[Edit], Mask]:
        """The edits, and the hexes that it then covers."""
        clip = self.clip
        edits = [] if self.moving else clipboard.pasted(world, clip, at)
        if self.moving and at != clip.anchor and clip.grid == world.grid:
            # Taken afresh, as an undo in mid-drag may have changed what is there.
            clip = clipboard.copied(world, clip.cells_at(world.grid, clip.anchor), clip.anchor)
            edits = clipboard.moved(world, clip, at)
        landed = clip.cells_at(world.grid, at)
        return edits, world.grid.mask(landed[landed != OFF_MAP])


class SelectTool(MapTool):
    section = "select"

    def __init__(self, desk: Desk, selection: Selection, pane: SelectionPane) -> None:
        super().__init__(desk)
        self._selection, self._pane = selection, pane
        self._mode = "new"
        self._carried: _Carried | None = None
        self.trail: list[Pointer] = []

    def enclosed(self, trail: list[Pointer]) -> Cells:
        raise NotImplementedError

    def corners(self, view: View) -> list[QPointF]:
        raise NotImplementedError

    def options(self) -> QWidget:
        return self._pane.widget

    def carry(self, clip: clipboard.Clip, *, moving: bool = False) -> None:
        self._carried = _Carried(clip, Highlight.of(self.world.grid, clip.q, clip.r), moving)
        self.desk.canvas.refresh()

    def drop(self) -> bool:
        busy = bool(self.trail or self._carried)
        self.trail, self._carried = [], None
        return busy

    def press(self, pointer: Pointer) -> bool:
        self.pointer = pointer
        if self._carried:
            return True
        self._mode = (
            "add" if pointer.shift else "subtract" if pointer.control or pointer.alt else self._pane.mode
        )
        if self._mode == "new" and pointer.hex in self._selection:
            self.carry(clipboard.lifted(self.world, self._selection.cells, pointer.hex), moving=True)
        else:
            self.trail = [pointer]
        return True

    def drag(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self.trail:
            self.trail.append(pointer)
        self.desk.canvas.refresh()

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        if self._carried:
            with explaining(self.desk):
                self._put_down(self._carried, pointer.hex)
        elif self.trail:
            clicked = all(each.hex == pointer.hex for each in self.trail)
            if clicked and self._mode == "new" and len(self._selection.cells):
                self._selection.clear()
            elif clicked:
                self._selection.set(self.world.grid.cells([pointer.hex]), self._mode)
            else:
                cells = self.desk.waiter.work_out("Selecting…", partial(self.enclosed, self.trail))
                if cells is not None:
                    self._selection.set(cells, self._mode)
        self.drop()

    def key(self, event: QKeyEvent) -> bool:
        if super().key(event):
            return True
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not self._carried:
            self.desk.commands["selection.delete"].trigger()
        elif event.key() == Qt.Key.Key_Escape:
            self._selection.clear()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._carried:
            self._put_down(self._carried, self._landing(self.desk.canvas.view))
            self.drop()
        else:
            return False
        return True

    def fill_menu(self, pointer: Pointer, menu: QMenu) -> None:
        for name in ("cut", "copy", "paste", "delete", "generate", "region"):
            if (action := self.desk.commands[f"selection.{name}"]).isEnabled():
                menu.addAction(action)

    def paint(self, painter: QPainter, view: View) -> None:
        if self._carried:
            self._carried.paint(painter, view, self._landing(view))
        elif self.trail:
            stroke_ring(painter, self.corners(view))
        elif self.aim and self.aim not in self._selection:
            stroke_hex(painter, view, self.aim)

    def extent(self, view: View) -> list[QRectF] | None:
        return None if self._carried or self.trail else super().extent(view)

    def _landing(self, view: View) -> Hex:
        return self.pointer.hex if self.pointer else view.grid.hex_under(*view.to_map(view.rect.center()))

    def _put_down(self, carried: _Carried, at: Hex) -> None:
        deed, doing = ("Move Hexes", "Moving…") if carried.moving else ("Paste", "Pasting…")
        if landing := self.desk.waiter.work_out(doing, partial(carried.put_down, self.world, at)):
            self.session.commit(deed, landing[0])
            self._selection.set_mask(landing[1])
            self.desk.tell("")


class RectangleTool(SelectTool):
    id = "rectangle"
    name = "Select a Rectangle"
    tip = "Drag to select, then drag the selection to move it. Shift adds, and Alt subtracts."
    icon = "square-dashed"
    shortcut = "M"

    def enclosed(self, trail: list[Pointer]) -> Cells:
        return block(self.world.grid, trail[0].hex, trail[-1].hex)

    def corners(self, view: View) -> list[QPointF]:
        first, last = (view.hexagon(each.hex).boundingRect() for each in (self.trail[0], self.trail[-1]))
        box = first.united(last)
        return [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()]


class LassoTool(SelectTool):
    id = "lasso"
    name = "Lasso"
    tip = "Draw round some hexes, then drag them to move them. Shift adds, and Alt subtracts."
    icon = "lasso"
    shortcut = "S"

    def enclosed(self, trail: list[Pointer]) -> Cells:
        return Area([[each.point for each in trail]]).cells(self.world.grid)

    def corners(self, view: View) -> list[QPointF]:
        return [view.to_pixel(each.point) for each in self.trail]
