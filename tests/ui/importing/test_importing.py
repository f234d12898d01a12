import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit

from hexjourney.formats.importers import import_map
from tests.formats.importers.made import TEXT_MAP, tmx
from tests.ui.driving import choose_item, named, press, type_into, when_asked


@pytest.fixture
def text_map(tmp_path):
    (tmp_path / "March.txt").write_text(TEXT_MAP, encoding="utf-8")
    return tmp_path / "March.txt"


def test_the_gm_changes_the_guesses(window, choose_file, text_map):
    def reply(dialog):
        assert "never fetched" in named(dialog, "Left out", QLabel).text()
        choose_item(named(dialog, "Terrain set", QComboBox), "Temperate")
        assert named(dialog, "water becomes").currentText() == "Lake or shallows (Easy)"
        choose_item(named(dialog, "glassfield becomes"), "Blight (Daunting)")
        assert "blight" in {terrain.id for terrain in dialog.preview.world.terrain_counts()}
        type_into(named(dialog, "Miles a hex", QLineEdit), "0")
        press(dialog, "Import")
        assert dialog.isVisible()
        type_into(named(dialog, "Miles a hex", QLineEdit), "12")
        press(dialog, "Import")

    choose_file(text_map)
    when_asked(reply)
    QTest.keyClick(window, Qt.Key.Key_I, Qt.KeyboardModifier.ControlModifier)
    world = window.session.world
    assert (world.terrain_at(world.grid.hex_at_offset(2, 1)).id, world.details.miles_per_hex) == (
        "blight",
        12,
    )
    assert window.session.story.party.members
    assert window.documents.path is None and window.documents.modified


def test_cancelling_or_a_refusal_leaves_the_open_map(window, text_map):
    before, said = window.session.world, []
    when_asked(lambda dialog: press(dialog, "Cancel"))
    window.documents.open_path(text_map)
    text_map.write_bytes(tmx(orientation="orthogonal"))
    when_asked(lambda box: (said.append(box.text()), press(box, "OK")))
    window.documents.open_path(text_map)
    assert "square grid" in said[0]
    assert window.session.world is before


def test_a_long_read_can_be_cancelled(window, text_map, monkeypatch):
    before, cancelled, finished = window.session.world, threading.Event(), []

    def slow(path, progress):
        cancelled.wait(30)
        finished.append(import_map(path, progress))

    monkeypatch.setattr("hexjourney.ui.importing.menu.import_map", slow)
    when_asked(lambda dialog: press(dialog, "Cancel"), progress=True)
    window.documents.open_path(text_map)
    cancelled.set()
    window.waiter.drain()
    assert window.session.world is before and not finished
