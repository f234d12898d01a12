import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexjourney.grid.hexes import Hex, line
from hexjourney.world.map import BLANK, EXPLORED, SEEN, UNKNOWN
from tests.builders import plain_world
from tests.maps import ORIGIN, around, hexes_of, steps, steps_along
from tests.ui.driving import LEFT, NO_KEYS, click_hex, drag_over, named, pixel, press
from tests.ui.editor.hands import ALT, SHIFT, click_item, keys, right_click

WEST, EAST = Hex(-4, 5), Hex(4, 1)


def where(world, layer, value):
    return set(world.grid.hexes(np.flatnonzero(world.layers[layer] == value)))


def test_a_fast_stroke_has_no_gaps_and_is_one_undo_step(window, world):
    before = world.copy()
    keys(window, "B")
    click_item(window, "Terrain", "Marsh")
    drag_over(window, [WEST, EAST, Hex(4, -4)])
    assert hexes_of(world, "marsh") == {*line(WEST, EAST), *line(EAST, Hex(4, -4))}
    click_hex(window, Hex(-3, -1))
    keys(window, "Ctrl+Z")
    assert world.terrain_at(EAST).id == "marsh"
    keys(window, "Ctrl+Z")
    assert world == before


def test_brackets_size_the_brush(window, world):
    keys(window, "B", "]", "]", "]", "[")
    click_hex(window, Hex(1, 1))
    assert hexes_of(world, "farmland") == around(Hex(1, 1), 2)


def test_a_fill_stays_in_its_patch(window, world):
    keys(window, "G")
    click_item(window, "Terrain", "Hills")
    click_hex(window, ORIGIN)
    assert hexes_of(world, "hills") == around(ORIGIN)


def test_a_line_ignores_the_way_that_the_hand_went(window, world):
    keys(window, "L")
    drag_over(window, [WEST, Hex(0, -4), EAST])
    assert hexes_of(world, "farmland") == set(line(WEST, EAST))


def test_escape_drops_a_line(window, world):
    keys(window, "L")
    QTest.mousePress(window.canvas.viewport(), LEFT, NO_KEYS, pixel(window, WEST))
    QTest.keyClick(window.canvas, Qt.Key.Key_Escape)
    QTest.mouseRelease(window.canvas.viewport(), LEFT, NO_KEYS, pixel(window, EAST))
    assert hexes_of(world, "farmland") == set()


def test_alt_click_and_the_eyedropper_take_up_a_terrain(window, world):
    keys(window, "B")
    click_hex(window, ORIGIN, ALT)
    click_hex(window, WEST)
    assert hexes_of(world, "woods") == around(ORIGIN) | {WEST}
    keys(window, "G", "I")
    click_hex(window, EAST)
    assert window.canvas.tool.id == "fill"
    assert named(window, "Terrain").currentItem().text() == "Grassland"


def test_the_eraser_spares_places_unless_asked(window, world):
    keys(window, "E")
    click_hex(window, ORIGIN)
    assert (where(world, "terrain", BLANK), len(world.details.places)) == ({ORIGIN}, 1)
    assert not any(ORIGIN in step for step in steps(world, "road"))
    QTest.keyClick(named(window, "Places, labels, notes"), Qt.Key.Key_Space)
    click_hex(window, ORIGIN)
    assert world.details.places == ()


def test_fog_is_painted_in_any_shape_and_undone(window, world):
    keys(window, "F")
    press(window, "Cover All with Fog")
    drag_over(window, [WEST, EAST])
    assert where(world, "fog", EXPLORED) == set(line(WEST, EAST))
    click_item(window, "Fog", "Seen")
    press(window, "Fill")
    click_hex(window, ORIGIN)
    assert where(world, "fog", SEEN) == around(ORIGIN)
    keys(window, "Ctrl+Z", "Ctrl+Z")
    assert (world.layers["fog"] == UNKNOWN).all()


def test_hexes_to_avoid_are_painted_and_cleared(window, world):
    keys(window, "A")
    drag_over(window, [WEST, EAST])
    assert where(world, "avoid", 1) == set(line(WEST, EAST))
    press(window, "Allow All Hexes")
    assert where(world, "avoid", 1) == set()


def test_a_wobbly_river_that_backs_up_comes_out_straight(window, world):
    keys(window, "W")
    click_item(window, "Way", "River")
    drag_over(window, [Hex(0, 3), Hex(1, 3), Hex(1, 4), Hex(2, 3), Hex(5, 3), Hex(3, 3)])
    assert steps(world, "river") == steps_along(*line(Hex(0, 3), Hex(3, 3)))
    assert window.session.undo_stack.count() == 1


def test_a_trail_is_drawn_from_bend_to_bend_by_keyboard(window, world):
    at = world.grid.hex_at_offset
    keys(window, "W")
    click_item(window, "Way", "Trail")
    click_hex(window, at(2, 2))
    keys(
        window, "Shift+Down", "Shift+Down", "Return", "Shift+Right", "Return", "Esc", "Shift+Right", "Return"
    )
    assert steps(world, "trail") == steps_along(at(2, 2), at(2, 3), at(2, 4), at(3, 4))


def test_a_tool_brings_back_the_layer_that_it_paints(window):
    window.commands["show.fog"].trigger()
    keys(window, "F")
    assert window.commands["show.fog"].isChecked()


def test_a_road_is_erased_by_drag_by_click_and_by_menu(window, world):
    keys(window, "W")
    drag_over(window, [Hex(-1, 0), Hex(1, 0)], SHIFT)
    assert steps(world, "road") == steps_along(*line(Hex(-3, 0), Hex(-1, 0))) | steps_along(
        *line(Hex(1, 0), Hex(3, 0))
    )
    press(window, "Erase")
    nearer_east = (pixel(window, Hex(2, 0)) * 2 + pixel(window, Hex(3, 0))) / 3
    QTest.mouseClick(window.canvas.viewport(), LEFT, NO_KEYS, nearer_east)
    right_click(window, Hex(-3, 0), "Erase This Step of Road")
    assert steps(world, "road") == steps_along(Hex(-2, 0), Hex(-1, 0)) | steps_along(Hex(1, 0), Hex(2, 0))


def test_the_ruler_counts_hexes_and_miles(window):
    keys(window, "U")
    drag_over(window, [WEST, EAST])
    assert named(window, "Distance").text() == "8 hexes\n40 miles"
    click_hex(window, ORIGIN)
    click_hex(window, Hex(0, 1))
    assert named(window, "Distance").text() == "1 hex\n5 miles"


def test_the_map_holds_still_when_a_tool_opens_its_options(window):
    def on_screen():
        return window.canvas.viewport().mapToGlobal(window.canvas.view.centre(ORIGIN).toPoint())

    before = on_screen()
    keys(window, "B")
    assert (on_screen() - before).manhattanLength() <= 1
    keys(window, "H")
    assert (on_screen() - before).manhattanLength() <= 1


def test_options_never_cover_a_map_that_was_wholly_in_view(open_window):
    window = open_window(plain_world(60, 20))
    keys(window, "0", "B")
    assert window.canvas.view.left <= window.session.world.grid.bounds()[0]


def test_every_tool_draws_and_fits_a_short_screen(window):
    for tool_id, button in window.strip.buttons.items():
        QTest.mouseClick(button, LEFT)
        QTest.mouseMove(window.canvas.viewport(), pixel(window, ORIGIN))
        window.canvas.grab()
        assert window.canvas.tool.id == tool_id
        assert window.strip.minimumSizeHint().height() <= 600
