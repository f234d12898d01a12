"""One thread for the disk, so that the window never waits on it."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

Result = TypeVar("Result")

_UNNOTICED_SECONDS = 0.03
_POLL_MS = 10


class Background(QObject):
    """Runs tasks in the order given. They must not touch Qt, nor anything that the window may change."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._thread = ThreadPoolExecutor(1, "disk")
        self._last: Future[Any] | None = None
        self._watch = QTimer(self, interval=_POLL_MS)
        self._watch.timeout.connect(self._collect_when_idle)
        self.waiting = False

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        # The collector runs in whichever thread sets it off, and Qt's objects must die in their own.
        gc.disable()
        self._watch.start()
        future = self._last = self._thread.submit(task)
        return future

    def patiently(self, doing: str, task: Callable[[], Result]) -> Result:
        """Run a task to its end. Meanwhile the window is drawn and says `doing`, and input waits its turn."""
        future = self.submit(task)
        if wait([future], _UNNOTICED_SECONDS).not_done:
            loop, poll = QEventLoop(), QTimer(interval=_POLL_MS)
            poll.timeout.connect(lambda: loop.quit() if future.done() else None)
            poll.start()
            self._window.statusBar().showMessage(doing)
            QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            self.waiting = True
            try:
                loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            finally:
                self.waiting = False
                poll.stop()
                QApplication.restoreOverrideCursor()
                self._window.statusBar().clearMessage()
        return future.result()

    def drain(self) -> None:
        if self._last:
            wait([self._last])
        self._collect_when_idle()

    def _collect_when_idle(self) -> None:
        if self._last is None or self._last.done():
            self._last = None
            self._watch.stop()
            gc.enable()
