"""Writing and printing on another thread, with progress and a way to cancel."""

from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from hexjourney.render.export.output import Progress
from hexjourney.ui.asking import choose
from hexjourney.ui.desk import Desk
from hexjourney.ui.files.background import Background
from hexjourney.ui.widgets import STRETCH, button, column, label, row

_UNNOTICED_SECONDS = 0.03
_POLL_MS = 25
_THREAD = "printing"


class _Cancelled(Exception):
    pass


def work(desk: Desk, parent: QWidget, doing: str, task: Callable[[Progress], None]) -> bool:
    """False if the GM cancelled. Until it ends the window takes no input, so the map cannot change."""
    background = desk.findChild(Background, _THREAD) or Background(desk)
    background.setObjectName(_THREAD)
    dialog = _Waiting(parent, doing)
    future = background.submit(lambda: task(dialog.hear))
    if wait([future], _UNNOTICED_SECONDS).not_done:
        dialog.wait_until(future.done)
    dialog.deleteLater()
    try:
        future.result()
    except _Cancelled:
        return False
    return True


def announce(parent: QWidget, path: Path) -> None:
    answer = choose(
        parent, f"{path.name} is saved.", "Open It", "Show Folder", "Close", detail=f"It is in {path.parent}"
    )
    if answer != "Close":
        QDesktopServices.openUrl(QUrl.fromLocalFile(path if answer == "Open It" else path.parent))


class _Waiting(QDialog):
    def __init__(self, parent: QWidget, doing: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("HexJourney")
        self._share, self._cancelled = 0.0, False
        self._bar, self._cancel = QProgressBar(), button("Cancel", self.reject)
        self._bar.setAccessibleName("Progress")
        self._bar.setTextVisible(False)
        self._bar.setFixedHeight(10)
        self._bar.setMinimumWidth(320)
        self.setLayout(column(label(doing), self._bar, row(STRETCH, self._cancel), spacing=12, margin=18))

    def hear(self, share: float) -> None:
        """Called on the working thread."""
        if self._cancelled:
            raise _Cancelled
        self._share = share

    def wait_until(self, done: Callable[[], bool]) -> None:
        poll = QTimer(self, interval=_POLL_MS)
        poll.timeout.connect(
            lambda: self.accept() if done() else self._bar.setValue(round(self._share * 100))
        )
        poll.start()
        self.exec()
        poll.stop()

    def reject(self) -> None:
        """It closes only once the work has stopped."""
        self._cancelled = True
        self._cancel.setEnabled(False)
