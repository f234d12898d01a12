"""What is on screen, against the same view painted afresh."""

import numpy as np
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from tests.render.map.pictures import as_array


def assert_the_screen_is_true(window, qtbot):
    canvas = window.canvas
    QApplication.processEvents()
    qtbot.waitUntil(lambda: canvas.sharp and not window.view_menu.minimap._redrawing.isActive())
    QApplication.processEvents()
    part = QRect(canvas.mapTo(window, QPoint()), canvas.size())
    shown = as_array(window.screen().grabWindow(window.winId()).copy(part).toImage()).astype(int)
    assert np.abs(shown - as_array(canvas.grab().toImage())).max() <= 12  # antialiasing
