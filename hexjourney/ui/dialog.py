"""The frame that the editor's dialogs share, and their small controls."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from hexjourney.errors import UserError
from hexjourney.ui.tools.options import Pictured
from hexjourney.ui.widgets import STRETCH, button, column, combo, label, pick, row

_LONGEST_NAME = 200
_TALLEST_LINE = 46  # pixels; beside anything taller, a heading stays near the top


class Dialog[Made](QDialog):
    """Stays open, and says why, for as long as `made` raises a UserError."""

    def __init__(self, parent: QWidget, title: str, verb: str = "OK") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.error = label(role="error")
        self.go, self._cancel = button(verb, self.accept), button("Cancel", self.reject)
        self.go.setMinimumWidth(80)
        self._made: Made | None = None

    def made(self) -> Made | None:
        raise NotImplementedError

    def lay_out(self, body: QLayout, *extra_buttons: QWidget) -> None:
        buttons = row(*extra_buttons, STRETCH, self._cancel, self.go)
        self.setLayout(column(body, self.error, buttons, spacing=10, margin=16))
        self.go.setDefault(True)
        self.error.hide()

    def ask(self) -> Made | None:
        """None if the GM cancels."""
        self.exec()
        self.deleteLater()
        return self._made

    def accept(self) -> None:
        try:
            self._made = self.made()
        except UserError as error:
            self.complain(str(error))
        else:
            super().accept()

    def complain(self, text: str) -> None:
        self.error.setText(text)
        self.error.setVisible(bool(text))


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Each control takes its row's heading as its accessible name."""
    layout = QFormLayout()
    layout.setHorizontalSpacing(12)
    layout.setVerticalSpacing(7)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for heading, control in rows:
        if isinstance(control, QWidget) and not control.accessibleName():
            control.setAccessibleName(heading)
        name = label(heading, wrap=False)
        name.setMinimumHeight(min(control.sizeHint().height(), _TALLEST_LINE))
        layout.addRow(name, control)
    return layout


def name_edit(text: str) -> QLineEdit:
    widget = QLineEdit()
    widget.setMaxLength(max(_LONGEST_NAME, 2 * len(text)))
    widget.setText(text)
    widget.setMinimumWidth(220)
    widget.selectAll()
    return widget


def required(text: str, what: str) -> str:
    if not text.strip():
        raise UserError(f"Give {what} first.")
    return text.strip()


def prose_edit(text: str, hint: str, height: int = 76) -> QPlainTextEdit:
    widget = QPlainTextEdit(text)
    widget.setPlaceholderText(hint)
    widget.setTabChangesFocus(True)
    widget.setMinimumSize(320, height)
    widget.setMaximumHeight(height)
    widget.moveCursor(widget.textCursor().MoveOperation.End)
    return widget


def whole_number(name: str, value: int, low: int, high: int) -> QSpinBox:
    widget = QSpinBox()
    widget.setAccessibleName(name)
    widget.setRange(min(low, value), max(high, value))
    widget.setValue(value)
    widget.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    return widget


class Number(QDoubleSpinBox):
    """Shows no trailing zeros, and leaves alone a figure that is finer than it shows."""

    def __init__(self, value: float, low: float, high: float, step: float = 1, suffix: str = "") -> None:
        super().__init__()
        self.setDecimals(2)
        self.setRange(low, high)
        self.setSingleStep(step)
        self.setSuffix(suffix)
        self.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        self.show_figure(value)

    def show_figure(self, value: float) -> None:
        self.setValue(value)
        self._given, self._shown = value, self.value()

    def figure(self) -> float:
        self.interpretText()
        return self._given if self.value() == self._shown else self.value()

    def textFromValue(self, value: float) -> str:
        return f"{value:g}".replace(".", self.locale().decimalPoint())


def picture_combo(name: str, choices: Iterable[Pictured], chosen: str) -> QComboBox:
    widget = combo(name, {})
    widget.setIconSize(QSize(22, 22))
    widget.setMaxVisibleItems(14)
    widget.view().setTextElideMode(Qt.TextElideMode.ElideRight)
    for choice in choices:
        widget.addItem(choice.picture, choice.name, choice.key)
    pick(widget, chosen)
    return widget
