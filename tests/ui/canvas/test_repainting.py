"""A frame paints only what has changed, and the screen must be none the worse."""

import random

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexjourney.formats.opening import FIRST_MAP, open_bundled
from hexjourney.routing.places import hex_named
from hexjourney.routing.route import Route
from hexjourney.ui.theme import colours
from hexjourney.world.edits import Revise
from hexjourney.world.features import Label, Note
from hexjourney.world.resize import grown, resized
from tests.render.map.pictures import as_array
from tests.ui.canvas.screen import assert_the_screen_is_true
from tests.ui.driving import LEFT, NO_KEYS


@pytest.fixture
def window(open_window, qtbot):
    campaign = open_bundled(FIRST_MAP)
    ends = [hex_named(campaign.world, name) for name in ("Tyr", "Nibenay")]
    opened = open_window(campaign.world, replace(campaign.story, route=Route.through(*ends)))
    opened.resize(1000, 600)
    opened.commands["show.grades"].trigger()
    opened.canvas.look_at(campaign.world.grid.centre(ends[0]), 10)
    qtbot.waitUntil(lambda: opened.planning.adviser.advice.ranked, timeout=20_000)
    opened.planning.adviser._job.cancel()
    return opened


@pytest.mark.parametrize("tool", [Qt.Key.Key_R, Qt.Key.Key_B])
def test_pointing_and_panning_leave_nothing_behind(window, qtbot, tool):
    rng, viewport = random.Random(1), window.canvas.viewport()
    QTest.keyClick(window.windowHandle(), tool)
    for _ in range(4):
        for _ in range(6):
            QTest.mouseMove(viewport, QPoint(rng.randrange(viewport.width()), rng.randrange(400)))
            qtbot.wait(5)
            window.canvas.pan(QPointF(rng.randint(-25, 25), rng.randint(-25, 25)))
            QApplication.processEvents()
        assert_the_screen_is_true(window, qtbot)


@pytest.mark.parametrize(
    "tool", ["places", "labels", "notes", "ways", "ruler", "lasso", "rectangle", "line", "draw-route"]
)
def test_every_tool_wipes_its_own_marks(window, qtbot, tool):
    canvas, viewport, details = window.canvas, window.canvas.viewport(), window.session.world.details
    start = details.places[0].hex
    label, note = (
        Label("Long Ridge", canvas.view.grid.centre(start), 2, 30),
        Note(start, "An ambush waits here"),
    )
    window.session.commit("Add", [Revise(replace(details, labels=(label,), notes=(note,)))])
    window.strip.choose(tool)
    window.panel.show_page("party")  # so that no advice is redrawn meanwhile
    canvas.look_at(label.at, 10)
    assert_the_screen_is_true(window, qtbot)
    middle = canvas.view.centre(start).toPoint()
    steps = [middle + QPoint(x, y) for x, y in ((70, 10), (150, -90), (-20, 130), (-140, 20))]
    for spot in (*steps, middle):
        QTest.mouseMove(viewport, spot)
        assert_the_screen_is_true(window, qtbot)
    QTest.mousePress(viewport, LEFT, NO_KEYS, middle)
    for spot in (middle, *steps):
        QTest.mouseMove(viewport, spot)
        assert_the_screen_is_true(window, qtbot)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Escape)
    QTest.mouseMove(viewport, steps[0])
    assert_the_screen_is_true(window, qtbot)
    QTest.mouseRelease(viewport, LEFT, NO_KEYS, steps[0])


