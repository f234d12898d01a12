"""A system's numbers, standing orders and table text, for a GM to change and to put back."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QToolButton, QTreeWidget, QTreeWidgetItem, QWidget

from hexjourney.phrases import counted
from hexjourney.rules.fields import Field, Value, Values
from hexjourney.rules.rulebook import TABLE_FILES
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.ui.desk import Desk
from hexjourney.ui.forms import FieldEditor, grouped
from hexjourney.ui.widgets import STRETCH, button, clear, column, frame, icon_button, label, row, scrolling

ABOUT = (
    "Changes are kept with this campaign and apply from the next journey. A stand-in is a figure of ours, "
    "used where the published one could not be had: type in your book's."
)


class HouseRules(QDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._session = desk.session
        story = desk.session.story
        self.setWindowTitle(f"House Rules: {SYSTEM_NAMES[story.system]}")
        self.resize(860, 600)
        self._groups: list[tuple[QTreeWidgetItem, list[Field]]] = []
        self._rows: list[tuple[FieldEditor, QToolButton]] = []
        self.contents = QTreeWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setHeaderHidden(True)
        self.contents.setFixedWidth(250)
        self.contents.setStyleSheet("QTreeView::item { height: 23px; }")
        for name, fields in story.rules.book.table_fields.items():
            heading = QTreeWidgetItem(self.contents, [TABLE_FILES[name]])
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self._groups += [
                (QTreeWidgetItem(heading, [title]), group) for title, group in grouped(fields).items()
            ]
        self.contents.expandAll()
        self._fields = column(spacing=7, margin=10)
        self._count = label(role="muted", wrap=False)
        self._reset_all = button("Reset All", partial(self._store, {}), "Put every entry back", "rotate-ccw")
        self.setLayout(
            column(
                label(ABOUT, "muted"),
                row(self.contents, scrolling(self._fields, self)),
                row(self._reset_all, self._count, STRETCH, button("Done", self.accept), spacing=10),
                spacing=10,
                margin=14,
            )
        )
        self._shown = heading
        self.contents.currentItemChanged.connect(self._show_group)
        self.contents.setCurrentItem(self._groups[0][0])

    @property
    def _changes(self) -> Values:
        story = self._session.story
        return story.house_rules.get(story.system, {})

    def accept(self) -> None:
        if self._submit():
            super().accept()

    def reject(self) -> None:
        self._submit()
        super().reject()

    def _submit(self) -> bool:
        accepted = [editor.submit() for editor, _ in self._rows]
        return all(accepted)

    def _show_group(self, item: QTreeWidgetItem) -> None:
        if item is self._shown:
            return
        # Turning the page would lose an entry that is refused and still to be mended.
        if not self._submit():
            QTimer.singleShot(0, self, partial(self.contents.setCurrentItem, self._shown))
            return
        self._shown = item
        for fields in (fields for each, fields in self._groups if each is item):
            self._rows = []
            clear(self._fields)
            self._fields.addWidget(label(item.text(0), "title"))
            for field in fields:
                self._fields.addWidget(self._row(field))
            self._fields.addStretch(1)
            self._refresh()

    def _row(self, field: Field) -> QWidget:
        editor = FieldEditor(field)
        editor.set_value(self._changes.get(field.key, field.default))
        editor.changed.connect(lambda _, value: self._set(field, value))
        reset = icon_button("rotate-ccw", f"Reset {field.label}", partial(self._set, field, field.default))
        self._rows.append((editor, reset))
        words = column(label(field.label + " (stand-in)" * field.stand_in), spacing=0)
        if field.help:
            words.addWidget(label(field.help, "muted"))
        heading = row(words, reset)
        heading.setStretch(0, 1)
        if field.prose:
            return frame(column(heading, editor, editor.error, spacing=2))
        editor.setFixedWidth(210 if field.choices or isinstance(field.default, str) else 76)
        editor.input.setFixedWidth(editor.width())
        heading.insertWidget(1, editor)
        return frame(column(heading, editor.error, spacing=2))

    def _set(self, field: Field, value: Value) -> None:
        others = {key: each for key, each in self._changes.items() if key != field.key}
        self._store(others if value == field.default else others | {field.key: value})

    def _store(self, changes: Values) -> None:
        story = self._session.story
        self._session.change("Change House Rules", house_rules={**story.house_rules, story.system: changes})
        self._refresh()

    def _refresh(self) -> None:
        changes = self._changes
        for editor, reset in self._rows:
            if (value := changes.get(editor.field.key, editor.field.default)) != editor.value:
                editor.set_value(value)
            reset.setEnabled(editor.field.key in changes)
        for item, fields in self._groups:
            lettering = item.font(0)
            lettering.setBold(any(field.key in changes for field in fields))
            item.setFont(0, lettering)
        self._reset_all.setEnabled(bool(changes))
        self._count.setText(
            f"{counted(len(changes), 'entry', 'entries')} changed" if changes else "All as written"
        )
