from itertools import cycle

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from hexjourney.campaign.story import Campaign, Story
from hexjourney.grid.hexes import Hex, joined, line
from hexjourney.routing.route import Route
from hexjourney.ui.route import planner, tools
from hexjourney.ui.theme import DARK, LIGHT
from hexjourney.world.edits import Paint, apply, link
from hexjourney.world.features import Place
from tests.builders import plain_world
from tests.ui.driving import (
    LEFT,
    NO_KEYS,
    choose_item,
    click_hex,
    drag_over,
    hover_hex,
    named,
    pixel,
    press,
    shown_text,
    type_into,
    when_asked,
)

WEST, EAST, SOUTH = Hex(1, 4), Hex(11, 4), Hex(3, 10)
ODD_NAME = '<b>&"Tyr"</b> | *x*'


@pytest.fixture
def window(open_window):
    places = [
        Place("Westwell", WEST, "town", water=True),
        Place("Eastgate", EAST, "city"),
        Place(ODD_NAME, SOUTH),
    ]
    return open_window(plain_world(terrain="sandy-wastes", places=places))


def waypoints(window):
    return [waypoint.hex for waypoint in window.session.story.route.waypoints]


def west_to_east(window):
    click_hex(window, WEST)
    click_hex(window, EAST)


@pytest.mark.parametrize("resting", [True, False])
def test_a_stroke_is_kept_before_it_is_let_go(window, qtbot, monkeypatch, resting):
    """When the pointer rests, and now and then if it never does."""
    monkeypatch.setattr(tools, "_LONGEST_PREVIEW", 0.2)
    viewport, hexes = window.canvas.viewport(), line(WEST, EAST)
    window.strip.choose("draw-route")
    window.canvas.bring_into_view(hexes)
    QTest.mousePress(viewport, LEFT, NO_KEYS, pixel(window, WEST))
    hover_hex(window, hexes[4])
    assert waypoints(window) == [WEST]
    wavering = cycle(hexes[3:5])

    def kept():
        if not resting:
            hover_hex(window, next(wavering))
        return len(waypoints(window)) == 2

    qtbot.waitUntil(kept)
    QTest.mouseMove(viewport, pixel(window, EAST))
    QTest.mouseRelease(viewport, LEFT, NO_KEYS, pixel(window, EAST))
    assert window.planning.planner.settled().course.path == tuple(hexes)
    window.session.undo_stack.undo()
    assert waypoints(window) == []


@pytest.mark.parametrize("interruption", ["another tool", "undo", "another map"])
def test_a_stroke_that_is_interrupted(window, qtbot, interruption):
    viewport, session = window.canvas.viewport(), window.session
    window.strip.choose("draw-route")
    window.canvas.bring_into_view([WEST, EAST])
    QTest.mousePress(viewport, LEFT, NO_KEYS, pixel(window, WEST))
    QTest.mouseMove(viewport, end := pixel(window, EAST))
    if interruption == "another tool":
        window.strip.choose("route")
    elif interruption == "undo":
        qtbot.waitUntil(lambda: waypoints(window) == [WEST, EAST])
        session.undo_stack.undo()
    else:
        session.open(Campaign(plain_world(), Story()))
    QTest.mouseRelease(viewport, LEFT, NO_KEYS, end)
    assert waypoints(window) == ([WEST, EAST] if interruption == "another tool" else [])


def test_two_clicks_give_the_figures(window):
    assert "Click two places" in shown_text(window.panel)
    west_to_east(window)
    # 50 miles of sand at 3 points a mile, 24 points a day.
    assert "10 hexes · 50 miles · 7 days · mostly Hard" in shown_text(window.panel)
    assert "Peril Rating: 3" in shown_text(window.panel)
    assert "Short" in shown_text(window.panel)


