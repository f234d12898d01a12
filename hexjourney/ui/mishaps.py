"""What happens when something goes wrong that nobody planned for."""

import faulthandler
import platform
import sys
import threading
import time
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType
from typing import TextIO

from PySide6.QtCore import QObject, Qt, QUrl, Signal, qVersion
from PySide6.QtGui import QDesktopServices

from hexjourney import __version__
from hexjourney.errors import UserError
from hexjourney.folders import log_folder
from hexjourney.ui.asking import choose, complain
from hexjourney.ui.window import Window

LOG_BYTES = 2**20
QUIET_SECONDS = 30.0  # after one dialog, further mishaps go to the status bar for this long
_MOST_REPEATS_LOGGED = 3


def log_path() -> Path:
    return log_folder() / "errors.txt"


def watch_for_mishaps(window: Window) -> Mishaps:
    """Take over uncaught errors for the rest of the run, and add the log to the Help menu."""
    mishaps = Mishaps(window)
    sys.excepthook = mishaps.caught
    threading.excepthook = lambda info: mishaps.caught(info.exc_type, info.exc_value, info.exc_traceback)
    if mishaps.log:
        faulthandler.enable(mishaps.log)
    return mishaps


def account_of(error: BaseException) -> str:
    try:
        return "".join(traceback.format_exception(error))
    except ImportError:  # to explain a missing module, Python imports its package, which may need that module
        return f"{''.join(traceback.format_tb(error.__traceback__))}{error!r}\n"


class Mishaps(QObject):
    _happened = Signal(str, bool)  # a UserError's message or nothing, and whether it is the first of its kind

    def __init__(self, desk: Window) -> None:
        super().__init__(desk)
        self._desk = desk
        self._counts: dict[str, int] = {}
        self._showing = False
        self._quiet_until = 0.0
        self.log = _open_log()
        # Queued, since the error may have come from another thread or from the middle of painting.
        self._happened.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        tip = "Open the record of anything that has gone wrong, to send with a report"
        desk.commands.add("help.log", "Help/about", "Show the Error Log", tip, self._show_log)

    def caught(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if isinstance(error, UserError):
            self._happened.emit(str(error), True)
            return
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace)]
        where = f"{kind.__name__} {frames[-1:]}"
        count = self._counts[where] = self._counts.get(where, 0) + 1
        if count <= _MOST_REPEATS_LOGGED:
            self._write(account_of(error or kind()))
        self._happened.emit("", count == 1)

    def _write(self, report: str) -> None:
        heading = (
            f"{datetime.now():%Y-%m-%d %H:%M:%S}  HexJourney {__version__}, Qt {qVersion()}, "
            f"Python {platform.python_version()}, {platform.system()} {platform.release()}"
        )
        if out := self.log or sys.stderr:
            with suppress(OSError):
                print(heading, report, sep="\n", file=out, flush=True)

    def _tell(self, message: str, first: bool) -> None:
        if self._showing:
            return
        self._showing = True
        try:
            if message:
                complain(self._desk, message)
            elif first and time.monotonic() >= self._quiet_until:
                self._apologise()
                self._quiet_until = time.monotonic() + QUIET_SECONDS
            else:
                self._desk.tell(
                    "Something went wrong again. The details are under Help › Show the Error Log."
                )
        finally:
            self._showing = False

    def _apologise(self) -> None:
        kept = False
        with suppress(Exception):  # whatever has broken may break this too
            kept = self._desk.documents.autosave.secure()
        state = "A safety copy of your work has been kept." if kept else "Please save your work now."
        detail = f"{state} You can carry on; if anything looks wrong, save and start HexJourney again."
        text = "Sorry, something went wrong, and your last action may not have taken effect."
        choose(
            self._desk,
            text,
            "Carry On",
            detail=f"{detail}\n\nThe details are under Help › Show the Error Log.",
        )

    def _show_log(self) -> None:
        path = log_path()
        if not path.is_file() or not path.stat().st_size:
            complain(
                self._desk, "The error log is empty." if self.log else f"No log can be written at {path}."
            )
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            complain(self._desk, f"The error log is at {path}.")


def _open_log() -> TextIO | None:
    path = log_path()
    with suppress(OSError):
        if path.stat().st_size > LOG_BYTES:
            path.replace(path.with_stem("errors-earlier"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("a", encoding="utf-8", errors="replace")
    except OSError:
        return None
