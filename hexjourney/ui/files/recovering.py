"""Finds the work that a window left behind when it was cut off, and offers it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from hexjourney.errors import UserError
from hexjourney.formats.recovery import Bulletin, discard, latest_bulletin
from hexjourney.ui.asking import choose
from hexjourney.ui.files.autosave import recovery_folder
from hexjourney.ui.files.locks import InUse, claim


class Leftover(Struct, frozen=True):
    folder: Path
    bulletin: Bulletin | None  # None if it cannot be read


@contextmanager
def leftovers() -> Iterator[list[Leftover]]:
    """Unsaved work that no window has open, newest first. Within the block it is this window's alone."""
    found, locks = [], []
    try:
        folders = [folder for folder in recovery_folder().iterdir() if folder.is_dir()]
    except OSError:
        folders = []
    for folder in folders:
        try:
            locks.append(claim(folder))
            bulletin = latest_bulletin(folder)
        except InUse:
            continue
        except UserError, OSError:
            found.append(Leftover(folder, None))
            continue
        if bulletin and bulletin.unsaved:
            found.append(Leftover(folder, bulletin))
        else:
            discard(folder)
    try:
        yield sorted(found, key=lambda each: -each.bulletin.time if each.bulletin else 0)
    finally:
        for lock in locks:
            lock.unlock()


def wanted_back(parent: QWidget, bulletin: Bulletin, folder: Path) -> bool:
    answer = choose(
        parent,
        f"HexJourney was closed before “{bulletin.origin.title}” was saved.",
        *("Recover", "Discard", "Not Now"),
        detail=f"Your work was kept, up to {moment(datetime.fromtimestamp(bulletin.time))}.",
    )
    if answer == "Discard":
        _discard_if_sure(parent, folder)
    return answer == "Recover"


def report_unreadable(parent: QWidget, folder: Path) -> None:
    text = "Some unsaved work from an earlier sitting was found, but this release cannot read it."
    if choose(parent, text, "Discard", "Not Now", detail="Your saved files are not affected.") == "Discard":
        _discard_if_sure(parent, folder)


def _discard_if_sure(parent: QWidget, folder: Path) -> None:
    if choose(parent, "Discard that unsaved work for good?", "Discard", "Keep It") == "Discard":
        discard(folder)


def moment(when: datetime, *, seconds: bool = False) -> str:
    """Such as "19:40 today" or "19:40 on 2 January 2027"."""
    ago = (datetime.now().date() - when.date()).days
    day = {0: "today", 1: "yesterday"}.get(ago, f"on {when.day} {when:%B %Y}")
    return f"{when:%H:%M:%S} {day}" if seconds else f"{when:%H:%M} {day}"
