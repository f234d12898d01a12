"""A thread beside the window's own."""

import gc
import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from time import perf_counter
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

_UNNOTICED_SECONDS = 0.01
POLL_MS = 5
OPENING_MS = 25  # by when a dialog is on screen, and a thread can no longer hold that up
HUNG_SECONDS = 2.0  # after which an abandoned task is taken to be asleep on a disk
_LITTER = 50_000  # new objects, at which garbage is collected without waiting for the threads

_running: dict[Future[Any], float] = {}  # on any worker, with the time from which it counts as hung
_awaited: list[str] = []


def waiting() -> bool:
    """Whether the window is holding back input for a task. Nothing may be opened or closed meanwhile."""
    return bool(_awaited)


def working() -> bool:
    """Whether a thread has a task. The window's own work then takes many times as long."""
    return any(not future.done() and perf_counter() < hung for future, hung in _running.items())


def all_finish_within(seconds: float) -> bool:
    return not wait(_running, seconds).not_done


class Worker(QObject):
    """Runs tasks in the order given. They must not touch widgets, nor anything that the window may change."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._thread = ThreadPoolExecutor(1)
        self._last: Future[Any] | None = None
        self._watch = QTimer(self, interval=POLL_MS)
        self._watch.timeout.connect(self._collect_when_idle)

    def submit[Result](self, task: Callable[[], Result]) -> Future[Result]:
        # The collector runs in whichever thread sets it off, and Qt's objects must die in their own.
        gc.disable()
        self._watch.start()
        future = self._last = self._thread.submit(task)
        _running[future] = math.inf
        return future

    def _wait_for(self, future: Future[Any], doing: str, seconds: float = math.inf) -> None:
        if not wait([future], _UNNOTICED_SECONDS).done:
            self._wait_until(future.done, doing, seconds)

    def _wait_until(self, done: Callable[[], bool], doing: str, seconds: float) -> None:
        """Meanwhile the window is drawn and says `doing`, and input waits its turn."""
        loop, poll, deadline = QEventLoop(), QTimer(interval=POLL_MS), perf_counter() + seconds
        poll.timeout.connect(lambda: loop.quit() if done() or perf_counter() > deadline else None)
        poll.start()
        self._window.statusBar().showMessage(doing)
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        _awaited.append(doing)
        try:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        finally:
            _awaited.pop()
            poll.stop()
            QApplication.restoreOverrideCursor()
            self._window.statusBar().clearMessage()

    def _abandon(self, future: Future[Any]) -> None:
        """It, or a task before it, may keep the thread, so later tasks get another."""
        future.cancel()
        if future in _running:
            _running[future] = perf_counter() + HUNG_SECONDS
        self._thread.shutdown(wait=False)
        self._thread, self._last = ThreadPoolExecutor(1), None

    def drain(self) -> None:
        if self._last:
            wait([self._last])
        self._collect_when_idle()

    def _collect_when_idle(self) -> None:
        for finished in [future for future in _running if future.done()]:
            del _running[finished]
        if self._last not in _running:
            self._last = None
        if not _running:
            self._watch.stop()
            gc.enable()
        elif not working() and gc.get_count()[0] > _LITTER:
            gc.collect()
