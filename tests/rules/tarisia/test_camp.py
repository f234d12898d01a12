"""Survival, Hope, Caches, changes of Pace, recovery, Rests and Incapacitation."""

import pytest

from hexjourney.errors import UserError
from hexjourney.rules.forecast import Forecast
from tests.rules.tarisia.table import BARE, CARDS, FAIL, PASS, RULES, SURE, Table, plan, setup


def at_camp(*sheets, **terms):
    return Table.dealt(*sheets, **terms).leg("3♣")


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ((3, 3), "Failure"),
        ((1, 4), "Success"),
        ((8, 2), "Success with 1 raise"),
        ((1, 1), "Critical failure"),
    ],
)
def test_survival_keeps_the_higher_die(faces, verdict):
    table = at_camp(BARE).roll(faces)
    assert table.texts("roll")[-1].endswith(f". {verdict}.")
    assert table.each("fatigue") == ["ailure" in verdict]


def test_the_gm_can_overrule_a_roll():
    table = at_camp(BARE).roll(FAIL)
    table.overrule(0)
    assert table.each("fatigue") == [0]


def test_hope_buys_rerolls_until_it_runs_out():
    table = at_camp({"hope": 2}).roll(FAIL).pick("Spend Hope").roll(FAIL).pick("Spend Hope").roll(FAIL)
    assert (table.each("hope"), table.prompt.options) == (
        [0],
        ["Add the Caches Die (d4)", "Take the Fatigue"],
    )
    assert at_camp().roll(FAIL).pick("Spend Hope").roll(PASS).each("fatigue") == [0]


@pytest.mark.parametrize(("keep_better", "total"), [(False, 2), (True, 3)])
def test_a_reroll_stands_unless_the_house_keeps_the_better(keep_better, total):
    table = at_camp(rules={"hope.keep-better": keep_better}).roll((3, 1)).pick("Spend Hope").roll((2, 1))
    assert table.pick("Add the Caches").prompt.bonus == total


def test_nothing_mends_a_critical_failure():
    table = at_camp({"survival-bonus": 4}).roll((1, 1))
    assert (table.prompt.title, table.each("fatigue"), table.each("hope")) == ("Camp", [1], [3])


@pytest.mark.parametrize(
    ("die", "face", "after", "fatigue"),
    [("d12", 2, "d10", 0), ("d4", 1, "d4-2", 1), ("d4-2", 3, "empty", 1), ("d4-2", 5, "empty", 0)],
)
def test_the_caches_die_adds_to_the_roll_and_drops_a_step(die, face, after, fatigue):
    table = at_camp({"caches": die}).roll(FAIL).pick("Add the Caches").roll(face)
    assert (table.each("caches"), table.each("fatigue")) == ([after], [fatigue])


def test_caches_larger_than_strength_encumber():
    sheets = ({"caches": "d8", "strength": "d6"}, {"caches": "d8", "strength": "d8"})
    assert Table.dealt(*sheets).figure("Encumbered") == "A"
    assert "leave A Encumbered" in plan(*sheets).cautions[0].text


def test_camp_sheds_a_level_for_those_who_passed_or_have_caches():
    tired = {"fatigue": 1, "hope": 0}
    table = at_camp(tired | BARE, tired, tired | BARE).roll(SURE, FAIL, FAIL).pick("Take the Fatigue")
    assert table.pick("Break camp").each("fatigue") == [0, 1, 2]


def test_speeding_up_takes_cards_and_tires_at_once():
    table = at_camp().roll(PASS).pick("Speed up to Forced")
    assert (table.facedown, table.each("fatigue")) == (2, [2])


def test_slowing_adds_cards_and_comes_before_recovery():
    table = at_camp(pace="forced").roll(SURE).pick("Slow to Normal")
    assert (table.facedown, table.each("fatigue")) == (4, [1])


