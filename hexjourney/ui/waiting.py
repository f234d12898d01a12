"""Long work off the window's thread, behind a progress bar that can be cancelled."""

from collections.abc import Callable
from concurrent.futures import CancelledError

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from hexjourney.errors import UserError
from hexjourney.ui.jobs import Job
from hexjourney.ui.widgets import STRETCH, button, column, label, row
from hexjourney.ui.worker import Worker
from hexjourney.work import Progress

_BEFORE_THE_DIALOG = 0.25  # seconds; for less, it would only flash
_PROGRESS_MS = 20


class Waiter(Worker):
    """It has a thread of its own, so the autosave is never kept waiting."""

    def read[Result](self, doing: str, task: Callable[[Progress], Result]) -> Result | None:
        """None if the GM cancels, which takes effect at once. Whatever the task raises is raised here."""
        try:
            return self.follow(doing, task)
        except CancelledError:
            return None

    def work_out[Result](self, doing: str, task: Callable[[], Result]) -> Result | None:
        """As `read`, for a task that cannot say how far it has got."""
        return self.read(doing, lambda _: task())

    def require[Result](self, doing: str, task: Callable[[], Result]) -> Result:
        """As `work_out`, for a dialog, which stays open on the UserError that cancelling raises."""
        if (result := self.work_out(doing, task)) is None:
            raise UserError("That was cancelled, and nothing has changed.")
        return result

    def write(self, doing: str, task: Callable[[Progress], None]) -> bool:
        """False if the GM cancels. The task must report 1 just before it does what cannot be taken back."""
        try:
            self.follow(doing, task)
        except CancelledError:
            return False
        return True

    def follow[Result](
        self, doing: str, task: Callable[[Progress], Result], grace: float = _BEFORE_THE_DIALOG
    ) -> Result:
        """Raises CancelledError if the GM cancels, which is offered after `grace` seconds."""
        dialog = self._dialog(doing)
        future = self.submit(lambda: task(dialog.hear))
        self._wait_for(future, doing, grace)
        if not dialog.show_until(future.done):
            self._abandon(future)
            raise CancelledError
        return future.result()

    def holds_within(self, doing: str, check: Callable[[], bool], seconds: float) -> bool:
        """False too if the check has not answered by then. The GM is asked nothing."""
        future = self.submit(check)
        self._wait_for(future, doing, seconds)
        if future.done():
            return future.result()
        self._abandon(future)
        return False

    def see_through(self, doing: str, job: Job) -> None:
        """Raises CancelledError if the GM will wait no longer, and the job then goes on by itself."""
        job.hurry()
        if job.running:
            self._wait_until(lambda: not job.running, doing, _BEFORE_THE_DIALOG)
            if not self._dialog(doing).show_until(lambda: not job.running):
                raise CancelledError

    def _dialog(self, doing: str) -> ProgressDialog:
        return ProgressDialog(QApplication.activeModalWidget() or self._window, doing)


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, doing: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("HexJourney")
        self._share, self._cancelled = 0.0, False
        self._bar, self._cancel = QProgressBar(), button("Cancel", self.reject)
        # Enter or Space, typed ahead for the window or the next dialog, must not stop the work.
        self._cancel.setAutoDefault(False)
        self.setFocus()
        self._bar.setAccessibleName("Progress")
        self._bar.setTextVisible(False)
        self._bar.setFixedHeight(10)
        self._bar.setMinimumWidth(320)
        self._bar.setRange(0, 0)
        self.setLayout(column(label(doing), self._bar, row(STRETCH, self._cancel), spacing=12, margin=18))

    def hear(self, share: float) -> None:
        """Called on the working thread."""
        self._share = share  # first, so that either this or `reject` sees what the other did
        if self._cancelled:
            raise CancelledError

    def show_until(self, done: Callable[[], bool]) -> bool:
        """False if it was left before that. Either way, it is then deleted."""
        poll = QTimer(self, interval=_PROGRESS_MS)
        poll.timeout.connect(lambda: self.accept() if done() else self._advance())
        poll.start()
        accepted = done() or self.exec()
        poll.stop()
        self.deleteLater()
        return bool(accepted)

    def reject(self) -> None:
        self._cancelled = True
        self._cancel.setEnabled(False)
        if self._share < 1:
            super().reject()

    def _advance(self) -> None:
        self._cancel.setEnabled(self._share < 1 and not self._cancelled)
        self._bar.setRange(0, 100 if self._share else 0)
        self._bar.setValue(round(100 * self._share))
