"""Editors for described values. A bad entry is refused at the field and never leaves it."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from hexjourney.errors import UserError
from hexjourney.rules.fields import Field, Value, Values
from hexjourney.ui.widgets import column, combo, label, pick, tip_text

STAND_IN_TIP = "A stand-in, as the published figure could not be had. Type in your book's if you have it."


class FieldEditor(QWidget):
    changed = Signal(str, object)  # the field's key and its checked value

    def __init__(self, field: Field, form: FieldForm | None = None) -> None:
        super().__init__(form)
        self.field = field
        self.value = field.default
        self.input = self._make_input()
        self.input.setAccessibleName(field.label)
        self.setFocusProxy(self.input)
        self.setToolTip(tip_text("\n".join(filter(None, (field.help, STAND_IN_TIP * field.stand_in)))))
        self.error = label(role="error", parent=form or self)
        self.setLayout(column(self.input, spacing=2))
        self.set_value(field.default)

    def set_value(self, value: Value) -> None:
        self.value = value
        self.error.hide()
        with QSignalBlocker(self.input):
            if isinstance(self.input, QComboBox):
                pick(self.input, str(value))
            elif isinstance(self.input, QCheckBox):
                self.input.setChecked(bool(value))
            elif isinstance(self.input, QLineEdit):
                text = f"{value:g}" if isinstance(value, float) else str(value)
                self.input.setText("" if self.field.blank and not value else text)
            else:
                self.input.setPlainText(str(value))

    def submit(self) -> bool:
        """Take what is typed now, without waiting for the focus to leave. False if it is refused."""
        if isinstance(self.input, QLineEdit):
            typed = self.input.text()
            return self._take(0 if self.field.blank and not typed.strip() else typed)
        return self._take(self.input.toPlainText()) if isinstance(self.input, _Prose) else True

    def _take(self, typed: object) -> bool:
        try:
            value = self.field.checked(typed)
        except UserError as error:
            self.error.setText(str(error))
            if self.error.parent() is self and (layout := self.layout()):
                layout.addWidget(self.error)  # unless a form has given it a place
            self.error.show()
            return False
        self.error.hide()
        if value != self.value:
            self.value = value
            self.changed.emit(self.field.key, value)
        return True

    def _make_input(self) -> QComboBox | QCheckBox | QLineEdit | _Prose:
        field = self.field
        if field.choices:
            return combo(field.label, field.choices, self._take, self)
        if isinstance(field.default, bool):
            box = QCheckBox(self)
            box.toggled.connect(self._take)
            return box
        text = _Prose(self) if field.prose else QLineEdit(self)
        text.editingFinished.connect(self.submit)
        if isinstance(text, QLineEdit) and not isinstance(field.default, str):
            text.setAlignment(Qt.AlignmentFlag.AlignRight)
            text.setFixedWidth(44 if _is_small(field) and not field.blank else 72)
            text.setPlaceholderText(field.blank)
        return text


class FieldForm(QWidget):
    """Fields beside their labels: one to a row, or two if all are small numbers."""

    changed = Signal(str, object)

    def __init__(self, fields: Iterable[Field], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.editors = {field.key: FieldEditor(field, self) for field in fields}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(5)
        fields = [editor.field for editor in self.editors.values()]
        abreast = 2 if len(fields) > 3 and all(map(_is_small, fields)) else 1
        for index, editor in enumerate(self.editors.values()):
            name = label(editor.field.label + " (stand-in)" * editor.field.stand_in, parent=self)
            name.setToolTip(editor.toolTip())
            line, side = divmod(index, abreast)
            name.setIndent(10 * side)
            grid.addWidget(name, 2 * line, 2 * side)
            grid.addWidget(editor, 2 * line, 2 * side + 1)
            grid.addWidget(editor.error, 2 * line + 1, 0, 1, -1)
            grid.setColumnStretch(2 * side, 1)
            grid.setColumnStretch(2 * side + 1, int(abreast == 1))
            editor.changed.connect(self.changed)

    def set_values(self, values: Mapping[str, Value]) -> None:
        """An editor whose value is unchanged is left alone, so half-typed text survives."""
        for key, editor in self.editors.items():
            if (value := values.get(key, editor.field.default)) != editor.value:
                editor.set_value(value)

    def submit(self) -> Values | None:
        """Every value as typed, or None if any is refused."""
        accepted = [editor.submit() for editor in self.editors.values()]
        return {key: editor.value for key, editor in self.editors.items()} if all(accepted) else None


class _Prose(QPlainTextEdit):
    editingFinished = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTabChangesFocus(True)
        self.setFixedHeight(84)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.editingFinished.emit()


def _is_small(field: Field) -> bool:
    return type(field.default) is int and not field.choices and field.high < 1000 and len(field.label) < 20


def grouped(fields: Iterable[Field]) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {}
    for field in fields:
        groups.setdefault(field.group, []).append(field)
    return groups