def test_a_change_of_pace_leaves_a_card_and_none_follows_the_last_leg():
    table = at_camp(legs=3).roll(PASS)
    assert [option.split(" (")[0] for option in table.prompt.options[2:]] == ["Speed up to Fast"]
    assert table.pick("Speed up", "Break camp").leg("4♣", SURE).journey.finished


def test_a_rest_is_a_choice_of_two_cards_a_legs_time_and_two_levels():
    table = at_camp(BARE | {"fatigue": 1}).roll(FAIL).pick("Rest")
    step = table.journey.step
    table.draw("K♠", "4♦")
    assert (table.prompt.cards, table.prompt.default) == ((CARDS["K♠"], CARDS["4♦"]), 1)
    table.pick("Threat", "Move on").roll(SURE).pick("Break camp")
    assert table.texts("event")[-1] == "Threat (K♠)"
    assert (table.each("fatigue"), table.facedown, table.journey.step, table.journey.day) == ([0], 4, step, 6)
    assert {CARDS["K♠"], CARDS["4♦"]}.isdisjoint(table.prompt.cards)


@pytest.mark.parametrize(("choice", "fortune"), [("Fortune", "Yes"), ("Hazard", None)])
def test_a_joker_at_a_rest_counts_only_if_chosen(choice, fortune):
    assert at_camp().roll(PASS).pick("Rest").draw("Red Joker", "4♣").pick(choice).figure("Fortune") == fortune


def test_incapacitation_restores_normal_pace_and_needs_a_rest():
    table = at_camp({"hope": 0}, {}, pace="forced").roll(FAIL, SURE).pick("Take the Fatigue")
    assert (table.each("fatigue"), table.figure("Pace"), table.facedown) == ([3, 1], "Normal", 4)
    assert table.prompt.options == ["Rest for a Leg", "Leave A behind"]
    table.pick("Rest").draw("4♣", "5♣").pick("Hazard (4", "Move on")
    assert table.prompt.who == "B"
    assert table.roll(SURE).each("fatigue") == [2, 1]
    assert table.pick("Break camp").each("fatigue") == [0, 0]


def test_falling_in_an_event_slows_the_party_at_once():
    table = Table.dealt({}, {}, pace="fast").draw("3♣").pick("Record").fill(who="0", fatigue=2)
    assert (table.figure("Pace"), table.facedown, table.prompt.who) == ("Normal", 4, "B")


def test_falling_after_the_last_leg_puts_back_no_cards():
    table = at_camp(BARE, pace="forced", legs=3).roll(FAIL)
    assert (table.journey.finished, table.each("fatigue")) == (True, [3])


def test_an_ally_left_behind_stays_out_of_journeys():
    table = at_camp(BARE, {}, pace="forced").roll(FAIL, SURE).pick("Leave A")
    assert (table.each("left-behind"), table.row("Action Cards").captions) == ([True, False], ("B",))
    assert table.leg("4♣").prompt.who == "B"
    assert Table.begin(setup({"left-behind": True}, {})).prompt.who == "B"
    with pytest.raises(UserError, match="left behind"):
        Table.begin(setup({"left-behind": True}))


def test_a_party_that_starts_with_someone_fallen_must_rest_first():
    table = Table.dealt({"fatigue": 3}, pace="fast")
    assert (table.prompt.options, table.facedown) == (["Rest for a Leg"], 5)


def test_standing_orders_give_up_on_endless_rests():
    hopeless = [BARE | {"survival": "unskilled", "survival-bonus": -6}] * 30
    forecast = Forecast(setup(*hopeless)).run(5)
    assert forecast.mean(RULES.measures[0]) == 1


def test_caches_are_topped_up_before_a_journey_and_a_safe_rest_mends_everything():
    assert Table.dealt(BARE, {"caches": "d8"}, restock=True).each("caches") == ["d4", "d8"]
    worn = setup(BARE | {"fatigue": 3})
    sheet = RULES.rest(worn.party, 2, worn.tables).members[0].sheet("tarisia")
    assert (sheet["fatigue"], sheet["hope"], sheet["caches"]) == (1, 3, "d4")
