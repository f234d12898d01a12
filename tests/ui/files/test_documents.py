import errno
import gc
import os

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from hexjourney.campaign.story import Campaign, Story
from hexjourney.formats.campaign_file import load, save
from hexjourney.formats.opening import bundled_maps
from hexjourney.formats.recovery import recover
from hexjourney.ui.files import autosave
from hexjourney.ui.files.autosave import recovery_folder
from hexjourney.world.edits import Paint
from tests.builders import plain_world
from tests.campaigns import full_campaign
from tests.soak.kills import MOST_SECONDS_LOST, kill_once
from tests.ui.driving import LEFT, NO_KEYS

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def quick(dialogs, monkeypatch):
    monkeypatch.setattr(autosave, "INTERVAL_MS", 10)
    monkeypatch.setattr(autosave, "RETRY_MS", 10)


@pytest.fixture
def opened(window, path):
    window.documents.open_path(path)
    return window


def paint(window, value=1):
    window.session.commit("Paint", [Paint("terrain", np.array([20]), value)], gesture="stroke")


def painted(campaign):
    return campaign.world.layers["terrain"][20]


def keys(window, key):
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    QTest.keyClick(window, key, CTRL)


def pick(window, title, index):
    [menu] = [menu for menu in window.findChildren(QMenu) if menu.title() == title]
    menu.popup(QPoint())
    action = menu.actions()[index]
    text = action.text()
    QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
    return text


def crash(window):
    """Leave things on disk as a kill would."""
    documents = window.documents
    while documents.autosave._timer.isActive():
        QTest.qWait(5)
    documents.autosave._recorder = documents.autosave._lock = documents._lock = None


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_saving_names_the_window_and_clears_the_modified_mark(window, choose_file, tmp_path):
    paint(window)
    assert window.windowHandle().title().replace("*", "") == "Test map – HexJourney"
    assert window.isWindowModified()
    choose_file(tmp_path / "First")
    keys(window, Qt.Key.Key_S)
    assert load(tmp_path / "First.hexjourney") == window.session.campaign
    assert (window.windowHandle().title(), window.isWindowModified()) == ("First – HexJourney", False)
    paint(window, 2)  # the same stroke
    assert window.isWindowModified()


def test_open_and_open_recent(window, path, choose_file):
    choose_file(path)
    keys(window, Qt.Key.Key_O)
    assert window.session.campaign == full_campaign()
    window.documents.start(Campaign(plain_world(), Story()), "New")
    assert (window.documents.path, window.documents.title) == (None, "New")
    assert pick(window, "Open Recent", 0) == "Salt && Sand"
    assert window.documents.path == path


def test_bundled_maps_open_as_copies(window):
    assert pick(window, "Open a Ready-Made Map", 0) == "Tablelands"
    window.documents.open_path(bundled_maps()["tablelands"])
    assert window.documents.path is None
    assert "Tyr" in [place.name for place in window.session.world.details.places]


@pytest.mark.parametrize(
    ("answer", "closes", "saves"), [("Save", 1, 1), ("Don’t Save", 1, 0), ("Cancel", 0, 0)]
)
def test_quitting_asks_about_unsaved_work(opened, path, dialogs, answer, closes, saves):
    paint(opened)
    dialogs.answers = [answer]
    keys(opened, Qt.Key.Key_Q)
    opened.documents.background.drain()
    assert (opened.isHidden(), painted(load(path)) == 1) == (closes, saves)
    assert any(recovery_folder().iterdir()) != closes
    assert gc.isenabled()


def test_a_new_map_waits_for_the_gm_s_word(opened, dialogs):
    paint(opened)
    dialogs.answers = ["Cancel"]
    assert not opened.documents.start(Campaign(plain_world(), Story()), "New")
    assert painted(opened.session) == 1


