"""More of a GM's moves, for the editor."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget

from tests.ui.driving import LEFT, NO_KEYS, named, pixel, press, type_into, when_asked

SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier


def keys(window, *sequences):
    # With no window manager, nothing hands the keys back once a dialog has closed.
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    for sequence in sequences:
        QTest.keySequence(window.canvas, QKeySequence(sequence))


def click_item(parent, list_name, text):
    items = named(parent, list_name, QListWidget)
    [item] = items.findItems(text, Qt.MatchFlag.MatchExactly)
    items.scrollToItem(item)
    QTest.mouseClick(items.viewport(), LEFT, NO_KEYS, items.visualItemRect(item).center())


def fill_in(last_button, **fields):
    """Type into the next dialog's fields, by accessible name, and press a button."""

    def reply(dialog):
        for name, text in fields.items():
            type_into(field(dialog, name.replace("_", " ")), text)
        press(dialog, last_button)

    when_asked(reply)


def press_for(dialog, name, reply):
    """Press a dialog's button that opens another dialog, and answer that one."""
    button = named(dialog, name)
    when_asked(reply)
    QTest.mouseClick(button, LEFT)


def field(dialog, name):
    QApplication.processEvents()
    [found] = [w for w in dialog.findChildren(object) if getattr(w, "accessibleName", str)() == name]
    return found


def right_click(window, at, *path):
    """Choose an entry of a hex's menu, through any submenus."""
    QTest.mouseClick(window.canvas.viewport(), Qt.MouseButton.RightButton, NO_KEYS, pixel(window, at))
    for text in path:
        menu = QApplication.activePopupWidget()
        [action] = [each for each in menu.actions() if each.text() == text]
        menu.setActiveAction(action)
        QTest.keyClick(menu, Qt.Key.Key_Return)


def selected(window):
    return set(window.session.world.grid.hexes(window.editor.selection.cells))
