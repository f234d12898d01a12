"""Previews, painted off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from hexjourney.ui.worker import OPENING_MS, POLL_MS, Worker


class Sketcher(QObject):
    """One picture at a time: asking for another drops the last, if it has not come."""

    ready = Signal(QImage)

    def __init__(self, widget: QWidget, worker: Worker) -> None:
        super().__init__(widget)
        self._widget, self._worker = widget, worker
        self._coming: Future[QImage] | None = None
        self._wanted: Callable[[], QImage] | None = None
        self._poll = QTimer(self)
        self._poll.timeout.connect(self._hand_over)

    @property
    def busy(self) -> bool:
        return self._poll.isActive()

    def start(self, paint: Callable[[], QImage]) -> None:
        """`paint` must touch no widget."""
        self.cancel()
        self._wanted = paint
        # Its thread would slow whatever the window is doing now, such as opening the dialog.
        self._poll.start(0 if self._widget.isVisible() else OPENING_MS)

    def cancel(self) -> None:
        if self._coming:
            self._coming.cancel()
        self._coming = self._wanted = None
        self._poll.stop()

    def _hand_over(self) -> None:
        if paint := self._wanted:
            self._coming, self._wanted = self._worker.submit(paint), None
            self._poll.start(POLL_MS)
        # Once its dialog has closed, the map may have changed under the painting, and spoilt it.
        elif (coming := self._coming) and coming.done() and self._widget.isVisible():
            self.cancel()
            self.ready.emit(coming.result())
