"""Asks where a file is, or is to go, starting in the folder that was last used."""

import os
import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from hexjourney.ui.asking import choose
from hexjourney.ui.desk import Desk

FOLDER_SECONDS = 1.0  # a folder that is silent for longer would freeze the dialog


def path_to_open(parent: QWidget, desk: Desk, title: str, kinds: str) -> Path | None:
    """`kinds` is a Qt filter, such as "Pictures (*.png *.jpg)"."""
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(_folder(desk)), kinds)
    return _remember(desk, Path(chosen)) if chosen else None


def path_to_save(parent: QWidget, desk: Desk, title: str, name: str, kind: str, suffix: str) -> Path | None:
    """`name` may be any text of the GM's. The result ends in `suffix`, such as ".pdf"."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())[:100] or "Untitled"
    start = str(_folder(desk) / (stem + suffix))
    chosen, _ = QFileDialog.getSaveFileName(parent, title, start, f"{kind} (*{suffix})")
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() != suffix:
        # The file dialog asked about replacing the name as typed, not this one.
        path = path.with_name(path.name + suffix)
        if path.exists() and choose(parent, f"{path.name} already exists.", "Replace", "Cancel") == "Cancel":
            return None
    return _remember(desk, path)


def _folder(desk: Desk) -> Path:
    def answers(folder: str) -> bool:
        # Unlike Path.is_dir, it does not raise for a folder that has been forbidden.
        return desk.waiter.holds_within(
            "Looking for the folder…", partial(os.path.isdir, folder), FOLDER_SECONDS
        )

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = filter(None, (desk.settings.get("folder", ""), documents))
    return next(map(Path, filter(answers, folders)), Path.home())


def _remember(desk: Desk, path: Path) -> Path:
    desk.settings.set("folder", str(path.parent))
    return path