def test_half_typed_text_is_saved(opened, path):
    field = QLineEdit(opened)
    field.editingFinished.connect(lambda: opened.session.change("Type", calendar=field.text()))
    field.show()
    field.setFocus()
    QTest.keyClicks(field, "plain")
    QTest.keyClick(field, Qt.Key.Key_S, CTRL)
    assert load(path).story.calendar == "plain"
    assert field.hasFocus() and not opened.isWindowModified()


def test_the_window_stays_open_when_the_disk_is_full(opened, path, dialogs, monkeypatch):
    before = path.read_bytes()
    paint(opened)
    opened.documents.background.drain()
    monkeypatch.setattr(autosave.Autosave, "_tick", lambda _: None)
    opened.documents.autosave._timer.stop()
    monkeypatch.setattr(os, "fsync", full_disk)
    dialogs.answers = ["Save", "Try Again", "Cancel"]
    assert not opened.close()
    assert "could not be saved: the disk is full" in dialogs.said[-1]
    assert opened.isWindowModified() and path.read_bytes() == before


def test_a_renamed_folder_leads_to_save_as(opened, path, dialogs, choose_file):
    paint(opened)
    elsewhere = choose_file(path.parent.rename(path.parent.with_name("moved")) / "Again.hexjourney")
    dialogs.answers = ["Save As…"]
    keys(opened, Qt.Key.Key_S)
    assert "its folder has been moved" in dialogs.said[0]
    assert opened.documents.path == elsewhere and painted(load(elsewhere)) == 1


def test_a_change_from_outside_is_noticed_and_kept(opened, path, dialogs):
    os.utime(path, (1, 1))
    assert opened.documents.save()  # a new date alone is no change
    theirs = full_campaign(seed=9)
    save(theirs, path)
    dialogs.answers = ["Cancel"]
    assert not opened.documents.save()
    assert load(path) == theirs
    dialogs.answers = ["Replace"]
    assert opened.documents.save()
    assert load(path) == full_campaign()
    pick(opened, "Earlier Versions", 1)
    assert opened.session.campaign == theirs


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps links for administrators")
def test_a_link_that_now_leads_to_another_campaign_is_noticed(opened, path, dialogs):
    other = path.with_name("Other.hexjourney")
    save(Campaign(plain_world(), Story()), other)
    before = other.read_bytes()
    path.unlink()
    path.symlink_to(other)
    paint(opened)
    dialogs.answers = ["Cancel"]
    assert not opened.documents.save()
    assert other.read_bytes() == before


def test_a_second_window_gets_a_copy_and_cannot_save_over_the_file(
    opened, open_window, path, dialogs, choose_file
):
    second = open_window()
    second.documents.startup()
    assert second.documents.path is None
    dialogs.answers = ["Open a Copy", "Cancel"]
    second.documents.open_path(path)
    paint(second)
    choose_file(path)
    assert not second.documents.save()
    assert all("open in another HexJourney window" in text for text in dialogs.said)
    assert load(path) == full_campaign()
    opened.close()
    assert second.documents.save()


def test_an_earlier_version_changes_the_file_only_once_saved(opened, path):
    paint(opened)
    opened.documents.save()
    pick(opened, "Earlier Versions", 1)
    assert opened.session.campaign == full_campaign() and opened.isWindowModified()
    assert painted(load(path)) == 1
    opened.documents.save()
    assert load(path) == full_campaign()


def test_a_damaged_file_offers_the_latest_good_version(opened, open_window, path, dialogs):
    paint(opened)
    opened.documents.save()
    opened.close()
    path.write_bytes(path.read_bytes()[:900])
    dialogs.answers = ["Open That Version"]
    window = open_window()
    window.documents.startup()
    assert "is damaged" in dialogs.said[0]
    assert window.documents.save() and painted(load(path)) == 1


def test_a_file_that_cannot_be_opened_loses_nothing(opened, path, dialogs, tmp_path):
    paint(opened)
    (tmp_path / "junk.hexjourney").write_text("junk")
    dialogs.answers = ["Don’t Save", "OK"]
    opened.documents.open_path(tmp_path / "junk.hexjourney")
    assert "no earlier version" in dialogs.said[1]
    assert (opened.documents.path, painted(opened.session), opened.isWindowModified()) == (path, 1, True)


