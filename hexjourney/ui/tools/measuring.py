"""Tools that change nothing: the hand and the ruler."""

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hexjourney.grid.hexes import Hex
from hexjourney.phrases import counted
from hexjourney.render.tag import paint_tag
from hexjourney.render.view import View
from hexjourney.ui.tools.highlight import stroke, stroke_hex
from hexjourney.ui.tools.map_tool import MapTool
from hexjourney.ui.tools.tool import Pointer, Tool
from hexjourney.ui.widgets import STRETCH, column, frame, label


class PanTool(Tool):
    id = "pan"
    name = "Pan"
    tip = "Drag to move the map."
    icon = "hand"
    shortcut = "H"
    section = "measure"
    cursor = Qt.CursorShape.OpenHandCursor


class RulerTool(MapTool):
    id = "ruler"
    name = "Ruler"
    tip = "Drag from one hex to another, or click each in turn."
    icon = "ruler"
    shortcut = "U"
    section = "measure"
    _ends: tuple[Hex, Hex] | None = None
    _following = False

    def options(self) -> QWidget:
        self._reading = label(role="title")
        self._reading.setAccessibleName("Distance")
        return frame(column(self._reading, STRETCH))

    def drop(self) -> bool:
        ends, self._ends, self._following = self._ends, None, False
        if ends:
            self._reading.clear()
        return ends is not None

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if pointer and self._ends and self._following:
            self._ends = (self._ends[0], pointer.hex)
            self._reading.setText("\n".join(self._distance(*self._ends)))
            self.desk.canvas.refresh_tool()

    def press(self, pointer: Pointer) -> bool:
        if not self._following:
            self._ends, self._following = (pointer.hex, pointer.hex), True
        self.hover(pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        self.hover(pointer)
        self._following = self._ends is not None and self._ends[0] == self._ends[1]

    def paint(self, painter: QPainter, view: View) -> None:
        for at in self._ends or filter(None, [self.aim]):
            stroke_hex(painter, view, at)
        if self._ends:
            start, end = map(view.centre, self._ends)
            stroke(painter, [QLineF(start, end)])
            paint_tag(painter, end, " · ".join(self._distance(*self._ends)))

    def _distance(self, start: Hex, end: Hex) -> tuple[str, str]:
        hexes = start.distance(end)
        return counted(hexes, "hex", "hexes"), counted(hexes * self.world.details.miles_per_hex, "mile")
