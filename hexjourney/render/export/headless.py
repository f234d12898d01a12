"""Painting without a window."""

from functools import cache

from PySide6.QtGui import QGuiApplication


def ensure_application() -> None:
    """Fonts need an application. If there is none, start one that needs no display."""
    if QGuiApplication.instance() is None:
        _offscreen()


@cache
def _offscreen() -> QGuiApplication:
    return QGuiApplication(["hexjourney", "-platform", "offscreen"])