def test_a_returning_gm_gets_their_last_campaign_or_a_word_about_it(opened, open_window, path):
    opened.close()
    (second := open_window()).documents.startup()
    assert second.documents.path == path
    second.close()
    path.unlink()
    (third := open_window()).documents.startup()
    assert "no longer in" in third.statusBar().currentMessage()


@pytest.mark.parametrize(
    "text", [b"\0\xff[[[=" * 99, b'[General]\nrecent="[\\"a\\\\u0000\\",\\"/\\"]x"\nwindow=7']
)
def test_damaged_settings_do_not_stop_a_launch(open_window, home, text):
    (home / "settings").mkdir(parents=True)
    (home / "settings" / "settings.ini").write_bytes(text)
    (window := open_window()).documents.startup()
    assert window.isVisible() and window.documents.path is None


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # only newer Qt takes a QPointF here
def test_dropped_files_are_opened_or_handed_on(window, path, qtbot):
    foreign = []
    window.documents.foreign_opener = foreign.append
    for each in (path, path.with_name("other.tmx")):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(each)])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(window.rect().center(), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
            QApplication.sendEvent(window.windowHandle(), event)
            assert event.isAccepted()
        qtbot.waitUntil(lambda: window.documents.path == path)
    qtbot.waitUntil(lambda: foreign == [path.with_name("other.tmx")])


def test_a_file_sent_by_the_system_is_opened(window, path, qtbot):
    QApplication.sendEvent(window, QFileOpenEvent(QUrl.fromLocalFile(path)))
    qtbot.waitUntil(lambda: window.documents.path == path)


def test_a_roll_is_on_disk_before_the_window_can_be_drawn(window):
    window.documents.start(full_campaign(), "Game")
    window.session.play("Roll", lambda play: play.answer(play.prompt.automatic(lambda: 0.5)))
    [folder] = recovery_folder().iterdir()
    assert recover(folder).story == window.session.story != full_campaign().story


def test_work_is_offered_back_until_it_is_taken_and_saved(opened, open_window, path, dialogs):
    paint(opened)
    crash(opened)
    dialogs.answers = ["Not Now"]
    (second := open_window()).documents.startup()
    assert second.session.campaign == full_campaign()
    dialogs.answers = ["Recover"]
    second.commands["file.recover"].trigger()
    crash(second)
    dialogs.answers = ["Recover"]
    (third := open_window()).documents.startup(path)
    assert third.isWindowModified() and third.documents.save()
    assert painted(load(path)) == 1
    crash(third)
    open_window().documents.startup()
    assert len(dialogs.said) == 3


def test_discarding_asks_twice_and_a_living_window_s_work_is_not_offered(window, open_window, dialogs):
    paint(window)
    open_window().documents.startup()
    crash(window)
    dialogs.answers = ["Discard", "Keep It", "Discard", "Discard"]
    for _ in range(3):
        open_window().documents.startup()
    assert len(dialogs.said) == 4


def test_a_failing_autosave_is_told_once_and_catches_up(window, dialogs, monkeypatch, qtbot):
    attempts, dialogs.answers = [], ["OK"]
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: full_disk(attempts.append(1)))
        paint(window)
        qtbot.waitUntil(lambda: len(attempts) > 3 and bool(dialogs.said))
    assert "the disk is full" in dialogs.said[0]
    [folder] = recovery_folder().iterdir()
    qtbot.waitUntil((folder / "manifest.json").exists)
    assert recover(folder) == window.session.campaign


@pytest.mark.parametrize("seed", [0, 2])
def test_a_real_kill_loses_no_roll_and_little_painting(tmp_path, dialogs, seed):
    dialogs.look = lambda: None  # the run answers for itself
    assert kill_once(tmp_path, seed)[1] <= MOST_SECONDS_LOST
