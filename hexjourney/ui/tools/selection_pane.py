"""The options that the rectangle and the lasso share."""

from functools import cached_property

from PySide6.QtWidgets import QPushButton, QWidget

from hexjourney.phrases import counted
from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.selection import Selection
from hexjourney.ui.tools.options import Segments
from hexjourney.ui.tools.palette import Palette
from hexjourney.ui.widgets import button, column, frame, label, row


class SelectionPane:
    def __init__(self, desk: Desk, selection: Selection, palette: Palette) -> None:
        self._desk, self._selection, self._palette = desk, selection, palette
        self.mode = "new"

    @cached_property
    def widget(self) -> QWidget:
        count = label(role="section")

        def follow() -> None:
            hexes = len(self._selection.cells)
            count.setText(f"{counted(hexes, 'hex', 'hexes')} selected" if hexes else "Nothing selected")

        follow()
        self._selection.changed.connect(follow)
        return frame(
            column(
                Segments({"new": "New", "add": "Add", "subtract": "Subtract"}, self._set_mode),
                count,
                row(self._button("Fill", "fill"), self._button("Generate", "generate"), spacing=4),
                self._button("Name as a Region…", "region"),
                self._palette.terrain_list(),
                spacing=4,
            )
        )

    def _button(self, text: str, name: str) -> QPushButton:
        action = self._desk.commands[f"selection.{name}"]
        widget = button(text, action.trigger)
        widget.setToolTip(action.toolTip())
        widget.setEnabled(action.isEnabled())
        action.enabledChanged.connect(widget.setEnabled)
        return widget

    def _set_mode(self, mode: str) -> None:
        self.mode = mode