@pytest.mark.parametrize("patient", [True, False])
def test_setting_out_waits_for_a_long_search_unless_cancelled(window, qtbot, monkeypatch, patient):
    found, plan_route = [], planner.plan_route

    def slowly(*arguments):
        while not found:
            yield
        return (yield from plan_route(*arguments))

    monkeypatch.setattr(planner, "plan_route", slowly)
    west_to_east(window)
    window.session.change("Water", options={"darksun": {"water": "enough"}})
    when_asked(lambda dialog: found.append(True) if patient else press(dialog, "Cancel"), progress=True)
    window.commands["journey.begin"].trigger()
    found.append(True)
    qtbot.waitUntil(lambda: window.planning.planner.itinerary is not None)
    assert (window.session.story.journey is not None) == patient


def test_the_figures_stay_legible_when_the_theme_changes(window):
    west_to_east(window)
    for name, theme in (("dark", DARK), ("light", LIGHT)):
        window.commands[f"appearance.{name}"].trigger()
        assert f'color:{theme.muted}">Up to 15' in shown_text(window.panel)


def test_heat_and_the_gms_ruling_change_the_peril(window):
    west_to_east(window)
    choose_item(named(window, "Heat", QComboBox), "Furnace")
    assert "Peril Rating: 4" in shown_text(window.panel)
    press(window, "More options")
    choose_item(named(window, "Majority terrain", QComboBox), "Rule it Easy")
    assert "Peril Rating: 2" in shown_text(window.panel)


def test_the_way_is_previewed_under_the_pointer(window, qtbot):
    click_hex(window, WEST)
    hover_hex(window, EAST)
    qtbot.waitUntil(lambda: window.canvas.tool.preview is not None)
    assert window.canvas.tool.preview.path == tuple(line(WEST, EAST))


