"""Starts the application."""

import gc
import os
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from hexjourney import __version__
from hexjourney.bundled import bundled
from hexjourney.formats.opening import FIRST_MAP, open_bundled
from hexjourney.ui.ahead import prepare_ahead
from hexjourney.ui.mishaps import watch_for_mishaps
from hexjourney.ui.settings import Settings
from hexjourney.ui.theme import apply_theme
from hexjourney.ui.window import Window
from hexjourney.ui.worker import all_finish_within

_SETTLED_MS = 400  # by when the first view is on screen
_PARTING_SECONDS = 5.0
_STYLE_CACHE_KB = 2_048  # it holds only icons and the style's small pieces


def run_app(path: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    window = open_window(app, path)
    status = app.exec()
    if not all_finish_within(_PARTING_SECONDS):
        # Python would wait for ever on a thread that a silent disk holds. Nothing of the GM's depends on it.
        window.settings.flush()
        os._exit(status)
    del window
    return status


def open_window(app: QApplication, path: Path | None) -> Window:
    # The disk's thread needs the interpreter often and briefly, and by default waits 5 ms for it each time.
    sys.setswitchinterval(0.0005)
    app.setApplicationName("HexJourney")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("hexjourney")
    app.setWindowIcon(QIcon(str(bundled("resources", "app-icon.svg"))))
    QPixmapCache.setCacheLimit(_STYLE_CACHE_KB)
    settings = Settings()

    def dress() -> None:
        apply_theme(app, settings.get("appearance", "system"))

    dress()
    app.styleHints().colorSchemeChanged.connect(dress)
    window = Window(open_bundled(FIRST_MAP), settings)
    watch_for_mishaps(window)
    # A returning GM's own campaign is the first map that they see.
    window.canvas.set_veiled(True)
    window.show()
    QTimer.singleShot(0, partial(_start, window, path))
    # All that exists now lasts the whole run, and looking through it again would cost a frame each time.
    gc.freeze()
    gc.enable()
    return window


def _start(window: Window, path: Path | None) -> None:
    try:
        window.documents.startup(path)
    finally:
        window.canvas.set_veiled(False)
    QTimer.singleShot(_SETTLED_MS, window, partial(prepare_ahead, window))
