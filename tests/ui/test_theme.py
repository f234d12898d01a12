import ctypes
import platform

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea, QToolTip

from hexjourney.ui.jobs import Job
from hexjourney.ui.panels.side_panel import PAGES
from hexjourney.ui.theme import DARK, LIGHT, colours, sweep_styles
from tests.campaigns import full_campaign
from tests.render.map.pictures import as_array


def pictures(window, qtbot):
    seen, party = {}, window.panel.page("party")
    qtbot.waitUntil(lambda: not party._preparing.isActive())
    for page in PAGES:
        window.panel.show_page(page)
        window.canvas.setFocus()
        window.canvas.sharpen()
        window.statusBar().clearMessage()
        qtbot.waitUntil(lambda: not window.planning.adviser.working)
        qtbot.wait(30)
        seen[page] = window.grab().toImage()
    for menu in window.menuBar().findChildren(QMenu):
        seen[menu.title()] = menu.grab().toImage()
    QToolTip.showText(window.pos(), "A tip", window)
    [tip] = [top for top in QApplication.topLevelWidgets() if top.inherits("QTipLabel") and top.isVisible()]
    seen["tip"] = tip.grab().toImage()
    tip.close()
    return seen


def alike(one, other):
    return np.abs(as_array(one).astype(int) - as_array(other)).max() <= 32  # the map's antialiasing


def change_to(name, window, qtbot, qapp):
    window.commands[f"appearance.{name}"].trigger()
    qtbot.waitUntil(lambda: not qapp.findChild(Job).running)


@pytest.mark.parametrize(("first", "second", "wanted"), [("light", "dark", DARK), ("dark", "light", LIGHT)])
def test_a_changed_window_looks_like_one_that_opened_so(open_window, qtbot, qapp, first, second, wanted):
    campaign = full_campaign()
    changed = open_window(campaign.world, campaign.story, first)
    before = pictures(changed, qtbot)
    change_to(second, changed, qtbot, qapp)
    after = pictures(changed, qtbot)
    fresh = pictures(open_window(campaign.world, campaign.story, second), qtbot)
    assert colours() is wanted
    assert [name for name in fresh if alike(before[name], fresh[name])] == []
    assert [name for name in fresh if not alike(after[name], fresh[name])] == []


class Heap(ctypes.Structure):
    _fields_ = (("before", ctypes.c_size_t * 7), ("in_use", ctypes.c_size_t), ("after", ctypes.c_size_t * 2))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="asks glibc about its heap")
def test_a_sweep_frees_the_styles_of_lists_that_have_gone_and_changes_no_pixel(window, qapp):
    heap = ctypes.CFUNCTYPE(Heap)(("mallinfo2", ctypes.CDLL(None)))
    areas = [QScrollArea(window) for _ in range(300)]
    for area in areas:
        area.show()
        area.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    picture, before = window.panel.grab().toImage(), heap().in_use
    sweep_styles(qapp)
    assert before - heap().in_use > 1_000 * len(areas)
    assert window.panel.grab().toImage() == picture
