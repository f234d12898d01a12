"""A disk that does not answer holds up neither the GM nor the safety copy."""

import gc
import os
import subprocess
import sys
import threading
import weakref
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from hexjourney.formats import atomic
from hexjourney.formats.campaign_file import load
from hexjourney.formats.recovery import recover
from hexjourney.ui import worker
from hexjourney.ui.files import disk, documents
from hexjourney.ui.files.autosave import recovery_folder
from hexjourney.ui.settings import Settings
from hexjourney.world.edits import Paint
from tests.campaigns import full_campaign
from tests.ui.driving import press, when_asked

STEPS = {"reach": (documents, "key_of"), "read": (disk, "fingerprint"), "flush": (atomic, "_flush")}


@pytest.fixture
def hang(monkeypatch, dialogs):
    """Once called, the next such step on the disk hangs. It returns what ends that."""
    freed, threads = threading.Event(), []

    def free(join=True):
        assert threads[0].is_alive()
        freed.set()
        threads[0].join(30 * join)

    def begin(step="read"):
        module, name = STEPS[step]
        usual = getattr(module, name)

        def hanging(path, *more):
            if not threads and "games" in path.parts:
                threads.append(threading.current_thread())
                freed.wait(30)
            return usual(path, *more)

        monkeypatch.setattr(module, name, hanging)
        monkeypatch.setattr(documents, "OPENING_GRACE", 0.05)
        monkeypatch.setattr(documents, "SAVING_GRACE", 0.05)
        return free

    yield begin
    freed.set()


def cancel_when_offered():
    when_asked(lambda dialog: press(dialog, "Cancel"), progress=True)


def paint(window):
    window.session.commit("Paint", [Paint("terrain", np.array([20]), 1)])


@pytest.mark.parametrize("way", ["open_path", "startup"])
@pytest.mark.parametrize("step", ["reach", "read"])
def test_a_cancelled_opening_keeps_the_campaign_and_frees_the_file(window, path, hang, way, step):
    world, free = window.session.world, hang(step)
    cancel_when_offered()
    getattr(window.documents, way)(path)
    free()
    assert (window.session.world is world, window.documents.path) == (True, None)
    window.documents.open_path(path)
    assert window.documents.path == path


@pytest.mark.parametrize("step", STEPS)
def test_a_cancelled_save_never_lands_and_the_window_stays(window, path, hang, dialogs, step):
    window.documents.open_path(path)
    paint(window)
    before, free = path.read_bytes(), hang(step)
    dialogs.answers = ["Save"]
    cancel_when_offered()
    assert not window.close()
    free()
    assert [each.read_bytes() for each in path.parent.iterdir()] == [before]
    assert window.documents.modified
    assert "was not saved" in window.statusBar().currentMessage()
    assert window.documents.save()
    assert load(path).world.layers["terrain"][20] == 1


def test_keys_meant_for_the_window_do_not_cancel_a_save(window, path, hang):
    def type_on(dialog):
        QTest.qWaitForWindowActive(dialog)
        for key in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            QTest.keyClick(dialog.windowHandle(), key)
        free(join=False)

    window.documents.open_path(path)
    paint(window)
    free = hang()
    when_asked(type_on, progress=True)
    assert window.documents.save()


def test_the_safety_copy_goes_on_while_a_save_hangs(window, path, hang, qtbot):
    def kept():
        return not window.documents.autosave._timer.isActive()

    def cancel_once_kept(dialog):
        if kept():
            press(dialog, "Cancel")
        else:
            QTimer.singleShot(20, lambda: cancel_once_kept(dialog))

    window.documents.open_path(path)
    qtbot.waitUntil(kept)
    paint(window)
    free = hang()
    when_asked(cancel_once_kept, progress=True)
    assert not window.documents.save()
    [folder] = [each for each in recovery_folder().iterdir() if each.is_dir()]
    assert recover(folder).world.layers["terrain"][20] == 1 != full_campaign().world.layers["terrain"][20]
    free()


def test_a_file_dialog_starts_elsewhere_while_the_last_folder_is_silent(window, path, monkeypatch):
    def silent(folder, usual=os.path.isdir):
        return (folder != str(path.parent) or freed.wait(30)) and usual(folder)

    def start_of_a_dialog():
        QTest.keyClick(window, Qt.Key.Key_O, Qt.KeyboardModifier.ControlModifier)
        return Path(starts.pop())

    freed, starts = threading.Event(), []
    window.settings.set("folder", str(path.parent))
    monkeypatch.setattr(os.path, "isdir", silent)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *asked: (starts.append(asked[2]), ""))
    meanwhile = start_of_a_dialog()
    freed.set()
    assert meanwhile.is_dir()
    assert meanwhile != start_of_a_dialog() == path.parent


def test_garbage_is_still_collected_while_a_cancelled_opening_hangs(window, path, hang, qtbot, monkeypatch):
    class Loop:
        def __init__(self):
            self.itself = self

    monkeypatch.setattr(worker, "HUNG_SECONDS", 0)
    free = hang()
    cancel_when_offered()
    window.documents.open_path(path)
    first, *_ = [weakref.ref(Loop()) for _ in range(60_000)]
    qtbot.waitUntil(lambda: first() is None)
    assert not gc.isenabled()  # or the hung thread might do it, on waking
    free()


def test_the_program_ends_with_its_window_though_a_disk_never_answers():
    program = """
import threading
from hexjourney.ui import app

def hang_and_close(window, path):
    app.QApplication.instance().aboutToQuit.connect(lambda: window.settings.set("folder", "chosen last"))
    window.waiter.holds_within("Waiting…", threading.Event().wait, 0)
    window.close()

app._start, app._PARTING_SECONDS = hang_and_close, 0
app.run_app(None)
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
    assert Settings().get("folder", "") == "chosen last"
