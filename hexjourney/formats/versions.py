"""Copies of the last few saves of each campaign file, kept apart from it in the app's own folder."""

import hashlib
import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from hexjourney import limits
from hexjourney.campaign.story import Campaign
from hexjourney.errors import UserError
from hexjourney.folders import data_folder
from hexjourney.formats import atomic
from hexjourney.formats.campaign_file import SUFFIX, load

LATEST_KEPT = 5
DAYS_KEPT = 5  # besides those, the last save of each of so many earlier days


class Version(Struct, frozen=True):
    path: Path
    number: int  # counts up, whatever the clock does
    fingerprint: str
    saved: datetime


def key_of(path: Path) -> str:
    """A name that is the same however the file is reached."""
    return hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:24]


def fingerprint(path: Path) -> str:
    """Changes when the contents do, and not when a sync client touches the date. Empty for no file."""
    if not path.is_file():
        return ""
    if path.stat().st_size > limits.FILE_BYTES:
        return "oversize"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]


def fingerprint_of(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:24]


def versions_of(path: Path) -> list[Version]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for copy in _folder(path).glob(f"*-*{SUFFIX}"):
            number, _, mark = copy.stem.partition("-")
            with suppress(OSError, ValueError, OverflowError):
                found.append(Version(copy, int(number), mark, datetime.fromtimestamp(copy.stat().st_mtime)))
    return sorted(found, key=lambda version: -version.number)


def keep_version(path: Path, mark: str) -> None:
    """Copy the file, whose fingerprint is `mark`, unless that is the newest copy already. Raises OSError."""
    known = versions_of(path)
    if mark in ("", "oversize") or (known and known[0].fingerprint == mark):
        return
    folder = _folder(path)
    folder.mkdir(parents=True, exist_ok=True)
    saved = path.stat().st_mtime
    with atomic.replacing(folder / f"{known[0].number + 1 if known else 1}-{mark}{SUFFIX}") as copy:
        shutil.copyfile(path, copy)
        os.utime(copy, (saved, saved))
    for version in _outworn(versions_of(path)):
        version.path.unlink(missing_ok=True)
    atomic.sweep(folder)


def latest_good(path: Path) -> tuple[Version, Campaign] | None:
    for version in versions_of(path):
        with suppress(UserError):
            return version, load(version.path)
    return None


def _folder(path: Path) -> Path:
    return data_folder() / "versions" / key_of(path)


def _outworn(versions: list[Version]) -> list[Version]:
    latest, older = versions[:LATEST_KEPT], versions[LATEST_KEPT:]
    days, outworn = {version.saved.date() for version in latest}, []
    most_days = len(days) + DAYS_KEPT
    for version in older:
        if version.saved.date() in days or len(days) == most_days:
            outworn.append(version)
        else:
            days.add(version.saved.date())
    return outworn
