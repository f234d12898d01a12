"""The route's waypoints by name. Typing in one moves it, and typing in the last adds another."""

from functools import partial
from typing import cast

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QWidget

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.routing.editing import extended, spliced
from hexjourney.routing.places import hex_named, unique_names
from hexjourney.ui.desk import Desk
from hexjourney.ui.widgets import column, frame, icon_button, label, row


class _PlaceBox(QLineEdit):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._names = QStringListModel(self)
        completer = QCompleter(self._names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.activated.connect(self.editingFinished, Qt.ConnectionType.QueuedConnection)
        self.setCompleter(completer)

    def named_hex(self) -> Hex:
        """The first letters of a name are enough, once they fit only one place."""
        world, typed = self._desk.session.world, self.text().strip()
        try:
            return hex_named(world, typed)
        except UserError:
            fitting = [name for name in unique_names(world) if typed.casefold() in name.casefold()]
            if len(fitting) != 1:
                raise
            return hex_named(world, fitting[0])

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            # Or Qt measures every name that fits, at every key.
            cast(QListView, self.completer().popup()).setUniformItemSizes(True)
            self._names.setStringList(unique_names(self._desk.session.world))
        super().focusInEvent(event)


class _Row:
    def __init__(self, owner: WaypointList, desk: Desk, index: int) -> None:
        self.name, self.box = label(role="muted", wrap=False), _PlaceBox(desk)
        self.name.setFixedWidth(32)
        self.shown = ""
        self.box.editingFinished.connect(partial(owner.typed, index))
        self.remove = icon_button("x", "Remove this waypoint", partial(owner.remove, index))
        self.widget = frame(row(self.name, self.box, self.remove, spacing=4))

    def show(self, name: str, text: str, prompt: str) -> None:
        self.name.setText(name)
        self.box.setAccessibleName(name or "Add a stop")
        self.box.setPlaceholderText(prompt)
        if text != self.shown or not self.box.hasFocus():
            self.box.setText(text)
        self.shown = text
        self.remove.setEnabled(bool(text))


class WaypointList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rows: list[_Row] = []
        self._list, self._error = column(spacing=3), label(role="error")
        self.setLayout(column(self._list, self._error, spacing=3))
        self.refresh()

    def refresh(self) -> None:
        session = self._desk.session
        names = [session.world.name_of(waypoint.hex) for waypoint in session.story.route.waypoints]
        last = max(1, len(names) - 1)
        # A spare row adds a stop; until there are two waypoints, the empty rows are From and To.
        texts = [*names, "", ""][: max(2, len(names) + 1)]
        while len(self._rows) < len(texts):
            self._rows.append(_Row(self, self._desk, len(self._rows)))
            self._list.addWidget(self._rows[-1].widget)
        while len(self._rows) > len(texts):
            spare = self._rows.pop()
            spare.box.blockSignals(True)  # losing the focus would hand in its text
            spare.widget.hide()
            spare.widget.deleteLater()
        for index, each in enumerate(self._rows):
            if index > last:
                each.show("", "", "Then on to…")
            else:
                name = "From" if index == 0 else "To" if index == last else "Via"
                each.show(name, texts[index], "A place or a hex number")
        self._rows[1].box.setEnabled(bool(names))
        self._error.hide()

    def focus_next(self) -> None:
        self._rows[len(self._desk.session.story.route.waypoints)].box.setFocus()

    def typed(self, index: int) -> None:
        session, each = self._desk.session, self._rows[index]
        text, route = each.box.text().strip(), session.story.route
        if text == each.shown:
            return
        if not text:
            self.remove(index)
            return
        try:
            at = each.box.named_hex()
        except UserError as error:
            self._error.setText(str(error))
            self._error.show()
            return
        each.box.setText(each.shown)
        adding = index >= len(route.waypoints)
        route = extended(route, at) if adding else spliced(route, index, index + 1, at)
        session.change("Choose Place", route=route)
        self._desk.canvas.bring_into_view(waypoint.hex for waypoint in route.waypoints)
        if adding and index == 0:
            self.focus_next()

    def remove(self, index: int) -> None:
        session = self._desk.session
        session.change("Remove Waypoint", route=spliced(session.story.route, index, index + 1))
