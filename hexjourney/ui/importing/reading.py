"""Reading a map off the window's thread, with progress and a way out."""

from concurrent.futures import CancelledError, wait
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from hexjourney.formats.importers import Imported, import_map
from hexjourney.ui.files.background import Background
from hexjourney.ui.widgets import STRETCH, button, column, label, row

_UNNOTICED_SECONDS = 0.04
_POLL_MS = 20


class _Watch:
    """All that the two threads share."""

    share = 0.0
    cancelled = False

    def hear(self, share: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.share = share


def read_patiently(parent: QWidget, background: Background, path: Path) -> Imported | None:
    """None if the GM cancels. Raises UserError."""
    watch = _Watch()
    future = background.submit(lambda: import_map(path, watch.hear))
    if wait([future], _UNNOTICED_SECONDS).not_done:
        dialog, bar = QDialog(parent), QProgressBar()
        dialog.setWindowTitle("Reading the Map")
        dialog.setMinimumWidth(360)
        bar.setAccessibleName("Progress")
        bar.setTextVisible(False)
        cancel = row(STRETCH, button("Cancel", dialog.reject))
        dialog.setLayout(column(label(f"Reading {path.name}…"), bar, cancel, spacing=10, margin=16))
        poll = QTimer(dialog, interval=_POLL_MS)
        poll.timeout.connect(
            lambda: dialog.accept() if future.done() else bar.setValue(int(100 * watch.share))
        )
        poll.start()
        watch.cancelled = not dialog.exec()
        poll.stop()
        dialog.deleteLater()
    return None if watch.cancelled else future.result()
