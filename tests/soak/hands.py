"""Input as the window system delivers it, so that hit-testing, menus, shortcuts and dialogs all have a say.

Any event may open a dialog and not return until it closes. So a gesture is a generator of steps, and whoever
runs it can go on to something else meanwhile.
"""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea
from shiboken6 import isValid

from tests.ui.driving import LEFT, NO_KEYS

KEY, HELD = Qt.Key, Qt.KeyboardModifier


def mouse(send, widget, point, button=LEFT, keys=NO_KEYS):
    """One step; `send` is such as QTest.mousePress. The place is fixed now, as the widget may go."""
    top = widget.window()
    handle, at = top.windowHandle(), widget.mapTo(top, point)
    arguments = (at,) if send is QTest.mouseMove else (button, keys, at)
    return lambda: send(handle, *arguments) if isValid(handle) else None


def click(widget, point, button=LEFT, keys=NO_KEYS):
    yield from [
        mouse(send, widget, point, button, keys)
        for send in (QTest.mouseMove, QTest.mousePress, QTest.mouseRelease)
    ]


def wheel(widget, point, turn, keys):
    top = widget.window()
    yield partial(QTest.wheelEvent, top.windowHandle(), widget.mapTo(top, point), turn, QPoint(), keys)


def key(code, keys=NO_KEYS):
    if top := QApplication.activePopupWidget() or QApplication.activeWindow():
        yield partial(QTest.keyClick, top.windowHandle(), code, keys)


def shortcut(action):
    chord = action.shortcut()[0]
    yield from key(chord.key(), chord.keyboardModifiers())


def write(text):
    """QTest can type only ASCII."""
    for letters in text if len(text) < 6 else (text[0], text[1:]):
        if field := QApplication.focusWidget():
            event = QKeyEvent(QEvent.Type.KeyPress, KEY.Key_unknown, NO_KEYS, letters)
            yield partial(QApplication.sendEvent, field, event)


def pick_from_menus(bar, action):
    # The one with no title is the bar's own, for what does not fit.
    menu = next((m for m in action.associatedObjects() if isinstance(m, QMenu) and m.title()), None)
    if menu:
        yield from pick_from_menus(bar, menu.menuAction())
    holder = menu or bar
    if isValid(action) and holder.isVisible():
        yield from click(holder, holder.actionGeometry(action).center())


def scroll_to(widget):
    parent = widget
    while parent := parent.parentWidget():
        if isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(widget)


def within(parent, kind):
    """findChildren would tie all that it finds to `parent` for good, and that would look like a leak."""
    found, waiting = [], [parent]
    while waiting:
        children = waiting.pop().children()
        found += [child for child in children if isinstance(child, kind)]
        waiting += children
    return found
