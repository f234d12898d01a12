import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexjourney.campaign.story import Campaign, Story
from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex, line
from hexjourney.ui.canvas.map_canvas import MapCanvas
from hexjourney.ui.canvas.tiles import Tiles
from hexjourney.ui.session import Session
from hexjourney.ui.tools.tool import Tool
from hexjourney.world.edits import Paint, link, revise
from hexjourney.world.features import Place
from hexjourney.world.map import UNKNOWN, WAYS
from tests.builders import plain_world
from tests.render.map.pictures import LAYOUTS, as_array, busy_world
from tests.ui.driving import LEFT, NO_KEYS, when_asked

KEY, BUTTON, SHIFT = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier.ShiftModifier
PAINT_TOGETHER = Tiles._together
pytestmark = pytest.mark.usefixtures("tile_by_tile")


class Listener(Tool):
    def __init__(self, takes=False):
        self.takes, self.heard, self.hovering = takes, [], None

    def hover(self, pointer):
        self.hovering = pointer and pointer.hex

    def press(self, pointer):
        return self.takes

    def drag(self, pointer):
        self.heard.append(("drag", pointer.hex))

    def release(self, pointer):
        self.heard.append(("release", pointer.hex))

    def click(self, pointer):
        self.heard.append(("click", pointer.hex))

    def key(self, event):
        return event.key() == KEY.Key_Up

    def fill_menu(self, pointer, menu):
        menu.addAction("From the tool")


@pytest.fixture
def show(qtbot):
    def shown(world=None, tool=None, scale=None, **options):
        canvas = MapCanvas(world or plain_world(200, 200), **options)
        qtbot.addWidget(canvas)
        canvas.resize(600, 420)
        canvas.show()
        if tool:
            canvas.set_tool(tool)
        if scale:
            canvas.look_at(canvas.view.to_map(canvas.view.rect.center()), scale)
        return canvas

    return shown


def frame(canvas):
    canvas.sharpen()
    return as_array(canvas.grab().toImage())


def wheel(canvas, at, turn, glide=(0, 0), phase=Qt.ScrollPhase.NoScrollPhase):
    event = QWheelEvent(at, at, QPoint(*glide), QPoint(*turn), BUTTON.NoButton, NO_KEYS, phase, False)
    QApplication.sendEvent(canvas.viewport(), event)


def drag(canvas, button, start, end):
    QTest.mousePress(canvas.viewport(), button, NO_KEYS, QPoint(*start))
    QTest.mouseMove(canvas.viewport(), QPoint(*end))
    QTest.mouseRelease(canvas.viewport(), button, NO_KEYS, QPoint(*end))


def under(canvas, x, y):
    return canvas.world.grid.hex_under(*canvas.view.to_map(QPointF(x, y)))


@pytest.mark.parametrize(("layout", "scale"), list(zip(LAYOUTS, (2.4, 5, 12, 30), strict=True)))
def test_after_random_edits_the_cached_view_equals_a_fresh_one(show, layout, scale):
    side = round(420 / scale)
    session, rng = Session(Campaign(busy_world(side, side, **layout), Story())), np.random.default_rng(5)
    world, grid, canvas = session.world, session.world.grid, show(session.world, scale=scale)
    session.map_changed.connect(lambda change: canvas.show_world(world, change))
    first = frame(canvas)
    for step in range(18):
        at = under(canvas, *rng.integers(60, 400, 2).tolist())
        cells = grid.cells([at], step % 2)
        edits = (
            Paint("terrain", cells, int(rng.integers(18))),
            Paint("terrain", cells, 8),
            Paint("fog", cells, UNKNOWN),
            Paint("avoid", cells, 1),
            link(world, WAYS[step % 4], line(at, Hex(at.q + 4, at.r - 1))),
            revise(world, places=(*world.details.places[1:], Place("New", at, "town"))),
        )
        session.commit("Edit", [edits[step % 6]])
        last = frame(canvas)
    assert (last != first).any()
    assert (last == frame(show(world.copy(), scale=scale))).all()
    session.undo_stack.setIndex(0)
    assert (frame(canvas) == first).all()


