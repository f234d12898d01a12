import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QLineEdit

from hexjourney.formats.campaign_file import load, save
from hexjourney.grid.hexes import Hex
from hexjourney.render.track import Pin, Track
from hexjourney.rules.log import Entry
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Ask, Choose, Draw, Roll
from hexjourney.ui.journey.gm_log import GmLog
from hexjourney.world.edits import Revise
from hexjourney.world.features import Label
from tests.ui.driving import LEFT, choose_item, hover_hex, named, press, shown_text, type_into, when_asked
from tests.ui.journey.table import (
    GOAL,
    START,
    SYSTEMS,
    from_menu,
    key,
    menu_titled,
    planned,
    set_out,
    space,
    space_until,
)

ENTER = Qt.Key.Key_Return


@pytest.fixture
def start(open_window):
    return lambda system="darksun", **how: set_out(open_window(story=planned(system)), **how)


def answers(window):
    return [move.answer for move in window.session.story.journey.moves]


def log_text(window):
    return window.playing.page.log.toPlainText()


def test_with_no_journey_the_page_says_what_to_do(window):
    window.panel.show_page("journey")
    assert "press Set Out" in shown_text(window.panel)
    assert not window.commands["journey.next"].isEnabled()
    press(window, "Plan a Route")
    assert window.panel.current == "route"


@pytest.mark.parametrize("system", SYSTEMS)
def test_space_plays_a_whole_journey_into_the_chronicle(start, system):
    window = start(system)
    window.resize(1366, 700)
    for _ in range(300):
        if window.session.story.journey.finished:
            break
        space(window)
        assert window.height() == 700
    journey = window.session.story.journey
    assert journey.finished
    assert journey.log[-1].text.splitlines()[0] in log_text(window)
    assert named(window, "Save PDF") and named(window, "Print")
    assert window.playing.walk.position == journey.step
    press(window, "Enter in the Chronicle")
    story = window.session.story
    assert (story.journey, len(story.chronicle), story.party.hex) == (None, 1, GOAL)


def test_set_out_and_play_to_the_end_are_two_clicks(open_window):
    window = open_window(story=planned())
    press(window, "Set Out")
    press(window, "Play to the End")
    assert named(window, "Save PDF")


def test_a_long_play_to_the_end_can_be_cancelled_and_changes_nothing(start, monkeypatch):
    window, cancelled, play_on = start(), threading.Event(), Playthrough.play_on
    before = window.session.story
    with monkeypatch.context() as patch:
        patch.setattr(Playthrough, "play_on", lambda *given: (play_on(*given), cancelled.wait(30)))
        when_asked(lambda dialog: press(dialog, "Cancel"), progress=True)
        press(window, "Play to the End")
    cancelled.set()
    assert window.session.story == before
    press(window, "Continue the journey")
    assert len(answers(window)) == len(before.journey.moves) + 1


def test_a_roll_shows_who_and_each_modifier(start):
    window = start()
    roll = space_until(window, lambda prompt: isinstance(prompt, Roll) and prompt.goal == "under")
    text = named(window, "What is asked").text().replace("&nbsp;", " ")
    assert roll.who in text and f"Needs {roll.bonus} or less" in text
    assert all(name in text for name, _ in roll.modifiers)
    assert window.playing.page.card.large.text() == "Roll d20"


def test_nothing_is_given_away_until_the_dice_land_and_a_press_lands_them(start):
    window = start(animate=True)
    before = log_text(window), shown_text(window.panel)
    space(window)
    assert window.playing.tray.moving and len(answers(window)) == 1
    assert (log_text(window), shown_text(window.panel)) == before
    space(window)
    assert not window.playing.tray.moving and len(answers(window)) == 1
    (face,) = answers(window)[0]
    assert f"Rolled {face} on d12" in log_text(window)
    assert [lying.die.face for lying in window.playing.tray.throw.dice] == [face]


def test_dice_land_by_themselves(start, qtbot):
    window = start(animate=True)
    with qtbot.waitSignal(window.playing.tray.landed):
        space(window)
    assert "on d12" in log_text(window)


def test_space_rolls_nothing_in_a_text_field_or_on_another_page(start):
    window = start()
    named(window, "Real dice").setFocus()
    space(window)
    window.panel.show_page("party")
    window.canvas.setFocus()
    space(window)
    assert answers(window) == []


