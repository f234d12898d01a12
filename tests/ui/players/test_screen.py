import math

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexjourney.campaign.players import public_world
from hexjourney.grid.hexes import Hex
from hexjourney.routing.route import Route
from hexjourney.rules.prompts import Roll
from hexjourney.ui.canvas.map_canvas import MapCanvas
from hexjourney.ui.session import MapChange
from hexjourney.world.edits import Paint
from hexjourney.world.map import EXPLORED, SEEN, UNKNOWN
from tests.builders import plain_world
from tests.campaign.secrets import WORD, fogged_world, secretive_world
from tests.render.map.pictures import as_array
from tests.ui.driving import press, shown_text
from tests.ui.journey.table import SYSTEMS, key, planned, set_out, space, space_until


@pytest.fixture
def watch(open_window, qtbot):
    def open_both(world, story):
        window = open_window(world, story)
        key(window, Qt.Key.Key_F5)
        window.showing.screen.resize(800, 500)
        window.activateWindow()
        qtbot.waitActive(window)
        return window

    return open_both


class Pixels:
    """Equal to within the rounding by which a tile differs from the same part of a larger picture."""

    def __init__(self, image):
        self._values = as_array(image).astype(np.int16)

    def __eq__(self, other):
        return np.abs(self._values - other._values).max() <= 4

    def __hash__(self):
        return 0


def view(window):
    """All that players can see, as text and pixels."""
    screen = window.showing.screen
    window.planning.planner.settled()
    screen.feed.catch_up(math.inf)
    for _ in range(4):
        QApplication.processEvents()
    # Where a walking token has got to depends on the clock, so it is sent to its goal.
    if (walk := screen.walk._animation).state() == walk.State.Running:
        walk.setCurrentTime(walk.duration())
    while not screen.canvas.sharp:
        QApplication.processEvents()
    return shown_text(screen) + screen.log.toPlainText(), Pixels(screen.grab().toImage())