def test_tiles_painted_together_look_as_they_do_one_by_one(show, monkeypatch):
    apart = frame(show(busy_world())).astype(int)
    with monkeypatch.context() as patch:
        patch.setattr(Tiles, "_together", PAINT_TOGETHER)
        difference = np.abs(frame(show(busy_world())) - apart)
    assert difference.mean() < 0.3 and (difference > 40).mean() < 0.001


def test_after_a_zoom_the_view_sharpens_by_itself(show, qtbot):
    canvas, fresh = show(busy_world()), show(busy_world())
    frame(canvas)
    for each in (canvas, fresh):
        each.zoom(2.5)
    canvas.viewport().repaint()
    qtbot.waitUntil(lambda: canvas.sharp)
    assert (as_array(canvas.grab().toImage()) == frame(fresh)).all()


def test_the_whole_map_that_is_kept_follows_edits_made_close_up(show, qtbot):
    session = Session(Campaign(busy_world(), Story()))
    world, canvas = session.world, show(session.world, scale=30)
    session.map_changed.connect(lambda change: canvas.show_world(world, change))
    canvas.show_whole_map()
    before = frame(canvas)
    qtbot.wait(250)  # at rest, the canvas takes to keeping this view
    canvas.zoom(4)
    frame(canvas)
    session.commit("Edit", [Paint("terrain", world.grid.cells([under(canvas, 300, 200)], 2), 8)])
    canvas.show_whole_map()
    assert (frame(canvas) != before).any()
    assert (frame(canvas) == frame(show(world.copy()))).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_zoom_keeps_the_point_under_the_pointer(show, layout):
    canvas, pointer = show(plain_world(90, 70, **layout)), QPointF(210, 130)
    wheel(canvas, pointer, (0, 120))
    for turn in (120, 360, 15, -120, 600):
        point, scale = canvas.view.to_map(pointer), canvas.view.scale
        wheel(canvas, pointer, (0, turn))
        assert (canvas.view.scale > scale) == (turn > 0)
        assert (canvas.view.to_pixel(point) - pointer).manhattanLength() < 3


def test_a_trackpad_pans_and_pinches(show):
    canvas, at = show(scale=10), QPointF(200, 100)
    point = canvas.view.to_map(at)
    wheel(canvas, at, (60, -40), (30, -20), Qt.ScrollPhase.ScrollUpdate)
    assert canvas.view.to_pixel(point).toPoint() == QPoint(230, 80)
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        canvas.viewport(), QNativeGestureEvent(kind, device, 2, at, at, at, 0.5, QPointF())
    )
    assert canvas.view.scale == 15


@pytest.mark.parametrize("button", [LEFT, BUTTON.MiddleButton, BUTTON.RightButton])
def test_a_drag_that_the_tool_declines_pans(show, button):
    canvas = show(tool=Listener(), scale=10)
    point = canvas.view.to_map(QPointF(200, 200))
    drag(canvas, button, (200, 200), (290, 150))
    assert canvas.view.to_pixel(point).toPoint() == QPoint(290, 150)
    assert not canvas.tool.heard
    assert QApplication.activePopupWidget() is None


def test_a_shaky_click_is_still_a_click(show):
    canvas = show(tool=Listener(), scale=10)
    view = canvas.view
    drag(canvas, LEFT, (200, 200), (202, 201))
    assert (canvas.tool.heard, canvas.view) == ([("click", under(canvas, 202, 201))], view)


def test_a_tools_drag_scrolls_at_the_edge(show, qtbot):
    canvas = show(tool=Listener(takes=True), scale=10)
    left = canvas.view.left
    QTest.mousePress(canvas.viewport(), LEFT, NO_KEYS, QPoint(300, 200))
    QTest.mouseMove(canvas.viewport(), QPoint(599, 200))
    qtbot.waitUntil(lambda: canvas.view.left > left + 2)
    QTest.mouseRelease(canvas.viewport(), LEFT, NO_KEYS, QPoint(599, 200))
    assert canvas.tool.heard[-2:] == [("drag", under(canvas, 599, 200)), ("release", under(canvas, 599, 200))]


