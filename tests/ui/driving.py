"""Real mouse and key events, aimed as a GM would aim them."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from hexjourney.ui.waiting import ProgressDialog
from hexjourney.ui.worker import waiting

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def pixel(window, at):
    window.canvas.bring_into_view([at])
    return window.canvas.view.centre(at).toPoint()


def hover_hex(window, at):
    QTest.mouseMove(window.canvas.viewport(), pixel(window, at))


def click_hex(window, at, keys=NO_KEYS):
    hover_hex(window, at)
    QTest.mouseClick(window.canvas.viewport(), LEFT, keys, pixel(window, at))


def drag_over(window, hexes, keys=NO_KEYS):
    window.canvas.bring_into_view(hexes)
    viewport, points = window.canvas.viewport(), [pixel(window, at) for at in hexes]
    QTest.mouseMove(viewport, points[0])
    QTest.mousePress(viewport, LEFT, keys, points[0])
    for point in points[1:]:
        QTest.mouseMove(viewport, point)
    QTest.mouseRelease(viewport, LEFT, keys, points[-1])


def named(parent, name, kind=QWidget):
    """The visible control with this accessible name or text."""
    QApplication.processEvents()
    for widget in parent.findChildren(kind):
        text = widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else None
        if widget.isVisible() and name in (widget.accessibleName(), text):
            return widget
    raise AssertionError(f"nothing called {name!r} is showing")


def press(parent, name):
    QTest.mouseClick(named(parent, name, QAbstractButton), LEFT)


def type_into(widget, text, finish=Qt.Key.Key_Tab):
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(widget, text)
    QTest.keyClick(widget, finish)


def choose_item(combo, text):
    """Pick from a drop-down list by keyboard."""
    wanted = combo.findText(text)
    assert wanted >= 0, f"{text!r} is not on offer"
    for _ in range(abs(wanted - combo.currentIndex())):
        QTest.keyClick(combo, Qt.Key.Key_Down if wanted > combo.currentIndex() else Qt.Key.Key_Up)


def when_asked(reply, *, progress=False):
    """Call `reply(dialog)` on the next modal dialog. Arrange it before the action that opens one.

    Whether a progress bar shows depends on the machine's speed, so one counts only if it is asked for.
    """

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or waiting() or isinstance(dialog, ProgressDialog) != progress:
            QTimer.singleShot(5, look)
            return
        try:
            reply(dialog)
        except BaseException:
            dialog.reject()
            raise

    QTimer.singleShot(0, look)


def shown_text(parent):
    """The words of every visible label."""
    QApplication.processEvents()
    return "\n".join(label.text() for label in parent.findChildren(QLabel) if label.isVisible())
