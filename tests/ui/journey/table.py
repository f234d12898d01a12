"""A window with a route planned, and the presses that play it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexjourney.campaign.story import Story
from hexjourney.formats.party_file import sample_party
from hexjourney.grid.hexes import Hex
from hexjourney.routing.route import Route
from hexjourney.rules.systems import SYSTEM_NAMES

SYSTEMS = list(SYSTEM_NAMES)
START, GOAL = Hex(1, 2), Hex(13, 2)


def planned(system="darksun", **more):
    return Story(system=system, route=Route.through(START, GOAL), **more).with_new_party(sample_party(system))


def set_out(window, *, animate=False, seed=1):
    if window.commands["journey.animate"].isChecked() != animate:
        window.commands["journey.animate"].trigger()
    window.playing.moves.random.seed(seed)
    window.session.set_out(window.planning.planner.settled().setup)
    window.panel.show_page("journey")
    window.canvas.setFocus()
    return window


def key(window, which, held=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.windowHandle(), which, held)
    QApplication.processEvents()


def space(window):
    key(window, Qt.Key.Key_Space)


def space_until(window, wanted):
    """Play on until a prompt is what is wanted, and return it."""
    for _ in range(200):
        prompt = window.playing.stage.prompt
        assert prompt is not None, "the journey ended first"
        if wanted(prompt):
            return prompt
        space(window)
    raise AssertionError("Space is not moving the journey on")


def from_menu(menu, *titles):
    """Open a menu and click through its entries."""
    menu.popup(menu.pos())
    for title in titles:
        action = next(each for each in menu.actions() if each.text().replace("&&", "&") == title)
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        menu = action.menu()


def menu_titled(window, title):
    journey = next(each for each in window.menuBar().actions() if each.text() == "&Journey").menu()
    return next(each for each in journey.actions() if each.text() == title).menu()