def test_real_dice_are_typed_and_a_bad_one_is_refused_at_the_field(start):
    window = start(animate=True)
    key(window, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    field = window.focusWidget()
    type_into(field, "13", ENTER)
    assert "A d12 cannot show 13." in shown_text(window.panel) and answers(window) == []
    type_into(field, "7", ENTER)
    assert answers(window) == [(7,)] and "Rolled 7 on d12" in log_text(window)
    assert field.hasFocus() and field.text() == ""


def test_the_large_button_takes_dice_that_were_typed(start):
    window = start()
    QTest.keyClicks(named(window, "Real dice"), "11")
    press(window, "Roll d12")
    assert answers(window) == [(11,)]


def test_real_cards_are_typed_or_picked_and_the_rest_dealt_in_one_press(start):
    window = start("tarisia")
    type_into(named(window, "Real card"), "ace of spades", ENTER)
    type_into(named(window, "Real card"), "AS", ENTER)
    assert "already left the deck" in shown_text(window.panel)
    from_menu(menu_titled(window, "Pick the Result"), "Jokers", "Red Joker")
    press(window, "Deal All")
    assert answers(window)[:2] == [51, 53]
    assert len(answers(window)) == len(window.session.story.party.members)
    assert isinstance(window.playing.stage.prompt, Draw)


def test_a_row_is_picked_and_then_overruled(start):
    window = start()
    rows = window.playing.stage.prompt.outcomes
    from_menu(menu_titled(window, "Pick the Result"), rows[2])
    assert f"the GM rules {rows[2]}" in log_text(window)
    from_menu(menu_titled(window, "Overrule the Last Roll"), rows[6])
    assert answers(window) == [6] and f"the GM rules {rows[2]}" not in log_text(window)


def test_any_option_of_a_choice_is_one_click(start):
    window = start("tarisia")
    choice = space_until(window, lambda prompt: isinstance(prompt, Choose) and len(prompt.options) > 1)
    other = (choice.default + 1) % len(choice.options)
    press(window, choice.options[other])
    assert answers(window)[-1] == other


def test_a_form_refuses_a_bad_entry_and_takes_a_good_one(start):
    window = start("journeying")
    space_until(window, lambda p: isinstance(p, Choose) and "Change supplies or condition" in p.options)
    press(window, "Change supplies or condition")
    form, made = window.playing.stage.prompt, len(answers(window))
    assert isinstance(form, Ask)
    number = next(each for each in form.fields if type(each.default) in (int, float) and not each.choices)
    type_into(named(window, number.label, QLineEdit), "lots", ENTER)
    assert "not “lots”" in shown_text(window.panel) and len(answers(window)) == made
    type_into(named(window, number.label, QLineEdit), "2", ENTER)
    assert answers(window)[-1][number.key] == 2


@pytest.mark.parametrize("public", [False, True])
def test_a_note_comes_out_as_typed(start, public):
    window, words = start(), '<b>&"Tyr"</b> | *x*'

    def write(dialog):
        QTest.keyClicks(named(dialog, "Note"), words)
        named(dialog, "Players may read it", QCheckBox).setChecked(public)
        press(dialog, "Add Note")

    when_asked(write)
    press(window, "Add a note")
    assert words in log_text(window)
    assert window.playing.page.log.is_secret(len(window.session.story.journey.log) - 1) is not public


def test_stepping_back_one_step_and_to_a_line(start):
    window = start()
    opening, first = log_text(window), window.playing.stage.prompt
    space(window)
    space(window)
    press(window, "Step back")
    assert len(answers(window)) == 1
    space(window)
    log = window.playing.page.log
    log.verticalScrollBar().triggerAction(log.verticalScrollBar().SliderAction.SliderToMinimum)
    place = next(place for line, place in log.blocks_in_view() if log.log[line].kind == "roll")
    QTest.mouseMove(log.viewport(), QPoint(60, round(place.center().y())))
    press(log, "Step back to just before this line")
    assert (answers(window), log_text(window), window.playing.stage.prompt) == ([], opening, first)


def test_a_secret_has_its_hint_beside_it_until_it_is_revealed(open_window):
    window = set_out(open_window(story=planned().with_options({"hints": True})))
    space(window)
    hint = next(e.hint for e in window.session.story.journey.log if e.kind == "narration" and e.hint)
    assert f"Read aloud  {hint}" in log_text(window)
    press(window, "Reveal the secrets")
    assert window.session.story.journey.revealed and "Read aloud" not in log_text(window)


@pytest.mark.parametrize(("command", "reply", "kept"), [("end", "End Here", 1), ("abandon", "Abandon", 0)])
def test_ending_early_asks_first_and_can_be_undone(start, command, reply, kept):
    window = start()
    space(window)
    for pressed, open_after in (("Cancel", True), (reply, False)):
        when_asked(lambda dialog, pressed=pressed: press(dialog, pressed))
        window.commands[f"journey.{command}"].trigger()
        assert (window.session.story.journey is not None) is open_after
    assert len(window.session.story.chronicle) == kept
    window.session.undo_stack.undo()
    assert len(window.playing.stage.journey.moves) == 1


def test_a_journey_saved_half_way_reopens_on_its_page(start, open_window, tmp_path):
    window = start()
    for _ in range(3):
        space(window)
    save(window.session.campaign, tmp_path / "half.hexjourney")
    again = open_window()
    again.session.open(load(tmp_path / "half.hexjourney"))
    assert again.panel.current == "journey" and not again.playing.tray.moving
    assert named(again, "What is asked").text() == named(window, "What is asked").text()
    assert log_text(again) == log_text(window)


def test_a_journey_under_unknown_rules_can_still_be_read(start):
    window = start()
    journey = window.session.story.journey
    window.session.set_journey("Open", replace(journey, setup=replace(journey.setup, system="later")))
    assert "can be read" in shown_text(window.panel) and "Embarkation" in log_text(window)


def test_a_pin_hangs_below_its_hex_rather_than_hide_a_name(start):
    window = start()
    canvas, session, at = window.canvas, window.session, Hex(6, 5)
    canvas.look_at(session.world.grid.centre(at), 16)

    def inked_sides():
        window.playing.walk.show_track(Track((at,), pins=(Pin(at, "1"),)), animate=False)
        canvas.sharpen()
        picture, tip = canvas.viewport().grab().toImage(), canvas.view.centre(at).toPoint()
        return [picture.pixelColor(tip + QPoint(-5, down)).name() == "#2e241b" for down in (-18, 18)]

    assert inked_sides() == [True, False]
    above = canvas.view.to_map(canvas.view.centre(at) - QPointF(0, 18))
    session.commit("Add", [Revise(replace(session.world.details, labels=(Label("Long Ridge", above, 1),)))])
    assert inked_sides() == [False, True]


def test_a_pin_tells_its_hex_and_day(start):
    window = start()
    press(window, "Play to the End")
    journey = window.session.story.journey
    event = [entry for entry in journey.log if entry.kind == "event"][-1]
    hover_hex(window, at := journey.hex_of(event))
    assert window.playing.walk.track.pins[-1].text.endswith(
        f"hex {window.session.world.number(at)} · day {event.day}"
    )


def test_a_long_log_sets_only_its_end_and_keeps_new_narration_in_view(qtbot):
    log = GmLog()
    qtbot.addWidget(log)
    log.resize(360, 150)
    log.show()
    lines = [Entry("roll", f"Roll {number}.") for number in range(5_000)]
    log.show_log(lines, str)
    assert log.document().blockCount() < 100 and [line for line, _ in log.blocks_in_view()][-1] == 4_999
    log.show_log([*lines, Entry("narration", "Dust rises."), *lines[:20]], str)
    assert 5_000 in [line for line, place in log.blocks_in_view() if place.top() >= 0]
    log.verticalScrollBar().triggerAction(log.verticalScrollBar().SliderAction.SliderToMinimum)
    assert "Roll 4800." not in log.toPlainText()
    QTest.mouseClick(log.viewport(), LEFT, pos=QPoint(50, 10))
    assert "Roll 4800." in log.toPlainText()


def test_the_party_and_the_date_are_at_hand(start):
    window = start()
    press(window, "Party’s state")
    text = shown_text(window.panel)
    assert "1 Scorch" in text and all(member.name in text for member in window.session.story.party.members)


def test_the_token_walks_and_stays_in_view(start, qtbot):
    window = start(animate=True)
    window.canvas.look_at(window.session.world.grid.centre(START), 60)
    press(window, "Play to the End")
    assert window.playing.walk.position < 12
    qtbot.waitUntil(lambda: window.playing.walk.position == 12)
    qtbot.waitUntil(lambda: window.canvas.view.rect.contains(window.canvas.view.centre(GOAL)))


def test_a_number_typed_anywhere_is_a_real_roll(start):
    window = start()
    for each in (Qt.Key.Key_1, Qt.Key.Key_1, ENTER):
        key(window, each)
    assert answers(window) == [(11,)]
    window.panel.show_page("route")
    key(window, Qt.Key.Key_3)
    assert not window.playing.stage.tray.moving and answers(window) == [(11,)]


def test_a_day_of_heat_is_one_press_and_one_line(open_window):
    window = set_out(open_window(story=planned().with_options({"heat": "furnace"})))
    space_until(window, lambda prompt: prompt.title == "Heat protection check")
    lines, moves = len(window.session.story.journey.log), len(answers(window))
    assert window.playing.page.card.large.text() == "Roll All of Day 1"
    space(window)
    assert window.session.story.journey.log[lines].text.startswith("Day 1.")
    assert len(answers(window)) >= moves + 3  # all but the elf


def test_setting_out_again_by_other_rules_enters_the_finished_journey_first(start):
    window = start()
    press(window, "Play to the End")
    window.commands["journey.begin"].trigger()
    assert window.session.story.journey.finished and not window.session.story.chronicle
    window.panel.show_page("route")
    choose_item(named(window.panel, "Rules"), "Gloomtrail")
    window.planning.planner.settled()
    press(window, "Set Out")
    story = window.session.story
    assert (story.journey.setup.system, story.chronicle[0].setup.system) == ("gloomtrail", "darksun")
