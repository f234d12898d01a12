"""Writing a file so that it is either wholly new or left as it was."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hexjourney.errors import UserError
from hexjourney.work import Progress, unwatched

# A sync client or virus scanner usually lets go of a file within moments.
RETRY_SECONDS = (0.05, 0.1, 0.25, 0.5)
_ABANDONED_SECONDS = 3_600
_HELD = "another program, such as a sync client or a viewer, is holding the file"
_NO_FOLDER = "its folder has been moved, renamed or disconnected"
_FORBIDDEN = "the file or its folder is read-only, or another program is holding it"
_REASONS = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "it is too large for that disk",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EBUSY: _HELD,
    errno.ENOENT: _NO_FOLDER,
    errno.ENOTDIR: _NO_FOLDER,
    errno.ENODEV: _NO_FOLDER,
    errno.ESTALE: _NO_FOLDER,
    errno.EISDIR: "a folder has that name",
    errno.ENAMETOOLONG: "its name is too long",
    errno.EIO: "the disk reported a fault",
}
_WINDOWS_SHARING_ERRORS = (32, 33)


def why_not_written(error: OSError) -> str:
    """Such as "the disk is full"."""
    if getattr(error, "winerror", None) in _WINDOWS_SHARING_ERRORS:
        return _HELD
    return _REASONS.get(error.errno or 0, (error.strerror or "the system refused").lower().rstrip("."))


def refusal(path: Path, error: OSError) -> UserError:
    return UserError(f"{path.name} could not be saved: {why_not_written(error)}.")


@contextmanager
def writing(path: Path, progress: Progress = unwatched) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` if the block ends well. Raises UserError.

    `progress` hears 1 at the last moment at which it can still keep the old file, by raising.
    """
    try:
        with replacing(path, progress) as temporary, temporary.open("wb") as file:
            yield file
    except OSError as error:
        raise refusal(path, error) from error


@contextmanager
def replacing(path: Path, progress: Progress = unwatched, *, durable: bool = True) -> Iterator[Path]:
    """As `writing`, by name and raising OSError. Unless `durable`, it may not outlast a power cut."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "Is a directory")
    # Renaming over a read-only file would succeed, against the wish of whoever protected it.
    if target.exists() and not _writable_file(target):
        raise PermissionError(errno.EACCES, "Permission denied")
    temporary = target.with_name(f".hexjourney-{os.urandom(6).hex()}.tmp")
    try:
        temporary.touch(exist_ok=False)
        yield temporary
        if durable:
            _flush(temporary, os.O_RDWR)
        # Some disks have no permissions to keep.
        with suppress(OSError):
            shutil.copymode(target, temporary)
        progress(1)
        _replace(temporary, target, RETRY_SECONDS if durable else ())
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        # The file is in place by now, and not every system can flush a folder.
        with suppress(OSError):
            _flush(target.parent, os.O_RDONLY)


def sweep(folder: Path) -> None:
    """Remove the temporary files that a killed save left behind."""
    with suppress(OSError):
        for leftover in folder.glob(".hexjourney-????????????.tmp"):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                leftover.unlink()


def _writable_file(path: Path) -> bool:
    # The mode is asked as well, since an administrator has access to everything.
    return path.is_file() and os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _replace(temporary: Path, target: Path, waits: tuple[float, ...]) -> None:
    for wait in waits:
        try:
            temporary.replace(target)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
            time.sleep(wait)
        else:
            return
    temporary.replace(target)
