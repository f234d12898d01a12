"""The stock questions and messages, all in plain text."""

import re
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from hexjourney.errors import UserError
from hexjourney.ui.settings import Settings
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


def path_to_open(parent: QWidget, settings: Settings, title: str, kinds: str) -> Path | None:
    """`kinds` is a Qt filter, such as "Pictures (*.png *.jpg)"."""
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(_folder(settings)), kinds)
    return _remember(settings, Path(chosen)) if chosen else None


def path_to_save(
    parent: QWidget, settings: Settings, title: str, name: str, kind: str, suffix: str
) -> Path | None:
    """`name` may be any text of the GM's. The result ends in `suffix`, such as ".pdf"."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())[:100] or "Untitled"
    start = str(_folder(settings) / (stem + suffix))
    chosen, _ = QFileDialog.getSaveFileName(parent, title, start, f"{kind} (*{suffix})")
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() != suffix:
        # The file dialog asked about replacing the name as typed, not this one.
        path = path.with_name(path.name + suffix)
        if path.exists() and choose(parent, f"{path.name} already exists.", "Replace", "Cancel") == "Cancel":
            return None
    return _remember(settings, path)


def _folder(settings: Settings) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(folder) for folder in (settings.get("folder", ""), documents) if folder)
    return next((folder for folder in folders if folder.is_dir()), Path.home())


def _remember(settings: Settings, path: Path) -> Path:
    settings.set("folder", str(path.parent))
    return path
