import pytest

from tests.rules.darksun.table import FAIL, GREAT, Table, event, member, party, party_of


@pytest.mark.parametrize(
    ("wisdom", "half"),
    [(1, -3), (2, -2), (3, -1), (4, -1), (7, 0), (14, 0), (15, 1), (16, 1), (17, 2), (22, 2)],
)
def test_the_roll_takes_survival_slots_and_half_the_wisdom_bonus_less_peril(wisdom, half):
    roll = Table.of(who=party(Gus={"abilities.wis": wisdom, "slots.survival": 3})).prompt
    assert (roll.who, roll.dice, roll.bonus) == ("Gus", (12,), 3 + half - 2)


@pytest.mark.parametrize(
    ("slots", "face", "row"), [(0, 1, "Dark Signs"), (2, 5, "Harsh"), (9, 12, "From Ausp")]
)
def test_the_table_is_read_after_modifiers_and_has_open_ends(slots, face, row):
    assert row in Table.of(who=party(Gus={"slots.survival": slots})).roll(face).text


def test_without_a_guide_the_best_placed_rolls_twice_and_keeps_the_worse():
    table = Table.of(who=party(Gus={"role": "none"}, Hal={"slots.survival": 2}))
    assert table.prompt.who == "Hal"
    assert "Harsh Weather" in table.roll((12, 5)).text
    table.pick(1).pick(5).pick(1).pick("Sneak")
    assert "Grimly Determined" in table.roll((6, 8)).text


@pytest.mark.parametrize(
    ("row", "on_table", "first", "later"),
    [(1, 2, -10, 0), (2, 0, -5, -5), (3, 1, -5, 0), (4, 0, -5, -5), (5, 0, 0, 0), (6, 0, -2, -2),
     (7, 0, 2, 2), (8, 0, 0, 0), (9, 0, 5, 5), (10, 1, 2, 0), (11, 0, 2, 2), (12, 2, 5, 0)],
)  # fmt: skip
def test_each_result_modifies_the_event_table_the_first_roll_and_later_ones(row, on_table, first, later):
    table = Table.of().embark(row)
    assert table.prompt.bonus == on_table
    assert table.pick(1).pick("Slip").prompt.bonus == 10 + first  # navigation is Intelligence −2
    assert table.roll(20).pick("").prompt.bonus == 12 + later


@pytest.mark.parametrize(
    ("row", "by"), [(1, 0), (2, -5), (3, -5), (4, 0), (6, 0), (7, 0), (10, 2), (11, 0), (12, 5)]
)
def test_ability_checks_take_only_what_touches_all_rolls_and_each_takes_the_opening(row, by):
    table = Table.of("forest:1").embark(row).pick(9)
    assert table.prompt.bonus == table.roll(20).prompt.bonus == 12 + by


def test_foreboding_lifts_at_the_first_success_with_the_guide_rolling_first():
    table = event(6, 2, who=party(Gus={"role": "hunter"}, Hal={"role": "guide"}))
    asked = [(table.prompt.who, table.prompt.bonus)]
    asked += [(table.roll(face).prompt.who, table.prompt.bonus) for face in (FAIL, GREAT)]
    assert asked == [("Hal", 7), ("Gus", 7), ("Sal", 12)]


@pytest.mark.parametrize(
    ("hexes", "die", "plus", "check", "arrival"),
    [("road:15", 2, -1, 5, 1), ("salt-flats:16", 2, 1, 0, 0), ("sandy-wastes:40", 2, 2, -5, -1),
     ("swamp:41", 3, 3, -10, -1), ("dead-lands:1", 2, 2, -15, -2)],
)  # fmt: skip
def test_length_and_peril_set_events_checks_and_arrival(hexes, die, plus, check, arrival):
    table = Table.of(hexes).pick(8)
    assert (table.prompt.dice, table.prompt.bonus) == ((die,), plus)
    assert table.pick(1).pick(5).prompt.bonus == 12 + check
    assert table.pick(1).pick("Sneak").arrival_bonus == arrival


def test_there_is_always_one_event():
    assert Table.of("road:3").pick(8).roll(1).prompt.title == "Journey event"


@pytest.mark.parametrize(
    ("hexes", "row", "plus"),
    [("salt-flats:3", 4, 1), ("salt-flats:3", 9, -1), ("road:3", 9, -1), ("dead-lands:3", 4, 2)],
)
def test_toil_and_swift_paths_move_the_peril_within_its_range(hexes, row, plus):
    assert Table.of(hexes).pick(row).prompt.bonus == plus


def test_harsh_weather_costs_the_peril_rating_less_one_for_mounts():
    assert Table.of("sandy-wastes:3").pick(5).con == [3] * 4
    assert Table.of("sandy-wastes:3", means="kank").pick(5).con == [2] * 4


def test_mounts_and_fine_weather_each_spare_one_point():
    table = event(7, 8, events=3, means="kank")
    assert table.roll(FAIL).pick(7).roll(FAIL).con == [0] * 4
    assert table.pick(7).roll(FAIL).con == [1] * 4


@pytest.mark.parametrize(
    ("hexes", "means", "spared"),
    [("road:2,forest:2", "kank", 0), ("road:3,forest:2", "inix", 1), ("road:2,mountains:3", "mekillot", 0),
     ("silt-familiar:3,road:2", "skimmer", 1), ("silt-familiar:2,road:2", "skimmer", 0)],
)  # fmt: skip
def test_mounts_and_vehicles_count_only_over_more_than_half_the_route(hexes, means, spared):
    assert event(7, hexes=hexes, means=means).pick(3).con == [1 - spared] * 4


@pytest.mark.parametrize(("face", "lost", "days"), [(1, 3, 3), (2, 4, 5)])
def test_mounts_cross_mountains_after_one_check_or_the_party_walks(face, lost, days):
    table = Table.of("mountains:3", means="kank")
    assert (table.prompt.title, table.prompt.bonus) == ("Animal handling check", 1)
    assert table.roll(face).embark(5).con == [lost] * 4
    assert table.pick(5).pick(1).pick("Sneak").journey.day == days


@pytest.mark.parametrize(("slots", "target"), [(0, 8), (1, 12), (2, 12), (4, 14)])
def test_slots_beyond_the_cost_add_and_none_is_a_penalty(slots, target):
    assert event(2, who=party(Hal={"slots.survival": slots})).prompt.bonus == target


def test_a_twenty_always_fails_but_only_plainly_and_a_one_can_fail():
    table = event(7, who=party(Hal={"abilities.wis": 25})).roll(20)
    assert (table.con, table.arrival_bonus) == ([1] * 4, 0)
    assert event(7, who=party(Hal={"abilities.wis": 1})).roll(1).con == [1] * 4


@pytest.mark.parametrize(
    ("slots", "lead", "who", "target"), [(1, False, "Al", 12), (0, False, "Al", 11), (1, True, "Bo", 12)]
)
def test_the_lead_rolls_with_one_point_for_proficient_help(slots, lead, who, target):
    others = [member(name, "hunter", changes={"slots.hunting": slots, "lead": lead}) for name in ("Bo", "Cy")]
    roll = event(7, who=party_of(member("Al", "hunter"), *others)).prompt
    assert (roll.who, roll.bonus) == (who, target)


def test_an_unfilled_role_falls_to_the_best_placed_who_keeps_the_worse_of_two():
    table = event(7, who=party(Hal={"role": "scout"}, Sal={"abilities.wis": 14}))
    assert (table.prompt.who, table.prompt.bonus) == ("Sal", 13)
    assert table.roll((1, 14)).con == [1] * 4
