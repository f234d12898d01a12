"""A sheet of any system, drawn from its fields."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hexjourney.rules.fields import Field, Values
from hexjourney.ui.forms import FieldForm, grouped
from hexjourney.ui.widgets import Fold, clear, column


class Sheet(QWidget):
    """A fold for each group. Those that only journeys write to start closed."""

    changed = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._fields: Sequence[Field] = ()
        self._values: Values = {}
        self._forms: list[FieldForm] = []
        self._layout = column(spacing=4)
        self.setLayout(self._layout)

    def show_sheet(self, fields: Sequence[Field], values: Values) -> None:
        self._values = values
        if fields is not self._fields:
            self._fields, self._forms = fields, []
            clear(self._layout)
            for title, group in grouped(fields).items():
                fold = Fold(title, partial(self._form, group), self)
                self._layout.addWidget(fold)
                fold.heading.setChecked(not all(field.lasting for field in group))
        for form in self._forms:
            form.set_values(values)

    def _form(self, fields: list[Field], fold: QWidget) -> FieldForm:
        form = FieldForm(fields, fold)
        form.set_values(self._values)
        form.changed.connect(self.changed)
        self._forms.append(form)
        return form


def lasting_effects(fields: Sequence[Field], values: Values) -> str:
    """Such as "Constitution lost 2 · Dead"; empty if journeys have left no mark."""
    marks = [
        field for field in fields if field.lasting and values.get(field.key, field.default) != field.default
    ]
    return " · ".join(
        field.label if values[field.key] is True else f"{field.label} {field.shown(values[field.key])}"
        for field in marks
    )
