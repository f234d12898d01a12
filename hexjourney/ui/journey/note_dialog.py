"""Asks for a note to go in the log."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QWidget

from hexjourney.ui.widgets import STRETCH, button, column, row


class NoteDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a Note")
        self._text = QPlainTextEdit()
        self._text.setAccessibleName("Note")
        self._text.setPlaceholderText("What happened, or what to remember")
        self._text.setTabChangesFocus(True)
        self._public = QCheckBox("Players may read it")
        add = button("Add Note", self.accept, "Add it to the log (Ctrl+Enter)", primary=True)
        buttons = row(self._public, STRETCH, button("Cancel", self.reject), add)
        self.setLayout(column(self._text, buttons, spacing=10, margin=12))
        self.resize(440, 200)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)

    @property
    def text(self) -> str:
        return self._text.toPlainText().strip()

    @property
    def public(self) -> bool:
        return self._public.isChecked()
