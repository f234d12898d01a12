"""A thread beside the window's own."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from PySide6.QtCore import QObject, QTimer

from hexjourney.work import Result

UNNOTICED_SECONDS = 0.02
POLL_MS = 10

_running: set[Future[Any]] = set()  # on any worker


class Worker(QObject):
    """Runs tasks in the order given. They must not touch widgets, nor anything that the window may change."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._last: Future[Any] | None = None
        self._watch = QTimer(self, interval=POLL_MS)
        self._watch.timeout.connect(self._collect_when_idle)

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        # The collector runs in whichever thread sets it off, and Qt's objects must die in their own.
        gc.disable()
        self._watch.start()
        future = self._last = self._thread.submit(task)
        _running.add(future)
        return future

    def drain(self) -> None:
        if self._last:
            wait([self._last])
        self._collect_when_idle()

    def _collect_when_idle(self) -> None:
        _running.difference_update([future for future in _running if future.done()])
        if self._last not in _running:
            self._last = None
            self._watch.stop()
        if not _running:
            gc.enable()
