"""Runs long work in slices between the window's events, so that it never holds up a frame."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QObject, QTimer

from hexjourney.work import Work

SLICE_SECONDS, _HURRIED_SECONDS = 0.003, 0.01
_HELD_MS = 5


class Job(QObject):
    """One piece of work at a time: starting another drops the last."""

    def __init__(self, parent: QObject, held: Callable[[], bool] = lambda: False) -> None:
        """While `held`, something more pressing has the time between events."""
        super().__init__(parent)
        self._held = held
        self._work: Work[None] | None = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._go_on)

    @property
    def running(self) -> bool:
        return self._work is not None

    def start(self, work: Work[None], at_once: float = SLICE_SECONDS) -> None:
        """Work that takes less than `at_once` seconds is done before this returns."""
        self._work = work
        self._run(at_once)

    def start_after(self, milliseconds: int, work: Work[None]) -> None:
        self._work = work
        self._timer.start(milliseconds)

    def cancel(self) -> None:
        self._work = None

    def hurry(self) -> None:
        """Go on now, and for longer than a slice."""
        self._run(_HURRIED_SECONDS)

    def _go_on(self) -> None:
        if self._work and self._held():
            self._timer.start(_HELD_MS)
        else:
            self._run(SLICE_SECONDS)

    def _run(self, seconds: float) -> None:
        work, deadline = self._work, perf_counter() + seconds
        if work is None:
            return
        paused = False
        try:
            for _ in work:
                if paused := perf_counter() > deadline or self._work is not work:
                    break
        finally:
            # The work may itself have started another, or cancelled this one.
            if self._work is work and paused:
                self._timer.start(0)
            elif self._work is work:
                self._work = None
