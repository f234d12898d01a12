import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexjourney.grid.hexes import Hex
from hexjourney.world.features import Note, Place
from tests.maps import ORIGIN
from tests.ui.driving import choose_item, click_hex, drag_over, hover_hex, press, type_into, when_asked
from tests.ui.editor.hands import click_item, field, fill_in, keys, right_click

SPOT = Hex(-3, 4)


def test_a_place_is_added_with_all_its_particulars(window, world):
    def reply(dialog):
        type_into(field(dialog, "Name"), ' <b>&"Tyr"</b> ')
        choose_item(field(dialog, "To players"), "Only rumoured")
        QTest.keyClick(field(dialog, "Water"), Qt.Key.Key_Space)
        type_into(field(dialog, "Public note"), "Old walls")
        type_into(field(dialog, "GM’s note"), "Haunted")
        QTest.keyClick(field(dialog, "Name"), Qt.Key.Key_Return)

    keys(window, "P")
    click_item(window, "Kind of place", "Ruin")
    when_asked(reply)
    click_hex(window, SPOT)
    made = Place('<b>&"Tyr"</b>', SPOT, "ruin", "", True, "rumoured", "Old walls", "Haunted")
    assert world.places_at(SPOT) == [made]


def test_a_place_is_dragged_renamed_and_deleted(window, world):
    keys(window, "P")
    drag_over(window, [ORIGIN, SPOT])
    fill_in("OK", Name="Raam")
    click_hex(window, SPOT)
    assert world.details.places == (Place("Raam", SPOT, "town", gm_note="A buried bell"),)
    fill_in("Cancel", Name="Draj")
    click_hex(window, SPOT)
    assert world.name_of(SPOT) == "Raam"
    fill_in("Delete")
    click_hex(window, SPOT)
    assert world.details.places == ()


def test_a_label_is_written_dragged_and_deleted(window, world):
    keys(window, "T")
    fill_in("Add", Text="The Long Water", Size="0.6", Angle="-20")
    click_hex(window, SPOT)
    drag_over(window, [SPOT, Hex(3, 2)])
    label = world.details.labels[-1]
    assert (label.text, label.size, label.angle) == ("The Long Water", 0.6, -20)
    assert label.at == pytest.approx(world.grid.centre(Hex(3, 2)), abs=0.1)
    hover_hex(window, Hex(3, 2))
    keys(window, "Del")
    assert [label.text for label in world.details.labels] == ["Old Wood"]


def test_a_note_is_kept_on_a_hex_until_it_is_emptied(window, world):
    keys(window, "N")
    fill_in("Add", Note="A ford")
    click_hex(window, SPOT)
    assert Note(SPOT, "A ford") in world.details.notes
    fill_in("OK", Note=" ")
    click_hex(window, SPOT)
    assert [note.hex for note in world.details.notes] == [Hex(0, 1)]


def test_a_right_click_reaches_places_and_regions(window, world):
    right_click(window, ORIGIN, "Ürik 砂", "Make Secret")
    right_click(window, ORIGIN, "The Chase", "Make Secret")
    fill_in("OK", Name="The Hunt")
    right_click(window, ORIGIN, "The Chase", "Rename…")
    assert world.details.places[0].visibility == "secret"
    assert [(region.name, region.secret) for region in world.details.regions] == [("The Hunt", True)]
    right_click(window, ORIGIN, "The Hunt", "Delete")
    fill_in("Add", Name="Mill")
    right_click(window, SPOT, "Add a Place…")
    assert (world.details.regions, world.name_of(SPOT)) == ((), "Mill")


def test_a_landmark_is_offered_only_by_rules_that_have_them(window, world):
    keys(window, "P")
    assert not window.commands["map.landmark"].isVisible()
    window.session.change("Change Rules", system="gloomtrail")
    fill_in("Put It on the Map")
    press(window, "Roll a Landmark…")
    click_hex(window, SPOT)
    [landmark] = world.places_at(SPOT)
    assert landmark.name
    assert landmark.gm_note


@pytest.mark.parametrize(("typed", "at"), [("wolves", Hex(0, 1)), ("urik", ORIGIN), ("5.1", Hex(4, -2))])
def test_find_goes_there(window, typed, at):
    window.canvas.look_at((9, 9), 4)
    when_asked(lambda dialog: type_into(field(dialog, "Find"), typed, Qt.Key.Key_Return))
    keys(window, "Ctrl+F")
    view = window.canvas.view
    assert view.grid.hex_under(*view.to_map(view.rect.center())) == at
