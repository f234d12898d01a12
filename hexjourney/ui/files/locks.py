"""Marks that tell other windows what this one is using. They lapse when it ends, however it ends."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from hexjourney.errors import UserError
from hexjourney.folders import data_folder
from hexjourney.formats.versions import key_of

# Past this age Qt asks the system whether the lock is still held, which copes with a reused process id.
_DOUBTFUL_MS = 2_000


class InUse(UserError):
    pass


def claim(path: Path) -> QLockFile:
    """Raises InUse. Where no lock can be written at all, work goes on without one.

    Locks are in the app's folder, as the file's own may be read-only or synced to other computers.
    """
    folder = data_folder() / "locks"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(folder / f"{key_of(path)}.lock"))
    lock.setStaleLockTime(_DOUBTFUL_MS)
    if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
        raise InUse(f"{path.name} is open in another HexJourney window.")
    return lock
