"""The brush, the fill, the line, the eraser and the eyedropper."""

from functools import lru_cache
from typing import ClassVar

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from hexjourney.grid.hexes import Hex, line
from hexjourney.grid.layout import Cells
from hexjourney.render.view import Extent, View
from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.selection import Selection
from hexjourney.ui.tools.highlight import BLUE, RED, Highlight
from hexjourney.ui.tools.map_tool import MapTool
from hexjourney.ui.tools.palette import Palette
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.widgets import STRETCH, column, frame, label
from hexjourney.world.areas import flood
from hexjourney.world.edits import Edit, Paint, Revise
from hexjourney.world.map import BLANK, Layer
from hexjourney.world.marks import marks_within, with_marks
from hexjourney.world.ways import unlinked

SHAPES = {"brush": "Brush", "fill": "Fill", "line": "Line"}
_footprint = lru_cache(maxsize=4)(Highlight.disc)


class _Stroke(Struct, eq=False):
    start: Hex
    end: Hex
    preview: Highlight | None = None


class PaintTool(MapTool):
    """Puts something on hexes in one of the SHAPES."""

    section = "paint"
    shape = "brush"
    layer: ClassVar[Layer] = "terrain"
    deed: ClassVar[str] = "Paint"
    colour: ClassVar[str] = BLUE

    def __init__(self, desk: Desk, palette: Palette, selection: Selection) -> None:
        super().__init__(desk)
        self.palette, self._selection = palette, selection
        self._stroke: _Stroke | None = None

    def edits(self, cells: Cells) -> list[Edit]:
        return [Paint(self.layer, cells, self.palette.value)]

    def pick_up(self, at: Hex) -> None:
        if terrain := self.world.terrain_at(at):
            self.palette.choose(terrain.id)

    def options(self) -> QWidget:
        return self.palette.pane

    def drop(self) -> bool:
        stroke, self._stroke = self._stroke, None
        return stroke is not None

    def press(self, pointer: Pointer) -> bool:
        if pointer.alt or self.shape == "fill":
            return False
        self._stroke = _Stroke(pointer.hex, pointer.hex)
        self._extend(self._stroke, pointer.hex)
        return True

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if self._stroke and pointer.hex != self._stroke.end:
            self._extend(self._stroke, pointer.hex)

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        if (stroke := self._stroke) and self.shape == "line":
            self.session.commit(self.deed, self.edits(self._along(stroke.start, stroke.end)))
        self.drop()
        self.desk.canvas.refresh()

    def click(self, pointer: Pointer) -> None:
        if pointer.alt:
            self.pick_up(pointer.hex)
        elif pointer.hex in self._selection:
            self.session.commit(self.deed, self.edits(self._selection.cells))
        else:
            self.session.commit(self.deed, self.edits(flood(self.world, pointer.hex, self.layer)))

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and not self._stroke:
            self._selection.clear()
        return super().key(event)

    def paint(self, painter: QPainter, view: View) -> None:
        if outline := self._outline():
            outline[0].paint(painter, view, outline[1], self.colour)

    def extent(self, view: View) -> Extent:
        return outline[0].extent(view, outline[1]) if (outline := self._outline()) else {}

    def _outline(self) -> tuple[Highlight, Hex | None] | None:
        """The hexes that it would paint, and how far they are shifted."""
        if self._stroke and self._stroke.preview:
            return self._stroke.preview, None
        radius = 0 if self.shape == "fill" else self.palette.radius
        return (_footprint(self.world.grid, radius), self.pointer.hex) if self.pointer else None

    def _extend(self, stroke: _Stroke, to: Hex) -> None:
        if self.shape == "line":
            stroke.preview = Highlight.of_cells(self.world.grid, self._along(stroke.start, to))
            self.desk.canvas.refresh_tool()
        else:
            self.session.commit(self.deed, self.edits(self._along(stroke.end, to)), gesture=stroke)
        stroke.end = to

    def _along(self, start: Hex, end: Hex) -> Cells:
        return self.world.grid.cells(line(start, end), self.palette.radius)


class BrushTool(PaintTool):
    id = "brush"
    name = "Brush"
    tip = "Drag to paint. Alt-click picks a terrain off the map."
    icon = "paintbrush"
    shortcut = "B"


class FillTool(PaintTool):
    id = shape = "fill"
    name = "Flood Fill"
    deed = "Fill"
    tip = "Click to fill a patch of one terrain, or the selection."
    icon = "paint-bucket"
    shortcut = "G"


class LineTool(PaintTool):
    id = shape = "line"
    name = "Line"
    deed = "Paint Line"
    tip = "Drag to paint a straight line as wide as the brush."
    icon = "slash"
    shortcut = "L"


class EyedropperTool(PaintTool):
    id = "eyedropper"
    name = "Eyedropper"
    shape = "fill"
    tip = "Click a hex to take up its terrain and carry on painting."
    icon = "pipette"
    shortcut = "I"

    def click(self, pointer: Pointer) -> None:
        if self.world.terrain_at(pointer.hex):
            self.pick_up(pointer.hex)
            self.desk.strip.choose(
                self.desk.strip.previous if self.desk.strip.previous in SHAPES else "brush"
            )


class EraserTool(PaintTool):
    id = "eraser"
    name = "Eraser"
    deed = "Erase"
    tip = "Drag to rub out whatever is ticked below."
    icon = "eraser"
    shortcut = "E"
    colour = RED

    def options(self) -> QWidget:
        self._terrain, self._ways, self._marks = boxes = [
            QCheckBox(text) for text in ("Terrain", "Roads and rivers", "Places, labels, notes")
        ]
        self._terrain.setChecked(True)
        self._ways.setChecked(True)
        return frame(column(self.palette.size_slider(), label("Rub out", "section"), *boxes, STRETCH))

    def edits(self, cells: Cells) -> list[Edit]:
        edits: list[Edit] = [Paint("terrain", cells, BLANK)] if self._terrain.isChecked() else []
        if self._ways.isChecked():
            edits += unlinked(self.world, cells)
        if self._marks.isChecked():
            under = marks_within(self.world, self.world.grid.mask(cells), regions=False)
            edits.append(Revise(with_marks(self.world.details, removed=under)))
        return edits
