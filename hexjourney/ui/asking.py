"""The stock questions and messages, all in plain text."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget

from hexjourney.errors import UserError
from hexjourney.ui.widgets import caption


def choose(parent: QWidget, text: str, *buttons: str, detail: str = "") -> str:
    """Show a message and return the button pressed. The first is the default, and Escape picks the last."""
    box = QMessageBox(parent)
    box.setWindowTitle("HexJourney")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}" if detail else text)
    made = [box.addButton(caption(name), QMessageBox.ButtonRole.ActionRole) for name in buttons]
    box.setDefaultButton(made[0])
    box.setEscapeButton(made[-1])
    box.exec()
    pressed = next((n for n, b in zip(buttons, made, strict=True) if b is box.clickedButton()), buttons[-1])
    box.deleteLater()
    return pressed


def complain(parent: QWidget, text: str) -> None:
    choose(parent, text, "OK")


@contextmanager
def explaining(parent: QWidget) -> Iterator[None]:
    """Show a UserError from the block as a message. What the GM cancels needs none."""
    try:
        with suppress(CancelledError):
            yield
    except UserError as error:
        complain(parent, str(error))


def ask_text(parent: QWidget, title: str, question: str, text: str = "") -> str | None:
    answer, accepted = QInputDialog.getText(parent, title, question, text=text)
    return answer.strip() or None if accepted else None
