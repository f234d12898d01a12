"""Runs long work off the window's thread, behind a progress bar that can be cancelled."""

from concurrent.futures import wait
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Generic

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from hexjourney.ui.files.background import Background
from hexjourney.ui.widgets import STRETCH, button, column, label, row
from hexjourney.world.tracing.progress import Measured, Result

# The thread is shared with the autosave, which gets its turn between slices.
_SLICE_SECONDS, _UNNOTICED_SECONDS, _POLL_MS = 0.1, 0.02, 5


@dataclass(frozen=True)
class _Finished(Generic[Result]):
    result: Result


def wait_for(parent: QWidget, background: Background, doing: str, work: Measured[Result]) -> Result | None:
    """The work's result, or None if the GM cancels. Whatever it raises is raised here."""
    step = background.submit(partial(_advance, work))
    if wait([step], _UNNOTICED_SECONDS).done and isinstance(early := step.result(), _Finished):
        return early.result
    dialog, bar = QDialog(parent), QProgressBar()
    dialog.setWindowTitle("HexJourney")
    bar.setAccessibleName("Progress")
    bar.setTextVisible(False)
    bar.setFixedSize(320, 10)
    bar.setRange(0, 0)
    dialog.setLayout(
        column(label(doing), bar, row(STRETCH, button("Cancel", dialog.reject)), spacing=12, margin=16)
    )

    def follow() -> None:
        nonlocal step
        if not step.done():
            return
        if step.exception() or isinstance(share := step.result(), _Finished):
            dialog.accept()
            return
        bar.setRange(0, 100 if share else 0)
        bar.setValue(round(100 * share))
        step = background.submit(partial(_advance, work))

    poll = QTimer(dialog, interval=_POLL_MS)
    poll.timeout.connect(follow)
    poll.start()
    outcome = dialog.exec()
    poll.stop()
    dialog.deleteLater()
    return last.result if outcome and isinstance(last := step.result(), _Finished) else None


def _advance(work: Measured[Result]) -> float | _Finished[Result]:
    deadline = perf_counter() + _SLICE_SECONDS
    try:
        while True:
            share = next(work)
            if perf_counter() > deadline:
                return share
    except StopIteration as done:
        return _Finished(done.value)
