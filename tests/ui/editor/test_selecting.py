import threading

from PySide6.QtCore import QTimer

from hexjourney.campaign.story import Campaign, Story
from hexjourney.grid.hexes import Hex
from hexjourney.ui import waiting
from hexjourney.world import clipboard
from hexjourney.world.map import BLANK, UNKNOWN
from hexjourney.world.marks import all_marks
from hexjourney.world.regions import area_of
from tests.builders import plain_world
from tests.maps import ORIGIN, around, assert_sound, hexes_of
from tests.ui.driving import choose_item, click_hex, drag_over, press, when_asked
from tests.ui.editor.hands import ALT, SHIFT, click_item, field, fill_in, keys, selected

# Two hexes out and between the spokes, so a ring through these holds the seven in the middle.
RING = [Hex(2, -1), Hex(1, 1), Hex(-1, 2), Hex(-2, 1), Hex(-1, -1), Hex(1, -2)]


def select_the_wood(window):
    keys(window, "M")
    click_hex(window, ORIGIN)
    window.commands["selection.same"].trigger()
    assert selected(window) == around(ORIGIN)


def test_rectangles_add_and_subtract(window, world):
    at = world.grid.hex_at_offset
    keys(window, "M")
    drag_over(window, [at(1, 2), at(-2, 0)])
    drag_over(window, [at(4, 4), at(4, 5)], SHIFT)
    drag_over(window, [at(-2, 0), at(0, 2)], ALT)
    assert selected(window) == {at(1, 0), at(1, 1), at(1, 2), at(4, 4), at(4, 5)}
    keys(window, "Ctrl+A")
    assert len(selected(window)) == 16 * 15
    keys(window, "Esc")
    assert selected(window) == set()


def test_a_lasso_takes_what_it_goes_round(window):
    keys(window, "S")
    drag_over(window, RING)
    assert selected(window) - set(RING) == around(ORIGIN)


def test_a_selection_is_filled_fogged_and_generated(window, world):
    select_the_wood(window)
    click_item(window, "Terrain", "Blight")
    press(window, "Fill")
    window.commands["selection.unknown"].trigger()
    assert hexes_of(world, "blight") == around(ORIGIN)
    assert {at for at in around(ORIGIN, 3) if world.value("fog", at) == UNKNOWN} == around(ORIGIN)
    keys(window, "Del")
    assert (world.value("terrain", ORIGIN), all_marks(world.details)) == (BLANK, ())
    press(window, "Generate")
    assert world.layers["terrain"].all()
    assert_sound(world)


def test_dragging_a_selection_moves_it_in_one_step(window, world):
    before = world.copy()
    select_the_wood(window)
    drag_over(window, [Hex(1, 0), Hex(2, 2), Hex(4, 1)])
    assert hexes_of(world, "woods") == selected(window) == around(Hex(3, 1))
    assert world.details.places[0].hex == Hex(3, 1)
    keys(window, "Ctrl+Z")
    assert world == before


def test_a_cut_is_pasted_into_another_map(window, world):
    select_the_wood(window)
    keys(window, "Ctrl+X")
    assert hexes_of(world, "woods") == set()
    window.session.open(Campaign(other := plain_world(), Story()))
    keys(window, "B", "Ctrl+V")
    click_hex(window, Hex(4, 5))
    assert hexes_of(other, "woods") == around(Hex(4, 5))
    assert other.details.places[0].name == "Ürik 砂"


def test_escape_calls_off_a_paste(window):
    select_the_wood(window)
    keys(window, "Ctrl+C", "Ctrl+V", "Esc")
    click_hex(window, Hex(3, 3))
    assert window.session.undo_stack.count() == 0


def test_a_selection_is_named_as_a_region(window, world):
    select_the_wood(window)
    fill_in("Add", Name="<b>Fen & Fell</b>")
    press(window, "Name as a Region…")
    region = world.details.regions[-1]
    assert region.name == "<b>Fen & Fell</b>"
    assert set(world.grid.hexes(area_of(region).cells(world.grid))) == around(ORIGIN)


def test_one_terrain_replaces_another_within_the_selection(window, world):
    keys(window, "M")
    click_hex(window, ORIGIN)

    def reply(dialog):
        choose_item(field(dialog, "With"), "Moor")
        press(dialog, "Replace")

    when_asked(reply)
    window.commands["map.replace"].trigger()
    assert (hexes_of(world, "moor"), hexes_of(world, "woods")) == ({ORIGIN}, around(ORIGIN) - {ORIGIN})


def test_a_long_paste_can_be_cancelled_and_changes_nothing(window, world, monkeypatch):
    cancelled, pasted, before = threading.Event(), clipboard.pasted, world.copy()
    monkeypatch.setattr(clipboard, "pasted", lambda *given: cancelled.wait(30) and pasted(*given))
    select_the_wood(window)
    keys(window, "Ctrl+C")
    keys(window, "Ctrl+V")
    when_asked(lambda dialog: press(dialog, "Cancel"), progress=True)
    click_hex(window, Hex(4, 2))
    drag_over(window, [Hex(3, 3), Hex(4, 3)])
    assert selected(window) == {Hex(3, 3), Hex(4, 3)}, "the next edit does not wait for the cancelled one"
    cancelled.set()
    window.waiter.drain()
    assert world == before and window.session.undo_stack.count() == 0


def test_the_window_stays_open_while_an_edit_is_worked_out(window, world, monkeypatch):
    tried, deleted, closed = threading.Event(), clipboard.deleted, []
    monkeypatch.setattr(clipboard, "deleted", lambda *given: tried.wait(30) and deleted(*given))
    monkeypatch.setattr(waiting, "_BEFORE_THE_DIALOG", 30)
    select_the_wood(window)
    QTimer.singleShot(0, lambda: (closed.append(window.close()), tried.set()))
    window.commands["selection.delete"].trigger()
    assert closed == [False] and world.value("terrain", ORIGIN) == BLANK
