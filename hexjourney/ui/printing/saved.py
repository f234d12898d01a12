"""Telling the GM where a file went."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from hexjourney.ui.asking import choose


def announce(parent: QWidget, path: Path) -> None:
    answer = choose(
        parent, f"{path.name} is saved.", "Open It", "Show Folder", "Close", detail=f"It is in {path.parent}"
    )
    if answer != "Close":
        QDesktopServices.openUrl(QUrl.fromLocalFile(path if answer == "Open It" else path.parent))
