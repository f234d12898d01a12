"""Previews, painted off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from hexjourney.ui.worker import POLL_MS, Worker


class Sketcher(QObject):
    """One picture at a time: asking for another drops the last, if it has not come."""

    ready = Signal(QImage)

    def __init__(self, widget: QWidget, worker: Worker) -> None:
        super().__init__(widget)
        self._widget, self._worker = widget, worker
        self._coming: Future[QImage] | None = None
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._hand_over)

    @property
    def busy(self) -> bool:
        return self._coming is not None

    def start(self, paint: Callable[[], QImage]) -> None:
        """`paint` must touch no widget."""
        self.cancel()
        self._coming = self._worker.submit(paint)
        self._poll.start()

    def cancel(self) -> None:
        if self._coming:
            self._coming.cancel()
        self._coming = None
        self._poll.stop()

    def _hand_over(self) -> None:
        # Once its dialog has closed, the map may have changed under the painting, and spoilt it.
        if (coming := self._coming) and coming.done() and self._widget.isVisible():
            self.cancel()
            self.ready.emit(coming.result())
