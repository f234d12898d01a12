"""One thread for the disk, so that the window never waits on it."""

from collections.abc import Callable
from concurrent.futures import wait

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from hexjourney.ui.worker import POLL_MS, UNNOTICED_SECONDS, Worker
from hexjourney.work import Result


class Background(Worker):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.waiting = False

    def patiently(self, doing: str, task: Callable[[], Result]) -> Result:
        """Run a task to its end. Meanwhile the window is drawn and says `doing`, and input waits its turn."""
        future = self.submit(task)
        if wait([future], UNNOTICED_SECONDS).not_done:
            loop, poll = QEventLoop(), QTimer(interval=POLL_MS)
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
