"""Selecting hexes by rectangle or lasso, moving them, and putting down what was copied."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.grid.area import Area
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Cells
from hexjourney.render.view import Extent, View
from hexjourney.ui.asking import explaining
from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.selection import Selection
from hexjourney.ui.tools.carried import Carried
from hexjourney.ui.tools.highlight import stroke_hex
from hexjourney.ui.tools.loop import Loop
from hexjourney.ui.tools.map_tool import MapTool
from hexjourney.ui.tools.selection_pane import SelectionPane
from hexjourney.ui.tools.tool import Pointer
from hexjourney.world import clipboard
from hexjourney.world.areas import block


class SelectTool(MapTool):
    section = "select"

    def __init__(self, desk: Desk, selection: Selection, pane: SelectionPane) -> None:
        super().__init__(desk)
        self._selection, self._pane = selection, pane
        self._mode = "new"
        self._carried: Carried | None = None
        self.trail: list[Pointer] = []
        self._loop: Loop | None = None

    def enclosed(self, trail: list[Pointer]) -> Cells:
        raise NotImplementedError

    def loop(self, trail: list[Pointer]) -> Loop:
        raise NotImplementedError

    def options(self) -> QWidget:
        return self._pane.widget

    def carry(self, clip: clipboard.Clip, *, moving: bool = False) -> None:
        self._carried = Carried(self.world.grid, clip, moving=moving)
        self.desk.canvas.refresh()

    def drop(self) -> bool:
        busy = bool(self.trail or self._carried)
        self.trail, self._loop, self._carried = [], None, None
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
            self.trail, self._loop = [pointer], self.loop([pointer])
            self.desk.canvas.refresh_tool()
        return True

    def drag(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self.trail:
            self.trail.append(pointer)
            self._loop = self.loop(self.trail)
        self.desk.canvas.refresh_tool()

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
        self.desk.canvas.refresh_tool()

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
            self.desk.canvas.refresh_tool()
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
        elif self._loop:
            self._loop.paint(painter, view)
        elif self.aim and self.aim not in self._selection:
            stroke_hex(painter, view, self.aim)

    def extent(self, view: View) -> Extent | None:
        if self._carried:
            return self._carried.extent(view, self._landing(view))
        return self._loop.extent(view) if self._loop else super().extent(view)

    def _landing(self, view: View) -> Hex:
        return self.pointer.hex if self.pointer else view.grid.hex_under(*view.to_map(view.rect.center()))

    def _put_down(self, carried: Carried, at: Hex) -> None:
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

    def loop(self, trail: list[Pointer]) -> Loop:
        grid = self.world.grid
        ends = np.array([grid.centre(each.hex) for each in (trail[0], trail[-1])])
        half = np.max(grid.corners(), axis=0)
        (left, top), (right, bottom) = ends.min(axis=0) - half, ends.max(axis=0) + half
        return Loop((), [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


class LassoTool(SelectTool):
    id = "lasso"
    name = "Lasso"
    tip = "Draw round some hexes, then drag them to move them. Shift adds, and Alt subtracts."
    icon = "lasso"
    shortcut = "S"

    def enclosed(self, trail: list[Pointer]) -> Cells:
        return Area([[each.point for each in trail]]).cells(self.world.grid)

    def loop(self, trail: list[Pointer]) -> Loop:
        return Loop([each.point for each in trail], [trail[-1].point, trail[0].point])
