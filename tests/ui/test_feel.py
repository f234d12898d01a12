"""What holds for the whole window: tooltips, shortcuts, names for a screen reader, and a small screen."""

from collections import defaultdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QMenu, QWidget

from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.ui.panels.side_panel import PAGES
from hexjourney.ui.widgets import Fold
from tests.campaigns import full_campaign

# 1366×768, less a title bar and a task bar.
ROOM = (1366, 768 - 32 - 48)


@pytest.fixture(params=["new", *SYSTEM_NAMES])
def any_window(request, open_window):
    """A new campaign, or one that is part of the way through a journey."""
    if request.param == "new":
        return open_window()
    campaign = full_campaign(request.param)
    return open_window(campaign.world, campaign.story)


def menu_entries(window):
    menus = window.menuBar().findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    menus = window.menuBar().findChildren(QMenu)  # some have just gained submenus
    headings = [menu.menuAction() for menu in menus]
    return [each for menu in menus for each in menu.actions() if each.text() and each not in headings]


def views(window):
    """Shows each page with each tool, and every fold open."""
    for page in PAGES:
        window.panel.show_page(page)
        while closed := [fold for fold in window.findChildren(Fold) if not fold.heading.isChecked()]:
            closed[0].heading.setChecked(True)
        for tool in window.strip.tools:
            window.strip.choose(tool)
            QApplication.processEvents()
            yield page, tool


def is_nameless(widget):
    if not widget.isVisible() or widget.focusPolicy() == Qt.FocusPolicy.NoFocus or widget.focusProxy():
        return False
    if isinstance(widget.parentWidget(), QAbstractSpinBox | QComboBox):
        return False
    return not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))


def test_every_menu_entry_has_a_tooltip(any_window):
    entries = menu_entries(any_window)
    # Qt gives an entry's own text when it has no tooltip. Ours are all marked up, by `tip_text`.
    bare = [each.text() for each in entries if not each.toolTip().startswith("<span")]
    placeholders = [
        each.text() for each in entries if not each.isEnabled() and each.parent() is not any_window
    ]
    assert len(entries) > 100
    assert set(bare) - set(placeholders) == set()


def test_no_two_things_share_a_shortcut(any_window):
    users = defaultdict(list)
    for page in PAGES:
        any_window.panel.show_page(page)
        users.clear()
        for entry in menu_entries(any_window):
            for keys in entry.shortcuts():
                users[keys.toString()].append(entry.text())
        for shortcut in any_window.findChildren(QShortcut):
            users[shortcut.key().toString()].append(type(shortcut.parent()).__name__)
        for heading in any_window.menuBar().actions():
            users[QKeySequence.mnemonic(heading.text()).toString()].append(heading.text())
        assert users["Ctrl+S"] == ["Save"]
        assert {keys: names for keys, names in users.items() if len(names) > 1} == {}


def test_every_control_has_a_name_and_the_window_fits_a_small_screen(any_window):
    nameless, too_large = {}, {}
    for view in views(any_window):
        for widget in filter(is_nameless, any_window.findChildren(QWidget)):
            nameless.setdefault(f"{type(widget).__name__} in {type(widget.parentWidget()).__name__}", view)
        least = any_window.minimumSizeHint().expandedTo(any_window.minimumSize())
        if least.width() > ROOM[0] or least.height() > ROOM[1]:
            too_large[view] = least.toTuple()
    assert (nameless, too_large) == ({}, {})
