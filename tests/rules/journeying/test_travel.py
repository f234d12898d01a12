"""Units, legs, pace, supplies, Exhaustion and stops."""

import pytest
from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.forecast import Forecast
from tests.rules.journeying.table import RULES, SHEET, Table, fogged, party, plan, setup


@pytest.mark.parametrize(
    ("means", "miles", "units"),
    [
        ("foot", 5, 5),
        ("carriage", 5, 6),
        ("mount", 5, 8),
        ("vehicle", 5, 14),
        ("carriage", 12, 3),
        ("foot", 99, 1),
    ],
)
def test_units_are_miles_over_the_hex_size_to_the_nearest_whole(means, miles, units):
    survey = replace(survey_listed("mountains:50"), miles_per_hex=miles)
    assert Table.of(survey, None, {"means": means}).pick("Average", "Travel one").journey.step == units


@pytest.mark.parametrize(("pace", "steps"), [("Fast", [7, 15]), ("Average", [5, 10]), ("Slow", [2, 5])])
def test_the_remainder_of_a_pace_carries_over(pace, steps):
    table = Table.of().pick(pace)
    assert [table.pick("Travel one").journey.step for _ in steps] == steps


@pytest.mark.parametrize(("hexes", "days", "legs"), [(1, 1, 1), (40, 8, 1), (41, 9, 2), (81, 17, 3)])
def test_legs_are_eight_days(hexes, days, legs):
    planned = plan(f"road:{hexes}")
    assert (planned.days, planned.figures[0].label, planned.figures[0].value) == (days, "Legs", str(legs))
    table = Table.of(f"road:{hexes}").finish()
    assert table.journey.day == days
    assert table.texts("stage")[-2:] == [f"Leg {legs}", "Arrival"]


def test_a_quiet_leg_passes_in_one_press_with_one_vista_and_then_asks_the_pace():
    table = Table.of("road:100").pick("Average", "Travel on until")
    assert (table.journey.day, table.journey.step, table.prompt.title) == (9, 40, "Leg 2: choose the pace")
    assert table.texts("event") == ["A vista"]
    assert table.finish().texts("event") == ["A vista"] * 3


def test_terrain_slows_only_as_a_house_rule():
    assert plan("sandy-wastes:10").days == 2
    assert plan("sandy-wastes:10", terrain_slows=True).days == 6
    assert Table.of("sandy-wastes:10", terrain_slows=True).finish().journey.day == 6


def test_routing_agrees_about_terrain_and_vessels():
    def mobility(means, **house_rules):
        made = setup(options={"means": means}, **house_rules)
        return RULES.mobility(made.party, made.options, made.tables)

    assert mobility("mount").days_a_mile(8, "dense") == 1 / 40
    assert mobility("mount", terrain_slows=True).days_a_mile(8, "dense") == 8 / 40
    assert (mobility("vehicle").sailing, mobility("mount").sailing) == (72, 0)


def test_fast_costs_one_level_a_leg():
    table = Table.of("road:200", party({}, {})).pick("Fast", "Travel on until")
    assert table.each("exhaustion") == [1, 1]
    assert table.pick("Fast", "Travel one").stop(safe=False).pick("Travel one").each("exhaustion") == [2, 2]


def test_supplies_cover_the_planned_days_and_followers_feed_themselves():
    who = party({}, {}, {}, animals=2, followers=9)
    data = plan("road:20", who).data
    assert (data["rations"], data["water"], data["fodder"]) == (12, 12, 80)
    table = Table.of("road:20", who).pick("Average", "Travel one")
    assert [table.stock(key) for key in ("rations", "water", "fodder")] == [9, 9, 60]
    assert (table.finish().each("exhaustion"), table.stock("rations")) == ([0, 0, 0], 0)


def test_packing_takes_nothing_away_and_adds_spare_days():
    table = Table.of("road:20", party(rations=30), {"spare_days": 2})
    assert (table.stock("rations"), table.stock("water")) == (30, 6)


def test_a_party_that_is_short_is_told_by_how_much():
    (caution,) = plan("road:20", party(rations=1, water=4), SHEET).cautions
    assert "3 rations" in caution.text
    assert plan("road:20", party(rations=1, water=4), SHEET | caution.options).cautions == ()


def test_animals_eat_half_when_slow_and_a_quarter_when_stopped():
    table = Table.of("road:50", party(animals=1, fodder=500)).pick("Slow", "Travel one")
    assert table.stock("fodder") == 495
    assert table.stop().stock("fodder") == 492.5


@pytest.mark.parametrize(
    ("means", "listed", "fodder"), [("mount", 1, 30), ("mount", 5, 50), ("carriage", 0, 20)]
)
def test_the_means_of_travel_brings_its_own_animals(means, listed, fodder):
    assert plan("road:5", party({}, {}, {}, animals=listed), {"means": means}).data["fodder"] == fodder


def test_starved_mounts_die_and_the_party_walks():
    table = Table.of("road:200", party(rations=99, water=99), SHEET | {"means": "mount"}, hunger=5)
    assert table.pick("Average", "Travel one").stock("animal_exhaustion") == 5
    assert table.pick("Travel one", "Travel one").journey.step == 8 + 8 + 5


