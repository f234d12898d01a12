import faulthandler
import sys
import threading
import weakref

import pytest
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QDesktopServices

from hexjourney.errors import UserError
from hexjourney.formats.recovery import recover
from hexjourney.ui.files.autosave import recovery_folder
from hexjourney.ui.mishaps import log_path, watch_for_mishaps

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture(autouse=True)
def watched(window, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.setattr(faulthandler, "enable", lambda _: None)
    mishaps = watch_for_mishaps(window)
    yield
    mishaps.log.close()


def go_wrong(error):
    def fail():
        raise error

    QTimer.singleShot(0, fail)


def test_many_errors_make_one_calm_dialog_and_the_work_is_kept(window, dialogs, qtbot, monkeypatch):
    window.session.world.layers["terrain"][3] = 1  # as by an edit that broke half-way
    dialogs.answers = ["Carry On"]
    for number in range(50):
        go_wrong(KeyError(f"inner {number}"))
    qtbot.waitUntil(lambda: bool(dialogs.said))
    go_wrong(ValueError("another"))
    qtbot.waitUntil(
        lambda: "another" in log_path().read_text() and "again" in window.statusBar().currentMessage()
    )
    assert "has been kept" in dialogs.said[0] and "KeyError" not in dialogs.said[0]
    assert recover(next(recovery_folder().iterdir())) == window.session.campaign
    assert log_path().read_text().count("KeyError: 'inner") == 3

    shown = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: shown.append(url.fileName()) or True)
    window.commands["help.log"].trigger()
    assert shown == [log_path().name]


def test_a_user_error_that_escapes_is_a_plain_message(dialogs, qtbot):
    dialogs.answers = ["OK"]
    go_wrong(UserError("Choose <b>two</b> places."))
    qtbot.waitUntil(lambda: dialogs.said == ["Choose <b>two</b> places."])
    assert log_path().read_text() == ""


def test_an_error_in_another_thread_is_caught_too(dialogs, qtbot):
    dialogs.answers = ["Carry On"]
    threading.Thread(target=lambda: 1 / 0).start()
    qtbot.waitUntil(lambda: bool(dialogs.said))
    assert "ZeroDivisionError" in log_path().read_text()


def test_an_error_in_one_widget_does_not_destroy_a_method_of_the_next(qapp):
    class Faulty(QObject):
        def customEvent(self, event):
            raise ZeroDivisionError

    class Sound(QObject):
        def customEvent(self, event):
            pass

    method, hearers = weakref.ref(Sound.customEvent), (Faulty(), Sound())
    for hearer in hearers:
        qapp.postEvent(hearer, QEvent(QEvent.Type.User))
    with pytest.raises(ZeroDivisionError):
        qapp.sendPostedEvents(None, QEvent.Type.User)
    assert method() is not None
