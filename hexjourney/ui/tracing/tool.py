"""The strip's tool. What a click does depends on the step that the GM has reached."""

from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QWidget

from hexjourney.grid.hexes import Hex, line
from hexjourney.render.view import Extent, View
from hexjourney.ui.desk import Desk
from hexjourney.ui.tools.highlight import hex_box, stroke_hex
from hexjourney.ui.tools.map_tool import MapTool
from hexjourney.ui.tools.palette import Palette
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.tracing.lining_up import LiningUp
from hexjourney.ui.tracing.marks import DOUBT_COLOUR, Marks
from hexjourney.ui.tracing.picture import Picture
from hexjourney.ui.tracing.steps import Step, Steps
from hexjourney.world.tracing import guesses
lazy from hexjourney.ui.tracing.pane import TracePane


class TraceTool(MapTool):
    id = "trace"
    name = "Trace a Picture"
    tip = "Make a map from a picture."
    icon = "image"
    shortcut = "K"
    section = "measure"
    shows = ("picture",)

    def __init__(self, desk: Desk, picture: Picture, palette: Palette) -> None:
        super().__init__(desk)
        self.picture, self.palette = picture, palette
        self.steps, self.lining_up, self.marks = Steps(desk, picture), LiningUp(desk, picture), Marks(desk)
        self._last: Hex | None = None  # of the stroke that is under way
        self._gesture: object = None
        self.steps.changed.connect(self.drop)

    @property
    def _painting(self) -> bool:
        return self.steps.current in (Step.EXAMPLES, Step.CHECK)

    @property
    def _lining_up(self) -> bool:
        return self.steps.current == Step.LINE_UP

    def options(self) -> QWidget:
        return TracePane(self)

    def drop(self) -> bool:
        last, self._last = self._last, None
        return self.lining_up.drop() or last is not None

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if self.lining_up.points:
            self.desk.canvas.refresh()

    def press(self, pointer: Pointer) -> bool:
        if self._painting and not pointer.alt:
            self._last, self._gesture = pointer.hex, object()
            self.drag(pointer)
            return True
        return self._lining_up and self.lining_up.press(pointer)

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if self._lining_up:
            self.lining_up.drag(pointer)
        elif self._last is not None:
            cells = self.world.grid.cells(line(self._last, pointer.hex))
            self._last = pointer.hex
            self.session.commit(
                "Paint Examples", guesses.taught(cells, self.palette.value), gesture=self._gesture
            )

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        self.drop()

    def click(self, pointer: Pointer) -> None:
        if self._lining_up:
            self.lining_up.click(pointer)
        elif self._painting and (terrain := self.world.terrain_at(pointer.hex)):
            self.palette.choose(terrain.id)

    def key(self, event: QKeyEvent) -> bool:
        return (self._lining_up and self.lining_up.key(event)) or super().key(event)

    def paint(self, painter: QPainter, view: View) -> None:
        if self._lining_up:
            self.lining_up.paint(painter, view, self.pointer)
        elif self._painting:
            self.marks.paint_examples(painter, view)
            if (asked := self.marks.current) is not None:
                painter.setPen(QPen(QColor(DOUBT_COLOUR), 3))
                painter.drawPolygon(view.hexagon(asked))
            if (aim := self.aim) is not None:
                stroke_hex(painter, view, aim)

    def extent(self, view: View) -> Extent:
        """A new example is drawn with its hex, and any change in lining up redraws the whole view."""
        if not self._painting:
            return {}
        ringed = {"asked": self.marks.current, "aim": self.aim}
        rings: Extent = {(why, at): hex_box(view, at) for why, at in ringed.items() if at is not None}
        return rings | {self.marks.examples_look(view): view.rect}
