"""Painting without a window."""

import sys
from functools import cache

from PySide6.QtGui import QGuiApplication


def ensure_application() -> None:
    """Fonts need an application. If there is none, start one that needs no display."""
    if QGuiApplication.instance() is None:
        _offscreen()


@cache
def _offscreen() -> QGuiApplication:
    # On Windows, Qt's offscreen platform sees none of the system's fonts, and the usual one always works.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    return QGuiApplication(["hexjourney", "-platform", platform])
