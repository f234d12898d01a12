"""Fog and hexes to avoid, painted just as terrain is."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QIcon
from PySide6.QtWidgets import QWidget

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Cells
from hexjourney.render.map.style import PAPER
from hexjourney.ui.tools.highlight import RED
from hexjourney.ui.tools.options import Pictured, PictureList, Segments
from hexjourney.ui.tools.painting import SHAPES, PaintTool
from hexjourney.ui.tools.pictures import hex_picture
from hexjourney.ui.widgets import STRETCH, button, column, frame, label
from hexjourney.world.edits import Edit, Paint
from hexjourney.world.map import EXPLORED, SEEN, UNKNOWN


class _CoverTool(PaintTool):
    section = "cover"
    value: int
    names: ClassVar[dict[int, str]]
    meaning: ClassVar[str]
    whole_map: ClassVar[tuple[str, ...]]  # the commands that do it everywhere
    _values: PictureList | None = None  # until the tool is first taken up

    def picture(self, value: int) -> QIcon:
        raise NotImplementedError

    def options(self) -> QWidget:
        self._values = PictureList(self.name, self._choose)
        choices = (Pictured(str(value), name, self.picture(value)) for value, name in self.names.items())
        self._values.offer(choices, str(self.value))
        self._values.show_whole()
        actions = [self.desk.commands[name] for name in self.whole_map]
        return frame(
            column(
                Segments(SHAPES, self._set_shape),
                self.palette.size_slider(),
                self._values,
                label(self.meaning, "muted"),
                STRETCH,
                *(button(action.text(), action.trigger) for action in actions),
            )
        )

    def edits(self, cells: Cells) -> list[Edit]:
        return [Paint(self.layer, cells, self.value)]

    def pick_up(self, at: Hex) -> None:
        self._take(self.world.value(self.layer, at))

    def _take(self, value: int) -> None:
        self.value = value
        if self._values:
            self._values.mark(str(value))

    def _choose(self, key: str) -> None:
        self.value = int(key)

    def _set_shape(self, shape: str) -> None:
        self.shape = shape


class FogTool(_CoverTool):
    id = layer = "fog"
    name = "Fog"
    deed = "Paint Fog"
    tip = "Paint what the players know. Travel uncovers the rest."
    icon = "cloud-fog"
    shortcut = "F"
    shows = ("fog",)
    value = UNKNOWN
    names: ClassVar = {UNKNOWN: "Unknown", SEEN: "Seen", EXPLORED: "Explored"}
    meaning = "Players are shown nothing of an unknown hex. You still see it, through a veil."
    whole_map = ("fog.cover", "fog.uncover")

    def options(self) -> QWidget:
        pane = super().options()
        for name in self.whole_map:
            self.desk.commands[name].triggered.connect(self._choose_what_shows)
        return pane

    def activate(self) -> None:
        super().activate()
        self._choose_what_shows()

    def _choose_what_shows(self) -> None:
        """Painting fog on a map that is all fog would seem to do nothing."""
        if (self.world.layers["fog"] == self.value).all():
            self._take(EXPLORED if self.value == UNKNOWN else UNKNOWN)

    def picture(self, value: int) -> QIcon:
        return hex_picture("#bcd08e", QBrush(QColor(58, 52, 60, {UNKNOWN: 235, SEEN: 105}.get(value, 0))))


class AvoidTool(_CoverTool):
    id = layer = "avoid"
    name = "Avoid"
    deed = "Mark Hexes to Avoid"
    tip = "Paint hexes that routes must go around."
    icon = "ban"
    shortcut = "A"
    shows = ("avoid",)
    value = 1
    names: ClassVar = {1: "Avoid", 0: "Allow"}
    meaning = "A route that you draw hex by hex may still cross them."
    whole_map = ("avoid.clear",)

    def picture(self, value: int) -> QIcon:
        return hex_picture(PAPER, QBrush(QColor(RED), Qt.BrushStyle.DiagCrossPattern) if value else None)
