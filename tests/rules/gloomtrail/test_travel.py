"""Days, danger, the journey challenge, supplies, shifts and wounds."""

import pytest

from tests.rules.gloomtrail.table import RULES, Table, plan, setup


@pytest.mark.parametrize(("means", "days"), [("foot", 10), ("cart", 10), ("mount", 6), ("boat", 5)])
def test_the_means_sets_the_miles_a_day(means, days):
    assert plan(hexes="road:48", means=means).days == days


@pytest.mark.parametrize(
    ("terrain", "days", "danger", "encounters", "difficulty"),
    [
        ("road", 10, "risky", 3, 8),
        ("salt-flats", 13, "risky", 4, 10),
        ("sandy-wastes", 15, "dangerous", 8, 12),
        ("swamp", 20, "dangerous", 10, 14),
        ("dead-lands", 30, "deadly", 30, 16),
    ],
)
def test_the_grade_sets_days_danger_and_difficulty(terrain, days, danger, encounters, difficulty):
    found = plan(hexes=f"{terrain}:48")
    assert found.days == days
    assert found.data == {
        "danger": danger,
        "encounters": encounters,
        "rations": 2 * days,
        "difficulty": 2 * difficulty,
    }


@pytest.mark.parametrize(
    ("days", "danger", "ends"),
    [
        (1, "safe", [1]),
        (2, "safe", [1, 2]),
        (7, "safe", [4, 7]),
        (15, "safe", [7, 14, 15]),
        (5, "dangerous", [2, 4, 5]),
    ],
)
def test_encounters_end_the_stretches_and_the_last_is_the_arrival(days, danger, ends):
    table = Table.of(days=days, danger=danger)
    assert table.journey.plan.data["encounters"] == len(ends)
    for _ in ends[1:]:
        table.march().pass_by()
    table.march().pick("Arrive")
    events = [entry for entry in table.journey.log if entry.kind == "event"]
    assert [(entry.day, entry.step) for entry in events] == [(day, day) for day in ends]
    assert (events[-1].text, table.journey.finished, table.rations) == ("Arrival", True, 0)


def test_the_danger_can_change_for_a_stretch():
    table = Table.of().march(danger="deadly")
    assert (table.journey.day, table.ahead) == (1, 11)
    assert table.pass_by().march(danger="safe").journey.day == 8


@pytest.mark.parametrize(("supplies", "target"), [("eat", 16), ("conserve", 20), ("without", 22)])
@pytest.mark.parametrize("short", [0, 1])
def test_the_challenge_is_the_sum_of_everyones_rolls(supplies, target, short):
    table = Table.of().fill(supplies=supplies).roll(1, target - 5 - short)
    assert table.prompt.title == ("Setback" if short else "Encounter")


def test_each_traveller_uses_their_best_skill_or_the_one_they_describe():
    sage = {"skills.lore": 7, "skills.stealth": -1}
    assert Table.of(sage).fill().prompt.modifiers == [("Lore", 7)]
    assert Table.of(sage).fill(skill_0="stealth").prompt.modifiers == [("Stealth", -1)]


@pytest.mark.parametrize(("ruling", "next_up"), [(0, "Encounter"), (1, "Setback")])
def test_the_gm_can_enter_the_result_of_a_real_skill_challenge(ruling, next_up):
    table = Table.of().fill()
    table.answer(ruling)
    assert table.prompt.title == next_up


def test_each_setback_has_its_effect():
    def after(face):
        return Table.of().fill().roll(2, 1, face)

    assert (after(1).journey.day, after(1).rations) == (5, 24 - 10)
    assert after(2).rations == 24 - 8 - 2
    assert after(3).each("fatigue") == [8, 8]
    assert after(4).pass_by().fill().prompt.bonus == 2 - 1
    assert after(5).each("wounds") == [0, 1]
    assert after(6).roll(3).pick("Try").prompt.bonus == 2 - 4
    assert after(6).pass_by().march().roll(3).pick("Try").prompt.bonus == 2


@pytest.mark.parametrize(("face", "left"), [(20, 25), (1, 24)])
def test_conserving_halves_the_partys_rations_rounded_up_on_a_success(face, left):
    assert Table.of({}, {}, {}, rations=27, danger="deadly").march(face, supplies="conserve").rations == left


@pytest.mark.parametrize(("rations", "target"), [(24, 16), (23, 20), (4, 20), (3, 22), (0, 22)])
def test_standing_orders_conserve_when_short_and_too_little_counts_as_none(rations, target):
    assert f"add up to {target} " in Table.of(rations=rations).fill().prompt.why


def test_failing_without_supplies_brings_two_setbacks_and_only_short_rests():
    table = Table.of({"fatigue": 19, "wounds": 1}, rations=0).march(1).roll(6, 6)
    assert (table.figure("Setbacks"), table.each("fatigue"), table.prompt.title) == ("2", [11], "Encounter")


def test_succeeding_without_supplies_costs_nothing():
    table = Table.of({"fatigue": 19}, rations=0).march()
    assert (table.figure("Setbacks"), table.each("fatigue"), table.rations) == (None, [0], 0)


def test_a_third_shift_covers_half_a_day_for_six_fatigue():
    table = Table.of(shifts=3, danger="dangerous", rules={"rest.long": 1}).march()
    assert (table.journey.plan.days, table.journey.step, table.each("fatigue")) == (8, 3, [10, 10])


def test_the_last_day_marches_only_the_shifts_that_it_needs():
    table = Table.of(days=2, shifts=3, rules={"rest.long": 0}).march().pass_by().march()
    assert table.each("fatigue") == [6, 6]


def test_marching_round_the_clock_ends_in_a_collapse():
    table = Table.of(shifts=4, danger="deadly").march()
    assert table.each("fatigue") == [12, 12]
    table.pass_by().march().roll(1, 1)
    assert (table.each("fatigue"), table.each("wounds"), table.journey.day) == ([14, 14], [1, 1], 3)


def test_each_long_rest_allows_one_attempt_at_a_wound():
    table = Table.of({"wounds": 3, "recovery": 0}).march().roll(11, 12, 1, 20)
    assert (table.each("wounds"), table.prompt.title) == ([1], "Encounter")


def test_rations_are_topped_up_unless_the_gm_says_not():
    assert (Table.of().rations, Table.of(rations=5).rations) == (24, 5)
    assert not plan().cautions and "needs 24 and has 5" in plan(rations=5).cautions[0].text


def test_resting_somewhere_safe_mends_fatigue_wounds_and_gear():
    worn = setup({"fatigue": 19, "wounds": 2})
    rested = RULES.rest(worn.party.with_values("gloomtrail", {"broken-gear": 2}), 3, worn.tables)
    assert rested.members[0].sheet("gloomtrail") == {"fatigue": 1, "wounds": 1}
    assert rested.sheet("gloomtrail")["broken-gear"] == 0
