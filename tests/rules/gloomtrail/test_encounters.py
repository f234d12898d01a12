"""The encounter table, its eleven rows, settings and landmarks."""

import random

import pytest
from msgspec.structs import replace

from hexjourney.routing.survey import Survey
from hexjourney.routing.surveyor import survey_listed
from hexjourney.world.features import PLACE_KINDS
from tests.rules.gloomtrail.table import RULES, Table, plan

TITLES = [
    "Ambush on the Road",
    "Blocked Crossing",
    "Dangerous Crossing",
    "Dubious Company",
    "Hidden Ruin",
    "Hostile Territory",
    "Landmark",
    "Lost Path",
    "Merciless Storm",
    "Sign of Hope",
    "Territorial Predator",
]
# A check needs 8, with +2.
MAKES, MISSES = 6, 5
NEXT = "The next stretch"


def meeting(face, *sheets, **terms):
    """On day 4 of 12, with 16 rations left and two encounters to come."""
    return Table.of(*sheets, **terms).march().roll(face)


def test_a_d12_runs_over_the_eleven_in_order():
    assert [meeting(face).texts("event")[0] for face in range(1, 12)] == TITLES


def test_twelve_is_the_gms_choice_and_standing_orders_roll_again():
    assert meeting(12).pick("Lost Path").texts("event") == ["Lost Path"]
    table = meeting(12)
    table.answer(table.prompt.default)
    assert table.roll(9).texts("event") == ["Merciless Storm"]


@pytest.mark.parametrize(("face", "hour"), [(1, "9 am"), (4, "12 pm"), (12, "8 pm")])
def test_the_hour_is_a_d12_and_eight(face, hour):
    assert meeting(9, hour=True).roll(face).texts("event") == [f"Merciless Storm, at {hour}"]


def test_a_d8_gives_the_setting():
    table = meeting(9, setting=True, rules={"setting.corrupted": "It stinks."})
    assert (table.prompt.dice, len(set(table.prompt.outcomes))) == ((8,), 8)
    assert "It stinks." in table.roll(3).told()


def test_a_prepared_sequence_comes_in_order_with_gaps_rolled():
    table = Table.of(days=16, **{"prepared.1": "hope", "prepared.3": "ruin"})
    table.march().pick("Pass").march().pass_by().march()
    assert table.texts("event") == ["Sign of Hope", "Sign of Hope", "Hidden Ruin"]
    assert "Hidden Ruin" in plan(**{"prepared.3": "ruin"}).cautions[0].text


def test_an_ambush_catches_off_guard_only_after_a_setback_on_that_stretch():
    assert "off guard" not in meeting(1).pick("Fight").told()
    assert "off guard" in Table.of().march(1).roll(2, 1).pick("Fight").prompt.why
    assert "off guard" not in Table.of().march(1).roll(2).pass_by().march().roll(1).told()


def test_an_ambush_can_be_paid_off_if_there_are_rations():
    assert meeting(1).pick("Hand over").rations == 12
    assert meeting(1, rations=0).pick("Hand over").prompt.title == "A fight"


@pytest.mark.parametrize(
    ("face", "way"), [(1, "Talk"), (6, "Slip past"), (6, "Negotiate"), (11, "Throw it off"), (11, "Drive it")]
)
def test_a_check_avoids_a_fight(face, way):
    assert meeting(face).pick(way).roll(MAKES).prompt.title == NEXT
    assert meeting(face).pick(way).roll(MISSES).prompt.title == "A fight"


@pytest.mark.parametrize(("face", "way"), [(6, "Face"), (11, "Face"), (5, "Play it out")])
def test_the_gm_records_what_came_of_a_scene(face, way):
    table = meeting(face).pick(way).fill(note="They were spies", rations=-99, fatigue=3, wounds_1=2)
    assert (table.rations, table.each("fatigue"), table.each("wounds")) == (0, [3, 3], [0, 2])
    assert table.texts("note") == ["They were spies"] and "spies" not in table.told()


@pytest.mark.parametrize(("face", "way"), [(2, "Look for"), (3, "Look for"), (8, "Press on")])
def test_going_round_or_pressing_on_lost_adds_a_stretch(face, way):
    table = meeting(face).pick(way)
    assert (table.ahead, table.figure("Days to go"), table.journey.step) == (3, "12", 4)


