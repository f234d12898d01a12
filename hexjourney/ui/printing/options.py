"""The frame that these dialogs share: a column of options beside a preview."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QMargins, QSize, Qt, QTimer
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QDialog, QRadioButton, QWidget

from hexjourney.errors import UserError
from hexjourney.grid.layout import Cells
from hexjourney.phrases import counted
from hexjourney.render.export.subject import Look, numbers_fit
from hexjourney.ui.asking import explaining
from hexjourney.ui.desk import Desk
from hexjourney.ui.widgets import STRETCH, Part, button, column, frame, label, row, scrolling, tip_text
from hexjourney.world.map import EXPLORED, World

_SIDE_WIDTH = 272
_AFTER_TYPING_MS = 180


class Choice(QWidget):
    """A few options side by side, of which one is chosen."""

    def __init__(self, options: Mapping[str, str], changed: Callable[[], object], chosen: str = "") -> None:
        super().__init__()
        self.buttons = {value: QRadioButton(text) for value, text in options.items()}
        group = QButtonGroup(self)
        for each in self.buttons.values():
            group.addButton(each)
        self.choose(chosen if chosen in options else next(iter(options)))
        group.buttonClicked.connect(lambda: changed())
        self.setLayout(row(*self.buttons.values()))

    @property
    def value(self) -> str:
        return next(value for value, each in self.buttons.items() if each.isChecked())

    def choose(self, value: str) -> None:
        self.buttons[value].setChecked(True)


def headed(title: str, *parts: Part) -> QWidget:
    return frame(column(label(title.upper(), "section"), *parts, spacing=5))


class OptionsDialog(QDialog):
    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(desk)
        self.setWindowTitle(title)
        self.desk = desk
        self.version = Choice({"gm": "GM’s", "players": "Players’"}, self.refresh)
        self.version.buttons["gm"].setToolTip(tip_text("With every secret"))
        self.version.buttons["players"].setToolTip(tip_text("Only what the players know"))
        self.outcome, self.error = label(role="strong"), label(role="error")
        self.error.hide()
        self._actions: list[QWidget] = []
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.refresh)

    @property
    def players(self) -> bool:
        return self.version.value == "players"

    def show_choices(self) -> None:
        """Bring the preview up to date, or raise UserError if the options cannot stand."""
        raise NotImplementedError

    def action(
        self, text: str, handler: Callable[[], object], tip: str, icon: str = "", *, primary: bool = False
    ) -> QWidget:
        def run() -> None:
            if self._due.isActive():
                self.refresh()
            if widget.isEnabled():
                with explaining(self):
                    handler()

        widget = button(text, run, tip, icon, primary=primary)
        self._actions.append(widget)
        return widget

    def lay_out(self, preview: QWidget, options: Sequence[Part], actions: Sequence[Part]) -> None:
        title = label(self.windowTitle(), "title")
        choices = column(title, headed("Version", self.version), *options, STRETCH, spacing=6)
        choices.setContentsMargins(16, 12, 16, 0)
        foot = column(self.outcome, self.error, *actions, button("Close", self.reject))
        foot.setContentsMargins(16, 0, 16, 14)
        side = frame(parts := column(), "strip", self)
        parts.addWidget(scrolling(choices, side))
        parts.addLayout(foot)
        side.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(row(side, preview, spacing=0))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.resize(
            self.screen().availableSize().shrunkBy(QMargins(20, 30, 20, 30)).boundedTo(QSize(1080, 900))
        )
        self.refresh()

    def refresh_soon(self) -> None:
        self._due.start(_AFTER_TYPING_MS)

    def refresh(self) -> None:
        self._due.stop()
        problem = ""
        try:
            self.show_choices()
        except UserError as error:
            problem = str(error)
        self.error.setText(problem)
        self.error.setVisible(bool(problem))
        self.outcome.setVisible(not problem)
        for each in self._actions:
            each.setEnabled(not problem)

    def file_name(self, title: str) -> str:
        return named_for(title, players=self.players)

    def ask(self) -> None:
        self.exec()
        self.deleteLater()


def named_for(title: str, *, players: bool) -> str:
    """A file's name says whose it is, so that the wrong one is not handed out."""
    return f"{title[:80]} ({'players' if players else 'GM'})"


class MapOptions:
    """How much of the map, and what is shown on it."""

    def __init__(self, world: World, selected: Cells | None, changed: Callable[[], object]) -> None:
        self._selected = selected
        self._part = Choice({"whole": "Whole map", "selection": "Selection"}, changed, "selection")
        tip = "Select some hexes first" if selected is None else counted(len(selected), "hex", "hexes")
        self._part.buttons["selection"].setToolTip(tip_text(tip))
        if selected is None:
            self._part.choose("whole")
            self._part.buttons["selection"].setEnabled(False)
        self.grid, self._names = tick("Grid", changed, on=True), tick("Names", changed, on=True)
        self._numbers = tick("Numbers", changed, on=False)
        self.part = headed("Part", self._part)
        self._veil = tick("Shade what players do not know", changed, on=False)
        self._fogged = bool((world.layers["fog"] != EXPLORED).any())
        self.shown = headed("Show", row(self.grid, self._numbers, self._names), self._veil)

    @property
    def cells(self) -> Cells | None:
        return self._selected if self._part.value == "selection" else None

    def look(self, *, players: bool, ink_saving: bool = False) -> Look:
        grid, numbers, names = (each.isChecked() for each in (self.grid, self._numbers, self._names))
        return Look(players, grid, numbers, names, ink_saving, self._veil.isChecked())

    def suit(self, radius: float, *, players: bool) -> None:
        """`radius` is a hex's, in pixels."""
        self._veil.setVisible(self._fogged and not players)
        self._numbers.setEnabled(numbers_fit(radius))
        self._numbers.setToolTip(
            tip_text("" if numbers_fit(radius) else "These hexes are too small for numbers")
        )


def tick(text: str, changed: Callable[[], object], *, on: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(on)
    box.clicked.connect(lambda: changed())
    return box
