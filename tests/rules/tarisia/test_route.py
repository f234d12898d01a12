"""Legs, Pace, the deal and Journey Events."""

import pytest
from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.routing.survey import Step, Survey
from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.tarisia.lands import land_of
from tests.rules.scripted import GROUND
from tests.rules.tarisia.table import BARE, CARDS, FAIL, PASS, RULES, SURE, Table, plan, setup


@pytest.mark.parametrize(("days", "legs"), [(1, 3), (7, 3), (8, 5), (59, 5), (60, 7)])
def test_days_weeks_and_months_give_three_five_and_seven_legs(days, legs):
    found = plan(hexes=replace(survey_listed(f"road:{days}"), miles_per_hex=24))
    assert (found.days, found.data["legs"], found.figures[0].value) == (days, legs, str(legs))


def test_mounts_and_vessels_change_the_days_and_the_gm_may_set_the_legs():
    assert plan(hexes="road:48").days == 10
    assert plan(hexes="road:48", means="mount").days == 6
    assert plan(hexes="silt-unknown:48", means="vessel").days == 8
    assert plan(legs=9).data["legs"] == 9


@pytest.mark.parametrize(
    ("pace", "legs", "fatigue", "days"), [("normal", 5, 0, 13), ("fast", 4, 1, 11), ("forced", 3, 2, 8)]
)
def test_pace_trades_legs_and_days_for_fatigue(pace, legs, fatigue, days):
    table = Table.dealt(pace=pace)
    assert (table.facedown, table.each("fatigue"), table.journey.plan.days) == (legs, [fatigue], days)
    for rank in range(3, 3 + legs):
        table.leg(f"{rank}♣", SURE)
        if table.prompt:
            table.pick("Break camp")
    assert (table.journey.finished, table.journey.day, table.journey.step) == (True, days, 20)
    assert table.each("fatigue") == [fatigue]


def test_a_pace_too_quick_for_the_route_is_eased():
    table = Table.dealt(pace="forced", legs=2)
    assert (table.facedown, table.figure("Pace")) == (1, "Fast")


def test_the_deal_and_the_token():
    table = Table.dealt({}, {})
    assert (table.row("Action Cards").captions, table.row("Route").token) == (("A", "B"), -1)
    with pytest.raises(UserError, match="already left the deck"):
        table.draw("2♣")
    table.draw("9♥")
    assert (table.row("Route").cards, table.row("Route").token) == ((CARDS["9♥"], -1, -1, -1, -1), 0)
    assert table.journey.step == 2
    assert table.pick("Move on").journey.step == 4


@pytest.mark.parametrize(
    ("card", "kind"),
    [("5♠", "Threat"), ("5♣", "Hazard"), ("5♥", "Encounter"), ("5♦", "Discovery"), ("Red Joker", "Fortune")],
)
def test_the_suit_gives_the_event(card, kind):
    assert Table.dealt().draw(card).texts("event") == [f"{kind} ({card})"]


def test_cards_set_the_order_of_action():
    table = Table.begin(setup({}, {}, {}, {})).draw("9♦", "Black Joker", "A♣", "9♠", "9♥")
    assert "Order of action: B (Black Joker), C (A♣), D (9♠), the Encounter (9♥), A (9♦)." in table.texts()


def test_fortune_lifts_the_penalty_for_good_but_fatigue_still_incapacitates():
    table = Table.dealt(BARE, pace="forced").leg("Red Joker", (4, 1)).pick("Break camp").leg("3♣")
    assert (table.prompt.bonus, table.each("fatigue")) == (0, [2])
    assert table.roll(FAIL).each("fatigue") == [3]


def test_a_joker_in_a_hand_is_no_fortune():
    assert Table.begin(setup(pace="fast")).draw("Red Joker").leg("3♣").prompt.bonus == -1


