"""The slow halves of opening and saving, which run off the window's thread."""

from contextlib import suppress
from pathlib import Path

from hexjourney.campaign.story import Campaign
from hexjourney.errors import UserError
from hexjourney.formats import atomic, campaign_file
from hexjourney.formats.versions import fingerprint, fingerprint_of, keep_version
from hexjourney.work import Progress, unwatched


class ChangedOutside(UserError):
    pass


def read(path: Path) -> tuple[Campaign, str]:
    """The campaign and the file's fingerprint."""
    # Taken first: should the file change while it is read, the next save will ask before replacing it.
    mark = mark_of(path)
    return campaign_file.load(path), mark


def mark_of(path: Path) -> str:
    try:
        return fingerprint(path)
    except OSError:
        return ""


def write(campaign: Campaign, path: Path, expected: str | None, progress: Progress = unwatched) -> str:
    """Save and return the new fingerprint. With `expected`, replace no file but the one that has it."""
    try:
        found = fingerprint(path)
    except OSError as error:
        raise atomic.refusal(path, error) from error
    if expected is not None and found not in ("", expected):
        raise ChangedOutside(f"{path.name} has been changed by something else since you opened it.")
    remember(path, found)
    mark = fingerprint_of(campaign_file.save(campaign, path, progress))
    remember(path, mark)
    atomic.sweep(path.parent)
    return mark


def remember(path: Path, mark: str) -> None:
    # No room for an earlier version is no reason to refuse a save; autosave warns of that folder.
    with suppress(OSError):
        keep_version(path, mark)
