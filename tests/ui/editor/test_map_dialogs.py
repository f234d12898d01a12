import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from hexjourney.grid.layout import Grid
from hexjourney.world.terrain import terrain_set
from tests.maps import ORIGIN, around, hexes_of
from tests.ui.driving import choose_item, click_hex, named, press, type_into, when_asked
from tests.ui.editor.hands import click_item, field, fill_in, keys, press_for


def new_map(window, start, *, keep=False, **typed):
    def reply(dialog):
        choose_item(field(dialog, "Terrain set"), "Temperate")
        choose_item(field(dialog, "Hexes"), "Flat, first column pushed down")
        choose_item(field(dialog, "Start with"), start)
        for name, text in {
            "Name": "Downs",
            "Columns": "12",
            "Rows": "9",
            "Miles a hex": "6",
            **typed,
        }.items():
            type_into(field(dialog, name), text)
        if keep:
            QTest.keyClick(named(dialog, "Keep my parties and house rules"), Qt.Key.Key_Space)
        press(dialog, "Create")

    when_asked(reply)
    keys(window, "Ctrl+N")
    return window.session.world


def test_a_new_temperate_map_has_plain_days_and_rules_to_suit(window):
    world, story = new_map(window, "One terrain"), window.session.story
    assert world.grid == Grid(12, 9, "flat", "even")
    assert (world.details.name, world.details.miles_per_hex) == ("Downs", 6)
    assert len(hexes_of(world, "grassland")) == 12 * 9
    assert (story.calendar, story.system, bool(story.party.members)) == ("plain", "journeying", True)


def test_a_seed_gives_the_same_map_again(window):
    first, again, other = (new_map(window, "Generated terrain", Seed=seed) for seed in ("7", "7", "8"))
    assert first is not again
    assert first == again != other


def test_parties_and_house_rules_come_along_if_asked(window):
    party, rules = replace(window.session.story.party, name="Ours", hex=ORIGIN), {"darksun": {"any": 1}}
    window.session.change("Set Up", parties=(party,), house_rules=rules)
    window.session.undo_stack.setClean()
    assert not new_map(window, "A blank sheet", keep=True).layers["terrain"].any()
    assert (window.session.story.party, window.session.story.house_rules) == (replace(party, hex=None), rules)


def test_a_map_past_the_limit_is_refused_in_the_dialog(window, world):
    said = []

    def reply(dialog):
        type_into(field(dialog, "Columns"), "5000")
        type_into(field(dialog, "Rows"), "5000")
        press(dialog, "Create")
        said.append(dialog.error.text())
        press(dialog, "Cancel")

    when_asked(reply)
    keys(window, "Ctrl+N")
    assert "too large" in said[0]
    assert window.session.world is world


def test_a_crop_warns_and_is_undone(window, world, qtbot):
    before = world.copy()

    def reply(dialog):
        type_into(field(dialog, "Left"), "-10")
        type_into(field(dialog, "Top"), "3")
        qtbot.waitUntil(lambda: "Ürik 砂" in field(dialog, "What a crop removes").text())
        press(dialog, "OK")

    when_asked(reply)
    window.commands["map.resize"].trigger()
    assert (world.grid.columns, world.grid.rows, world.details.places) == (6, 18, ())
    keys(window, "Ctrl+Z")
    assert world == before


def test_settings_rename_rescale_and_renumber(window, world):
    fill_in("OK", Name="Fens", Miles_a_hex="2.5", First_column="0", First_row="10", Digits="3")
    window.commands["map.settings"].trigger()
    assert (world.details.name, world.details.miles_per_hex) == ("Fens", 2.5)
    assert world.number(world.grid.hex_of(0)) == "000.010"


def edit_terrains(window, reply):
    when_asked(lambda dialog: (reply(dialog), press(dialog, "OK")))
    window.commands["map.terrains"].trigger()


def test_a_new_terrain_with_its_own_picture_is_ready_to_paint(window, world, choose_file, tmp_path):
    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    picture.fill(0x336699)
    picture.save(str(choose_file(tmp_path / "bog.png")))

    def reply(dialog):
        press(dialog, "Add")
        type_into(field(dialog, "Name"), "Peat bog")
        choose_item(field(dialog, "Grade"), "4  Severe")
        type_into(field(dialog, "Travel cost"), "7.5")
        press(dialog, "Picture…")

    edit_terrains(window, reply)
    keys(window, "B")
    click_hex(window, ORIGIN)
    bog = world.terrain_at(ORIGIN)
    assert (bog.id, bog.name, bog.grade, bog.cost, bog.stand_in) == ("peat-bog", "Peat bog", 4, 7.5, False)
    assert world.details.images[bog.image] == (tmp_path / "bog.png").read_bytes()
    assert named(window, "Terrain").currentItem().text() == "Peat bog"


def test_a_file_that_is_no_picture_changes_nothing(window, choose_file, tmp_path):
    choose_file(tmp_path / "notes.png").write_text("not a picture")
    edit_terrains(window, lambda dialog: press_for(dialog, "Picture…", lambda said: press(said, "OK")))
    assert window.session.undo_stack.count() == 0


@pytest.mark.parametrize(("name", "heir"), [("Farmland", "farmland"), ("Marsh", "marsh")])
def test_a_removed_terrain_leaves_its_hexes_to_another(window, world, name, heir):
    before = world.copy()

    def hand_over(asked):
        choose_item(field(asked, "Turn into"), name)
        press(asked, "Remove")

    def reply(dialog):
        click_item(dialog, "Terrains", "Woods")
        press_for(dialog, "Remove", hand_over)
        named(dialog, "Add a Set").menu().actions()[0].trigger()

    edit_terrains(window, reply)
    assert hexes_of(world, heir) == around(ORIGIN)
    assert {each.id for each in terrain_set("athas")} <= {each.id for each in world.details.terrains}
    keys(window, "Ctrl+Z")
    assert world == before


def test_cancelling_the_making_of_a_map_keeps_what_was_typed(window, monkeypatch):
    cancelled, before, kept = threading.Event(), window.session.world, []
    monkeypatch.setattr("hexjourney.ui.editor.new_map.generate", lambda *_: cancelled.wait(30))

    def reply(dialog):
        type_into(field(dialog, "Name"), "Downs")
        when_asked(lambda progress: press(progress, "Cancel"), progress=True)
        press(dialog, "Create")
        kept.append(dialog.isVisible() and field(dialog, "Name").text())
        dialog.reject()

    when_asked(reply)
    keys(window, "Ctrl+N")
    cancelled.set()
    assert kept == ["Downs"] and window.session.world is before