@pytest.mark.parametrize(("radius", "scale"), [(2, 10), (14, 4), (14, 22), (40, 5)])
def test_a_carried_piece_leaves_nothing_behind(window, qtbot, radius, scale):
    canvas, viewport, grid = window.canvas, window.canvas.viewport(), window.session.world.grid
    window.strip.choose("lasso")
    window.panel.show_page("party")
    held = window.session.story.route.waypoints[0].hex
    window.editor.selection.set(grid.cells([held], radius))
    canvas.look_at(grid.centre(held), scale)
    middle = canvas.view.centre(held).toPoint()
    QTest.mousePress(viewport, LEFT, NO_KEYS, middle)
    for x, y in ((70, 10), (150, -160), (-140, 130)):
        QTest.mouseMove(viewport, middle + QPoint(x, y))
        assert_the_screen_is_true(window, qtbot)
    QTest.mouseMove(viewport, middle)
    QTest.mouseRelease(viewport, LEFT, NO_KEYS, middle)
    assert_the_screen_is_true(window, qtbot)


def test_a_stroke_shows_as_it_is_made(window, qtbot):
    canvas, viewport = window.canvas, window.canvas.viewport()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_B)
    window.editor.palette.choose("mountains")
    assert_the_screen_is_true(window, qtbot)
    spot = canvas.mapTo(window, QPoint(250, 300))

    def colour():
        return window.screen().grabWindow(window.winId()).toImage().pixel(spot)

    before = colour()
    QTest.mousePress(viewport, LEFT, NO_KEYS, QPoint(200, 300))
    for x in (230, 260, 290):
        QTest.mouseMove(viewport, QPoint(x, 300))
        QApplication.processEvents()
    assert colour() != before
    QTest.mouseRelease(viewport, LEFT, NO_KEYS, QPoint(290, 300))
    qtbot.waitUntil(lambda: not window.planning.planner._job.running)
    window.planning.adviser._job.cancel()
    assert_the_screen_is_true(window, qtbot)


@pytest.mark.usefixtures("tile_by_tile")
@pytest.mark.parametrize("size", [0, 5])
def test_a_brush_shows_in_the_next_frame_and_is_finished_while_still_held(window, qtbot, size):
    canvas, viewport, palette = window.canvas, window.canvas.viewport(), window.editor.palette
    window.commands["show.grades"].trigger()
    window.session.change("Clear", route=Route())
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_B)
    palette.choose("salt-flats")
    palette.resize(size)
    canvas.look_at(canvas.view.to_map(QPointF(100, 100)), 24)
    assert_the_screen_is_true(window, qtbot)
    colour = next(each.colour for each in window.session.world.details.terrains if each.id == "salt-flats")
    QTest.mousePress(viewport, LEFT, NO_KEYS, QPoint(20, 20))
    for spot in (QPoint(120, 330), QPoint(330, 330)):
        QTest.mouseMove(viewport, spot)
        QApplication.sendPostedEvents()
        middle = canvas.view.centre(canvas.view.grid.hex_under(*canvas.view.to_map(QPointF(spot)))).toPoint()
        screen = window.screen().grabWindow(window.winId()).toImage()
        shown = screen.pixelColor(canvas.mapTo(window, middle))
        assert shown.getRgb() == pytest.approx(QColor(colour).getRgb(), abs=8)
    assert_the_screen_is_true(window, qtbot)
    held = as_array(canvas.grab().toImage()).astype(int)
    QTest.mouseRelease(viewport, LEFT, NO_KEYS, spot)
    canvas.show_world(window.session.world)
    assert_the_screen_is_true(window, qtbot)
    assert np.abs(held - as_array(canvas.grab().toImage()))[:400].max() <= 12


def test_a_grown_map_is_painted_out_to_its_new_edge(window, qtbot):
    canvas, session = window.canvas, window.session
    canvas.look_at(session.world.grid.bounds()[2:], 10)
    assert_the_screen_is_true(window, qtbot)
    session.commit("Grow", resized(session.world, grown(session.world.grid, right=6, bottom=6)))
    assert_the_screen_is_true(window, qtbot)
    right, bottom = session.world.grid.bounds()[2:]
    spot = canvas.view.to_pixel((right - 1, bottom - 1)).toPoint()
    assert canvas.rect().contains(spot)
    assert canvas.grab().toImage().pixelColor(spot).name() != colours().sunken