def test_a_right_click_asks_the_tool_and_then_others_for_a_menu(show):
    canvas = show(tool=Listener())
    canvas.menu_wanted.connect(lambda pointer, menu: menu.addAction("From elsewhere"))
    QTest.mouseClick(canvas.viewport(), BUTTON.RightButton)
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == ["From the tool", "From elsewhere"]
    menu.close()


@pytest.mark.parametrize("method", ["press", "click"])
def test_a_tools_refusal_is_shown(show, method):
    def refuse(pointer):
        raise UserError("Not there.")

    canvas, said = show(tool=Listener()), []
    setattr(canvas.tool, method, refuse)
    when_asked(lambda dialog: (said.append(dialog.text()), dialog.accept()))
    QTest.mouseClick(canvas.viewport(), LEFT)
    assert said == ["Not there."]


def test_keys_go_to_the_tool_first(show):
    canvas = show(tool=Listener(), scale=10)
    view = canvas.view
    QTest.keyClick(canvas, KEY.Key_Up)
    assert canvas.view == view
    QTest.keyClick(canvas, KEY.Key_Down)
    assert canvas.view.top > view.top


@pytest.mark.parametrize(("takes", "heard"), [(False, "click"), (True, "release")])
def test_the_keyboard_picks_and_clicks_a_hex(show, takes, heard):
    canvas = show(tool=Listener(takes), scale=40)
    QTest.keyClick(canvas, KEY.Key_Right, SHIFT)
    start = canvas.hex_cursor
    for _ in range(12):
        QTest.keyClick(canvas, KEY.Key_Right, SHIFT)
    QTest.keyClick(canvas, KEY.Key_Return)
    end = Hex(start.q + 12, start.r)
    assert (canvas.tool.hovering, canvas.tool.heard) == (end, [(heard, end)])
    assert canvas.view.rect.contains(canvas.view.centre(end))


def test_the_map_cannot_be_lost(show):
    canvas = show(scale=30)
    for factor in (1, 1e-6, 1e9):
        canvas.zoom(factor)
        canvas.pan(QPointF(1e7, 1e7))
        corner = canvas.view.to_pixel(canvas.world.grid.bounds()[2:])
        assert canvas.view.rect.adjusted(50, 50, 0, 0).contains(corner)


def test_another_map_is_fitted_but_an_edit_leaves_the_view_alone(show):
    canvas = show(scale=30)
    view = canvas.view
    canvas.show_world(canvas.world)
    assert canvas.view == view
    canvas.show_world(plain_world(50, 20, left=-400))
    left, _, right, _ = canvas.world.grid.bounds()
    assert canvas.view.box[0] <= left
    assert canvas.view.box[2] >= right
    assert (right - left) * canvas.view.scale > 0.9 * canvas.view.width


def test_bring_into_view_moves_no_more_than_it_must(show):
    canvas = show(scale=10)
    view, near, beyond = canvas.view, under(canvas, 300, 200), under(canvas, 640, 200)
    canvas.bring_into_view([near])
    assert canvas.view == view
    canvas.bring_into_view([near, beyond])
    assert (canvas.view.scale, canvas.view.top) == (10, view.top)
    assert 540 < canvas.view.centre(beyond).x() < 600
    canvas.bring_into_view([Hex(0, 0), beyond])
    assert all(canvas.view.rect.contains(canvas.view.centre(at)) for at in (Hex(0, 0), beyond))


def test_the_players_canvas_takes_no_tool_and_hides_at_once(show):
    canvas = show(busy_world(200, 150, places=0), tool=Listener(), players=True)
    assert canvas.tool is None
    canvas.resize(1600, 1000)
    frame(canvas)
    canvas.world.layers["fog"][:] = UNKNOWN
    canvas.world.details = replace(canvas.world.details, labels=(), regions=())
    canvas.show_world(canvas.world)
    assert len(np.unique(as_array(canvas.grab().toImage())[100:900, 400:1200, 0])) == 1


def test_a_pan_of_less_than_a_pixel_leaves_the_canvas_at_rest(show, qtbot):
    canvas = show(busy_world(), scale=20)
    frame(canvas)
    canvas.pan(QPointF(0.02, 0.02))
    with qtbot.captureExceptions() as errors:
        qtbot.waitUntil(lambda: canvas.sharp and not canvas._idle.isActive())
    assert not errors
