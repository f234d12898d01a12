import random

import pytest
from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.rules.fields import Field, fill_in
from hexjourney.rules.journey import Move
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Roll
from hexjourney.rules.systems import SYSTEM_NAMES
from tests.builders import setup_for

every_system = pytest.mark.parametrize("system_id", SYSTEM_NAMES)


def played(system_id, moves):
    """The journey after each move."""
    playthrough, dice = Playthrough.begin(setup_for(system_id, "sandy-wastes:45")), random.Random(3).random
    history = [playthrough.journey]
    while playthrough.prompt and len(history) <= moves:
        playthrough.answer(playthrough.prompt.automatic(dice))
        history.append(playthrough.journey)
    return playthrough, history


@every_system
def test_each_step_back_returns_to_the_journey_as_it_was(system_id):
    playthrough, history = played(system_id, 12)
    for earlier in history[-2::-1]:
        playthrough.step_back()
        assert playthrough.journey == earlier


@every_system
def test_a_refused_answer_changes_nothing(system_id):
    playthrough, history = played(system_id, 2)
    with pytest.raises(UserError):
        playthrough.answer((5000, 5000, 5000))
    assert playthrough.journey == history[-1]


@every_system
@pytest.mark.parametrize("difference", ["days", "moves"])
def test_a_journey_that_replays_differently_keeps_its_log_and_goes_on(system_id, difference):
    stored = played(system_id, 2)[0].journey
    if difference == "days":
        stored = replace(stored, log=(replace(stored.log[0], day=9), *stored.log[1:]))
    else:
        stored = replace(stored, moves=(Move((999, 999, 999)), *stored.moves))
    playthrough = Playthrough(stored)
    playthrough.play_on(random.Random(1).random)
    journey = playthrough.journey
    assert journey.finished
    assert journey.log[: len(stored.log)] == stored.log
    assert all(
        entry.step >= stored.step and entry.day >= stored.day for entry in journey.log[len(stored.log) :]
    )
    again = Playthrough(journey)
    again.step_back()
    assert again.journey.log[: len(stored.log)] == stored.log


@every_system
def test_new_wording_alone_reopens_at_the_same_prompt(system_id):
    playthrough = played(system_id, 2)[0]
    stored = playthrough.journey
    older = replace(stored, log=(replace(stored.log[0], text="As an older version put it."), *stored.log[1:]))
    reopened = Playthrough(older)
    assert (reopened.prompt, reopened.journey) == (playthrough.prompt, stored)


def test_another_result_of_the_same_roll_is_not_taken_for_new_wording():
    stored = played("darksun", 1)[0].journey
    log = tuple(replace(e, text="Rolled 3. Another row.") if e.kind == "roll" else e for e in stored.log)
    assert Playthrough(replace(stored, log=log)).journey.log[: len(log)] == log


def test_a_finished_journey_is_read_and_never_replayed():
    stored = replace(played("darksun", 999)[0].journey, moves=(Move((99,)),))
    playthrough = Playthrough(stored)
    assert (playthrough.journey, playthrough.prompt) == (stored, None)
    with pytest.raises(UserError, match="earlier version"):
        playthrough.step_back()
    assert playthrough.journey == stored


def test_overruling_keeps_the_notes_written_since():
    playthrough, _ = played("darksun", 1)
    playthrough.note("The inn was full.")
    playthrough.overrule(7)
    texts = [entry.text for entry in playthrough.journey.log]
    assert "The inn was full." in texts
    assert any("Fine Weather" in text for text in texts)


def test_a_check_shows_each_modifier():
    modifiers = [("Observation", 17), ("Hard terrain", -5), ("Dark Signs", -10)]
    reckoning = Roll("Check", "Senna", (20,), modifiers, "under").reckoning()
    assert reckoning == "Observation 17, Hard terrain −5, Dark Signs −10: needs 2 or less"


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        (Field("Bonus", 0), " −3 ", -3),
        (Field("Bonus", 0), "+2.0", 2),
        (Field("Dead", False), "Yes", True),
        (Field("Role", "none", choices={"none": "None", "look-out": "Look-out"}), "Look Out", "look-out"),
    ],
)
def test_a_field_takes_a_value_however_it_is_spelt(field, typed, value):
    assert field.checked(typed) == value


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        (Field("Bonus", 0), "1.5"),
        (Field("Bonus", 0), "100"),
        (Field("Gallons", 0.0), "nan"),
        (Field("Text", "{name} falls.", prose=True), "{nmae} falls."),
        (Field("Text", "{name} falls.", prose=True), " "),
    ],
)
def test_a_field_refuses_what_cannot_stand(field, typed):
    with pytest.raises(UserError):
        field.checked(typed)


def test_braces_in_a_name_are_not_filled_in_again():
    assert fill_in("{name} meets {other} :-{", name="{other}", other="Kesh") == "{other} meets Kesh :-{"