def test_quick_travel_is_one_card_with_no_route_or_camp():
    table = Table.begin(setup(pace="quick")).draw("Red Joker")
    assert [row.label for row in table.journey.status.cards] == ["Quick Travel"]
    assert table.figure("Fortune") == "Yes"
    table.pick("Record").fill(fatigue=1)
    assert (table.journey.finished, table.journey.day, table.each("fatigue")) == (True, 13, [1])


def test_a_detour_adds_a_card_and_a_short_cut_leaves_at_least_one():
    table = Table.dealt().draw("3♦").pick("Detour")
    assert table.facedown == 5
    table.roll(PASS).pick("Break camp").draw("4♦").pick("Record")
    with pytest.raises(UserError):
        table.fill(legs=-4)
    assert table.fill(legs=-3).facedown == 1


def test_a_detour_on_the_last_leg_puts_off_the_arrival():
    table = Table.dealt(legs=1).draw("3♦").pick("Detour").roll(PASS).pick("Break camp")
    assert table.journey.step < 20
    assert table.leg("4♦", PASS).journey.day == 26


def test_a_ruling_is_applied_and_logged():
    table = Table.dealt(BARE, BARE, conditions=-1).draw("3♣").pick("Record")
    table.fill(note="A hidden sinkhole", who="1", fatigue=1, caches=2, survival=-2, rolls=1)
    assert (table.each("fatigue"), table.each("caches")) == ([0, 1], ["empty", "d4"])
    assert table.texts("note") == ["A hidden sinkhole"] and "sinkhole" not in table.told()
    assert table.prompt.modifiers == [("Weather and terrain", -1), ("The event", -2)]
    table.roll(SURE, SURE, SURE, SURE).pick("Break camp").leg("4♣")
    assert table.prompt.bonus == -1


def test_a_discovery_or_a_settlement_may_raise_caches():
    assert Table.dealt({}, {"caches": "d12"}).draw("3♦").pick("Raise").each("caches") == ["d6", "d12"]
    assert not any("Raise" in option for option in Table.dealt().draw("3♠").prompt.options)
    survey = survey_listed("road:9")
    towns = replace(survey, steps=(replace(survey.start, settlement=True), *survey.steps))
    assert Table.dealt(hexes=towns).draw("3♠").pick("Raise").each("caches") == ["d6"]


def test_ideas_follow_the_ground_and_are_the_gms_alone():
    rules = {"ideas.salt.threat": "Brine wights\nSail raiders", "ideas.forest.threat": "Tree cats"}
    table = Table.dealt(hexes="salt-flats:9", rules=rules).draw("3♠")
    assert (table.prompt.why, table.prompt.audience) == ("Brine wights", "gm")
    assert table.pick("Next idea").prompt.why == "Sail raiders"
    assert table.pick("Next idea", "Move on").texts("reminder")[-1] == "An idea: Brine wights"
    assert "Brine" not in table.told()


def test_every_terrain_has_ideas_and_a_gms_own_falls_back_on_passage_or_grade():
    tables = RULES.book.tables({})
    for step in GROUND:
        assert all(
            tables[f"ideas.{land_of(step)}.{kind}"] for kind in ("threat", "hazard", "encounter", "discovery")
        )
    assert land_of(Step("road", "Road", 1, 1, ground="sandy-wastes")) == "sand"
    assert land_of(Step("mine", "Mine", 2, 1, "dense", "mine")) == "forest"
    assert land_of(Step("mine", "Mine", 5, 1, ground="mine")) == "blight"


@pytest.mark.parametrize("secret", [False, True])
def test_a_secret_destination_is_not_named(secret):
    road = survey_listed("road:1").start
    table = Table.dealt(hexes=Survey(road, (replace(road, place="Kalidnay", secret=secret),)), legs=1)
    assert ("Kalidnay" in table.leg("3♣", PASS).told()) != secret


def test_a_route_that_the_deck_cannot_hold_is_refused():
    assert Table.begin(setup({}, {}, legs=50)).prompt
    with pytest.raises(UserError, match="at most 49 Legs"):
        Table.begin(setup({}, {}, {}, legs=50))