def test_waypoints_are_inserted_moved_and_deleted_a_step_each(window):
    west_to_east(window)
    drag_over(window, [Hex(6, 4), Hex(6, 6), Hex(6, 8)])
    assert waypoints(window) == [WEST, Hex(6, 8), EAST]
    drag_over(window, [Hex(6, 8), Hex(7, 8), Hex(8, 8)])
    assert waypoints(window) == [WEST, Hex(8, 8), EAST]
    QTest.keyClick(window.canvas, Qt.Key.Key_Delete)
    assert waypoints(window) == [WEST, EAST]
    for expected in ([WEST, Hex(8, 8), EAST], [WEST, Hex(6, 8), EAST], [WEST, EAST]):
        QTest.keyClick(window.canvas, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        assert waypoints(window) == expected


def test_a_dragged_waypoint_is_previewed_and_the_route_follows_when_it_rests(window, qtbot):
    west_to_east(window)
    tool, viewport, steps = window.canvas.tool, window.canvas.viewport(), window.session.undo_stack.count()
    window.canvas.bring_into_view([WEST, EAST, Hex(6, 8)])
    QTest.mousePress(viewport, LEFT, NO_KEYS, pixel(window, Hex(6, 4)))
    QTest.mouseMove(viewport, pixel(window, Hex(6, 8)))
    while tool._job.running:
        tool._job.hurry()
    preview = tool.preview.path
    assert (preview[0], preview[-1]) == (WEST, EAST) and Hex(6, 8) in preview
    qtbot.waitUntil(lambda: waypoints(window) == [WEST, Hex(6, 8), EAST])
    assert window.planning.planner.settled().course.path == preview
    QTest.mouseMove(viewport, pixel(window, Hex(6, 7)))
    QTest.mouseRelease(viewport, LEFT, NO_KEYS, pixel(window, Hex(6, 7)))
    assert waypoints(window) == [WEST, Hex(6, 7), EAST]
    assert window.session.undo_stack.count() == steps + 1


def test_a_route_is_dragged_hex_by_hex(window):
    corners = [WEST, Hex(4, 4), Hex(4, 7), Hex(1, 7)]
    press(window, "Draw a Route")
    drag_over(window, corners)
    assert window.planning.planner.settled().course.path == tuple(joined(corners))
    assert window.session.undo_stack.count() == 1


def test_places_are_chosen_by_name(window):
    type_into(named(window, "From", QLineEdit), "westw", Qt.Key.Key_Return)
    type_into(named(window, "To", QLineEdit), "Nowhere", Qt.Key.Key_Return)
    assert "no place or hex “Nowhere”" in shown_text(window.panel)
    type_into(named(window, "To", QLineEdit), ODD_NAME, Qt.Key.Key_Return)
    assert waypoints(window) == [WEST, SOUTH]
    assert named(window, "To", QLineEdit).text() == ODD_NAME


def test_painting_replans_and_an_unreachable_goal_says_why(window, qtbot):
    west_to_east(window)
    world = window.session.world
    column = world.grid.cells(world.grid.hex_at_offset(8, row) for row in range(world.grid.rows))
    window.session.commit("Paint", [Paint("terrain", column, world.terrain_value("silt-unknown"))])
    qtbot.waitUntil(lambda: "without a skimmer" in shown_text(window.panel))
    assert not named(window, "Set Out").isEnabled()
    choose_item(named(window, "Travel", QComboBox), "Silt skimmer")
    qtbot.waitUntil(named(window, "Set Out").isEnabled)


def test_the_forecast_comes_and_is_dropped_with_its_route(window, qtbot):
    west_to_east(window)
    qtbot.waitUntil(lambda: "19 times in 20" in shown_text(window.panel))
    assert "Expect " in shown_text(window.panel)
    click_hex(window, SOUTH)
    assert window.planning.adviser.advice.forecast is None


def test_the_safest_way_is_adopted_in_one_click(open_window, qtbot):
    world = plain_world(24, 16, "dead-lands")
    apply(world, [link(world, "road", joined([WEST, Hex(1, 13), Hex(11, 13), EAST]))])
    window = open_window(world)
    west_to_east(window)
    assert "Peril Rating: 5" in shown_text(window.panel)
    qtbot.waitUntil(lambda: window.planning.adviser.advice.ranked, timeout=60_000)
    press(window, "Safest")
    assert "Peril Rating: 1" in shown_text(window.panel)
    qtbot.waitUntil(lambda: bool(window.planning.overlay.tags), timeout=60_000)
    QTest.mouseClick(
        window.canvas.viewport(), LEFT, pos=window.planning.overlay.tags[0][0].center().toPoint()
    )
    assert "Peril Rating: 5" in shown_text(window.panel)


def test_a_long_route_is_broken_at_a_settlement(open_window, qtbot):
    window = open_window(plain_world(70, 8, places=[Place("Halfway", Hex(30, 4), "town")]))
    window.session.change("Route", route=Route.through(WEST, Hex(60, 4)))
    qtbot.waitUntil(lambda: "Stopping at Halfway" in shown_text(window.panel), timeout=60_000)
    press(window, "Break the Journey")
    assert waypoints(window) == [WEST, Hex(30, 4)]
    assert [part.waypoints[-1].hex for part in window.session.story.onward] == [Hex(60, 4)]


def test_a_route_is_kept_by_name(window):
    west_to_east(window)
    when_asked(lambda dialog: type_into(dialog.findChild(QLineEdit), "Salt run", Qt.Key.Key_Return))
    press(window, "Keep this route by name")
    press(window, "Clear the route")
    assert waypoints(window) == []
    assert [(route.name, route.waypoints[-1].hex) for route in window.session.story.routes] == [
        ("Salt run", EAST)
    ]


def test_deadly_heat_offers_the_night_march_before_setting_out(window):
    west_to_east(window)
    choose_item(named(window, "Heat", QComboBox), "Inferno")
    when_asked(lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return))
    press(window, "Set Out")
    assert window.session.story.journey.setup.options["march"] == "night"
    assert window.panel.current == "journey"


def test_a_sample_party_gives_way_to_the_new_systems_but_an_edited_one_stays(window):
    rules = named(window, "Rules", QComboBox)
    choose_item(rules, "Tarisia (Savage Worlds)")
    story = window.session.story
    assert all("tarisia" in member.sheets for member in story.party.members)
    window.session.commit("Wait", story=story.with_party(story.party.on_day(3)))
    choose_item(rules, "Dark Sun")
    assert window.session.story.party.id == story.party.id