@pytest.mark.parametrize(("rations", "water", "level"), [(0, 9, 1), (9, 0, 2), (0, 0, 3)])
def test_going_without_brings_exhaustion_and_a_pause(rations, water, level):
    table = Table.of("road:50", party(rations=rations, water=water), SHEET).pick("Average", "Travel on until")
    assert (table.each("exhaustion"), table.journey.day) == ([level], 2)


def test_quiet_days_stop_before_the_supplies_do():
    table = Table.of("road:50", party(rations=3, water=9), SHEET).pick("Average", "Travel on until")
    assert (table.each("exhaustion"), table.journey.day) == ([0], 4)


def test_the_most_exhausted_eat_first():
    table = Table.of("road:50", party({}, {"exhaustion": 2}, rations=1, water=9), SHEET)
    assert table.pick("Average", "Travel one").each("exhaustion") == [1, 2]


@pytest.mark.parametrize(("secret", "level"), [(False, 0), (True, 4)])
def test_water_is_drawn_where_the_party_knows_of_it(secret, level):
    survey = fogged("." * 10)
    well = replace(survey.steps[2], water=True, secret=secret)
    survey = replace(survey, steps=(*survey.steps[:2], well, *survey.steps[3:]))
    assert Table.of(survey, party(rations=9), SHEET).finish().each("exhaustion") == [level]


@pytest.mark.parametrize(("six", "day", "level"), [(False, 4, 10), (True, 2, 6)])
def test_the_last_level_is_death(six, day, level):
    table = Table.of("road:50", party(), SHEET, six_levels=six).finish()
    assert (table.journey.day, table.each("exhaustion")) == (day, [level])
    assert table.texts("stage")[-1] == "The party is lost"
    with pytest.raises(UserError, match="dead"):
        Table.of("road:5", table.journey.party, six_levels=six)


def test_the_gm_may_overrule_a_death():
    table = Table.of("road:50", party({"exhaustion": 9})).pick("Fast", "Travel one", "Clings")
    assert (table.each("exhaustion"), table.journey.finished) == ([9], False)


def test_what_exhaustion_does_is_listed_with_what_lasts():
    carried = Table.of("road:5", party({"exhaustion": 8})).journey.status.carried[0]
    assert carried.value == "Exhaustion 8"
    assert "speed −6 ft, disadvantage on Int, Wis and Cha" in carried.reason


@pytest.mark.parametrize(
    ("terms", "rations", "six", "level", "spent"),
    [({}, 9, False, 0, 3), ({}, 9, True, 4, 3), ({"safe": False}, 9, False, 5, 6), ({}, 0, False, 6, 6)],
)
def test_a_long_rest_needs_safety_food_and_water(terms, rations, six, level, spent):
    who = party({"exhaustion": 5, "level": 7, "spent_hit_dice": 6}, rations=rations, water=9)
    table = Table.of("road:50", who, SHEET, six_levels=six, hunger=1).pick("Average").stop(**terms)
    assert (table.each("exhaustion"), table.each("spent_hit_dice"), table.journey.step) == (
        [level],
        [spent],
        0,
    )


def test_standing_orders_rest_at_five_levels_and_pack_for_it():
    assert Table.of("road:20", party({"exhaustion": 4})).finish().journey.day == 4
    table = Table.of("road:20", party({"exhaustion": 7})).finish()
    assert (table.journey.day, table.each("exhaustion")) == (5, [2])


def test_a_stopped_leg_lasts_eight_days_unless_ended_early():
    assert Table.of().stop().prompt.title == "Leg 2: choose the pace"
    table = Table.of().stop(days=3, work="stronghold")
    assert (table.journey.day, table.prompt.title) == (4, "Leg 1: choose the pace")
    assert "Days 1–3: stopped to Hunker Down and begin a Stronghold, somewhere safe." in table.texts()
    with pytest.raises(UserError, match="from 1 to 5"):
        table.stop(days=6)


def test_the_gm_can_enter_what_play_at_the_table_changed():
    table = Table.of("road:50", party({"level": 3}, {})).pick("Average", "Change")
    table.answer({"rations": 3, "0.spent_hit_dice": 2, "1.exhaustion": 4})
    assert (table.stock("rations"), table.each("spent_hit_dice"), table.each("exhaustion")) == (
        3,
        [2, 0],
        [0, 4],
    )


def test_resting_between_journeys_mends_all_but_the_dead():
    who = party({"exhaustion": 9, "level": 8, "spent_hit_dice": 7}, {"exhaustion": 10}, animal_exhaustion=3)
    rested = RULES.rest(who, 1, RULES.book.tables({}))
    assert [each.sheet("journeying")["exhaustion"] for each in rested.members] == [4, 10]
    assert rested.members[0].sheet("journeying")["spent_hit_dice"] == 3
    assert rested.sheet("journeying")["animal_exhaustion"] == 0


def test_the_forecast_reads_as_a_sentence():
    assert Forecast(setup("road:90", options={"pace": "fast"})).run(5).sentence() == (
        "Expect about 12 days on the way, about 2 levels of Exhaustion each and next to no chance of a death."
    )