def film(window):
    frames = [view(window), view(set_out(window))]
    for _ in range(6):
        space(window)
        frames.append(view(window))
    window.commands["journey.play-on"].trigger()
    return [*frames, view(window)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_secrets_of_the_map_change_nothing_that_players_see(watch, system):
    plain = film(watch(fogged_world(), planned(system)))
    assert film(watch(secretive_world(), planned(system))) == plain
    assert len(set(plain)) > 3


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_secret_note_changes_nothing_and_a_public_one_shows(watch, system):
    window = set_out(watch(fogged_world(), planned(system)))
    before = view(window)
    window.session.play("Note", lambda play: play.note(WORD))
    assert view(window) == before
    window.session.play("Note", lambda play: play.note("<b>Dust</b>", public=True))
    assert "<b>Dust</b>" in view(window)[0]


def into_the_fog(watch, system, ground="salt-flats", **story):
    """A long route, of which only the first hexes are known. A little way in, the ground changes."""
    world = plain_world(4, 60)
    world.plane("fog")[12:] = UNKNOWN
    world.plane("terrain")[16:] = world.terrain_value(ground)
    ends = (world.grid.hex_at_offset(1, row) for row in (0, 59))
    return watch(world, replace(planned(system, **story), route=Route.through(*ends)))


@pytest.mark.parametrize("system", SYSTEMS)
def test_ground_under_fog_on_the_route_and_the_override_are_unseen(watch, system):
    def opening(ground, override):
        """Up to the first march, whose length is the party's own experience."""
        slowed = {"journeying": {"terrain_slows": True}}
        window = into_the_fog(watch, system, ground, override=override, house_rules=slowed)
        frames = [view(window), view(set_out(window))]
        for _ in range({"darksun": 2, "tarisia": 4, "journeying": 2, "gloomtrail": 4}[system]):
            space(window)
            frames.append(view(window))
        return frames, window.session.story.journey.log

    frames, log = opening("salt-flats", None)
    assert len(set(frames)) > 1
    for ground, override in (("mountains", None), ("salt-flats", 5)):
        other_frames, other_log = opening(ground, override)
        assert other_frames == frames
        assert other_log != log or (override and system in ("tarisia", "journeying"))


@pytest.mark.parametrize(
    ("system", "title", "rulings"),
    [
        ("darksun", "Embarkation", (0, 4, 7)),
        ("gloomtrail", "Encounter", (0, 5)),
        ("journeying", "What is met", (0, 5)),
    ],
)
def test_a_secret_roll_is_unseen(watch, system, title, rulings):
    """Tarisia has none: its secrets are cards, which are not settled until they are turned."""
    window = set_out(into_the_fog(watch, system))
    space_until(window, lambda prompt: isinstance(prompt, Roll) and prompt.title == title)
    seen, logs = set(), set()
    for ruling in rulings:
        window.playing.moves.answer(ruling)
        seen.add(view(window))
        logs.add(window.session.story.journey.log)
        press(window, "Step back")
    assert (len(seen), len(logs)) == (1, len(rulings))


def test_the_peril_rating_is_unseen_until_revealed(watch):
    easy, daunting = (set_out(watch(fogged_world(), planned(override=grade))) for grade in (1, 5))
    assert view(easy) == view(daunting)
    press(daunting, "Reveal the secrets")
    assert "Peril Rating 5" in view(daunting)[0]


def test_the_roll_for_the_number_of_events_is_unseen_and_makes_no_stir(watch):
    window = set_out(watch(fogged_world(), planned()))
    roll = space_until(window, lambda prompt: isinstance(prompt, Roll) and prompt.title == "Number of events")
    window.commands["journey.animate"].trigger()
    seen = set()
    for face in range(1, roll.dice[0] + 1):
        view(window)
        window.showing.screen.tray.skip()
        window.playing.moves.answer((face,), real=True)
        seen.add(view(window))
        assert not window.showing.screen.tray.moving
        press(window, "Step back")
    assert len(seen) == 1


def test_public_dice_tumble_for_players_and_the_log_waits(watch):
    window = set_out(watch(fogged_world(), planned()))
    space_until(window, lambda prompt: isinstance(prompt, Roll) and prompt.open)
    before = view(window)[0]
    window.commands["journey.animate"].trigger()
    space(window)
    assert view(window)[0] == before and window.showing.screen.tray.moving
    window.showing.screen.tray.skip()
    assert f"rolled {window.session.story.journey.moves[-1].answer[0]} on d" in view(window)[0]


def test_the_map_follows_the_fog_brush_and_undo(watch, qtbot):
    window = watch(secretive_world(), planned())
    shown, before = window.showing.screen.canvas.world, view(window)
    window.session.commit("Fog", [Paint("fog", np.array([shown.grid.cell(Hex(5, 10))]), SEEN)])
    qtbot.waitUntil(lambda: shown.terrain_at(Hex(5, 10)) is not None)
    assert shown.terrain_at(Hex(5, 10)).id == "lair" and shown.terrain_at(Hex(3, 3)).id == "salt-flats"
    window.session.undo_stack.undo()
    assert view(window) == before


def test_a_reveal_undone_while_the_players_map_is_being_made_never_shows(watch, qtbot):
    window = watch(secretive_world(), planned())
    session, feed = window.session, window.showing.screen.feed
    lair, other = (np.array([session.world.grid.cell(Hex(5, row))]) for row in (10, 9))
    view(window)
    shown = []
    feed.map_changed.connect(lambda: shown.append(feed.world.copy()))
    session.commit("Fog", [Paint("fog", lair, SEEN)])
    feed.catch_up(at_once=0)
    session.undo_stack.undo()
    session.commit("Fog", [Paint("fog", other, SEEN)])
    qtbot.waitUntil(lambda: bool(shown))
    assert shown == [public_world(session.world, as_pixels=True)]


def test_fog_that_falls_just_after_some_lifted_covers_the_very_next_frame(watch):
    window = watch(plain_world(terrain="forest"), planned())
    screen, everywhere = window.showing.screen, np.arange(window.session.world.grid.size)

    def forest_in_next_frame(cells, fog):
        window.session.commit("Fog", [Paint("fog", cells, fog)])
        screen.feed.catch_up(math.inf)
        red, green, _ = as_array(screen.canvas.grab().toImage()).transpose(2, 0, 1)
        return (green > red + 10).mean()

    view(window)
    forest_in_next_frame(everywhere, UNKNOWN)
    covered = view(window)[1]
    forest_in_next_frame(everywhere, EXPLORED)
    assert view(window)[1] != covered
    forest_in_next_frame(everywhere[:1], SEEN)
    assert forest_in_next_frame(everywhere[:1], EXPLORED) > 0.2
    assert forest_in_next_frame(everywhere, UNKNOWN) == 0
    assert view(window)[1] == covered


def test_it_fills_a_display_and_closes_with_the_window(open_window):
    window = set_out(open_window(story=planned()))
    press(window, "Players’ screen")
    screen = window.showing.screen
    QTest.keyClick(screen, Qt.Key.Key_F11)
    assert screen.isFullScreen()
    QTest.keyClick(screen, Qt.Key.Key_Escape)
    assert not screen.isFullScreen()
    window.session.undo_stack.setClean()
    window.close()
    assert not screen.isVisible() and not window.commands["players.screen"].isChecked()


def test_players_are_shown_the_ending_of_a_journey_played_at_once(watch):
    window = set_out(watch(plain_world(), planned("journeying")))
    view(window)
    window.commands["journey.play-on"].trigger()
    view(window)
    log = window.showing.screen.log
    assert "Arrival" in [log.log[line].text for line, _ in log.blocks_in_view()]


@pytest.mark.parametrize("move", ["stay", "pan", "zoom"])
def test_no_frame_shows_ground_once_the_fog_has_fallen(qtbot, move):
    world = plain_world(90, 60, "forest")
    canvas = MapCanvas(world, players=True)
    qtbot.addWidget(canvas)
    canvas.resize(500, 400)
    canvas.show()
    canvas.look_at((70, 45), 14)
    qtbot.waitUntil(lambda: canvas.sharp and not canvas._idle.isActive())

    def green():
        red, green, _ = as_array(canvas.grab().toImage()).transpose(2, 0, 1)
        return (green > red + 10).mean()

    assert green() > 0.5
    world.layers["fog"][:] = UNKNOWN
    canvas.show_world(world, MapChange(world.details, {"fog": np.arange(world.grid.size)}, whole=False))
    assert green() == 0
    if move == "pan":
        canvas.pan(QPointF(300, 200))
    elif move == "zoom":
        canvas.zoom(0.5)
    assert green() == 0


def test_fallen_fog_reaches_the_screen_with_nothing_to_prompt_it(qtbot):
    world = plain_world(90, 60, "forest")
    canvas = MapCanvas(world, players=True)
    qtbot.addWidget(canvas)
    canvas.show()
    qtbot.waitUntil(lambda: canvas.sharp and not canvas._idle.isActive())

    def green_on_screen():
        red, green, _ = as_array(canvas.screen().grabWindow(canvas.winId()).toImage()).transpose(2, 0, 1)
        return (green > red + 10).any()

    assert green_on_screen()
    world.layers["fog"][:] = UNKNOWN
    canvas.show_world(world, MapChange(world.details, {"fog": np.arange(world.grid.size)}, whole=False))
    qtbot.waitUntil(lambda: not green_on_screen())


def test_a_new_view_that_comes_with_the_fog_waits_for_the_held_frame(qtbot, monkeypatch):
    monkeypatch.setattr("hexjourney.ui.canvas.map_view._LONGEST_HOLD", math.inf)
    world, frames = plain_world(90, 60, "forest"), []
    canvas = MapCanvas(world, players=True)
    qtbot.addWidget(canvas)
    canvas.show()
    qtbot.waitUntil(lambda: canvas.sharp and not canvas._idle.isActive())
    canvas.add_overlay(lambda painter, view: frames.append(view.fleeting))
    world.layers["fog"][0] = UNKNOWN
    canvas.show_world(world, MapChange(world.details, {"fog": np.arange(1)}, whole=False))
    canvas.look_at((70, 45), 14)
    canvas.refresh()
    qtbot.waitUntil(lambda: canvas.sharp)
    assert frames and not any(frames)