def test_going_round_a_dangerous_crossing_takes_several_days_even_on_a_short_stretch():
    table = meeting(3, danger="deadly").pick("Look for")
    assert table.journey.day + int(table.figure("Days to go")) == 12 + 3


@pytest.mark.parametrize(("face", "way"), [(2, "Improvise"), (5, "Work out"), (5, "Climb")])
@pytest.mark.parametrize(("roll", "day"), [(MAKES, 4), (MISSES, 5)])
def test_a_failed_way_through_costs_a_day_but_counts(face, way, roll, day):
    table = meeting(face).pick(way).roll(roll)
    assert (table.journey.day, table.ahead) == (day, 2)


def test_the_best_athlete_leads_a_dangerous_crossing_and_risks_a_wound():
    table = meeting(3, {}, {"skills.athletics": 3}).pick("Try").roll(4)
    assert (table.each("wounds"), table.ahead) == ([0, 1], 2)


def test_dubious_company_gives_or_steals_and_its_name_is_kept_from_players():
    assert [meeting(4).pick("Accept").roll(roll).rations for roll in (MAKES, MISSES)] == [18, 14]
    table = meeting(4).pick("Keep away")
    assert table.rations == 16 and "Dubious" not in table.told()


def test_a_lost_party_searches_by_the_day_or_presses_on():
    table = meeting(8).pick("Search").roll(MISSES).pick("Spend a day").roll(MAKES)
    assert (table.journey.day, table.rations, table.ahead) == (5, 14, 2)
    assert meeting(8).pick("Search").roll(MISSES).pick("Press on").ahead == 3


def test_a_storm_costs_a_day_or_a_d6_of_fatigue():
    assert meeting(9).pick("Take shelter").journey.day == 5
    table = meeting(9).pick("Push on")
    assert table.prompt.dice == (6,)
    assert (table.roll(2, 6).each("fatigue"), table.journey.day) == ([2, 6], 4)


def test_a_sign_of_hope_rewards_the_effort():
    table = Table.of().march(1).roll(3, 10).pick("Try").roll(MAKES)
    assert (table.each("fatigue"), table.rations) == ([0, 0], 18)
    assert meeting(10).pick("Try").roll(MISSES).each("fatigue") == [4, 4]


def test_a_landmark_has_a_d12_and_a_question_for_the_gm():
    table = meeting(7).roll(11, 2)
    assert table.texts("reminder") == ["Tower. Who holds it? Bandits lying low."]
    assert "Bandits" not in table.told()
    assert table.pick("Explore").prompt.title == "Tower"


def test_an_abandoned_campsite_rolls_again():
    assert "but merchants with their wagons left" in meeting(7).roll(2, 4, 4, 2).texts("reminder")[0]


def test_landmarks_can_be_rolled_alone_for_the_map():
    dice, tables = random.Random(1).random, RULES.book.tables({})
    places = {RULES.roll_landmark(tables, dice) for _ in range(2000)}
    assert len({name for name, _, _ in places}) == 12
    assert len(places) == 12 * 4 + 2  # three ways for a campsite to have been abandoned
    assert {kind for _, kind, _ in places} <= set(PLACE_KINDS)


def test_the_arrival_may_have_a_challenge():
    table = Table.of(days=1).march().pick("A last challenge").fill(wounds_0=1)
    assert (table.journey.finished, table.each("wounds")) == (True, [1, 0])


def test_players_learn_nothing_from_what_lies_ahead():
    road = survey_listed("road:1").start

    def seen(name, prepared):
        hidden = replace(road, name=name, place=name, known=False, secret=True)
        table = Table.of(hexes=Survey(road, (road, *[hidden] * 11), 24), **{"prepared.2": prepared}).march()
        figures = (*table.journey.status.figures, *table.journey.plan.figures)
        public = [each for each in figures if each.audience == "all"]
        assert not {"Danger level", "Encounters", "Encounters to come"} & {each.label for each in public}
        told = table.pass_by().told()
        table.play_on(random.Random(1).random)
        assert name.lower() not in table.told().lower()
        return told, public

    assert seen("Wyrmfen", "ambush") == seen("Glasswood", "hope")
