import pytest

from tests.rules.darksun.table import PLAIN, Table, member, party, party_of, surveyed

AL = member("Al", "guide")


def after_the_event(days, who, embarkation=11, rules=None, marks=None, **options):
    """A hex a day, at Peril 2, with its one event out of the way if it falls on the first day."""
    route = surveyed(
        f"salt-flats:{days}", **{f"s{n}": {"cost": 4.8} | (marks or {}).get(n, {}) for n in range(days + 1)}
    )
    table = Table.of(route, who, PLAIN | (rules or {}), **options).embark(embarkation)
    return skip_event(table) if table.prompt.title == "Journey event" else table


def skip_event(table):
    return table.pick(5).pick(1).pick("Sneak")


def carrying(gallons, *members, drunk=0.0):
    return party_of(*(members or [AL]), supplies={"water.capacity": gallons, "water.drunk": drunk})


def test_quiet_days_pass_together():
    table = after_the_event(10, party())
    assert [e.text[:13] for e in table.journey.log if e.text.startswith("Day")] == [
        "Days 1 to 3. ",
        "Days 4 to 10.",
    ]
    assert (table.journey.day, table.journey.step, table.prompt.title) == (10, 10, "Arrival")


@pytest.mark.parametrize(("gallons", "die"), [(1.5, 4), (1.4, 6), (1.0, 6)])
def test_a_short_ration_costs_constitution(gallons, die):
    table = after_the_event(2, carrying(gallons))
    assert table.prompt.dice == (die,)
    assert table.roll(3).con == [3]


def test_water_refills_the_party_and_a_full_ration_gives_back_only_thirst():
    table = after_the_event(
        3, carrying(1.0, member("Al", "guide", changes={"damage.con": 2})), marks={3: {"water": True}}
    )
    assert table.roll(3).prompt.dice == (8,)
    assert table.roll(8).con == [2]
    assert table.journey.party.sheet("darksun")["water.drunk"] == 0


def test_water_carries_over_unless_the_next_journey_starts_at_some():
    after = after_the_event(3, carrying(4.0)).journey.party
    assert after.sheet("darksun")["water.drunk"] == 3
    assert after_the_event(2, after).prompt.title == "Thirst"
    assert after_the_event(2, after, marks={0: {"water": True}}).prompt.title == "Arrival"


def test_a_thri_kreen_thirsts_once_a_week():
    table = after_the_event(
        8, carrying(1.0, member("Tik", "guide", "thri-kreen"), drunk=1.0), rules={"pace.thri-kreen": 24}
    )
    assert table.prompt.group == "Day 7"
    assert table.roll(2).prompt.title == "Arrival"


@pytest.mark.parametrize(
    ("heat", "march", "die"),
    [("hot", "day", 2), ("very-hot", "day", 3), ("furnace", "day", 4), ("inferno", "day", 10),
     ("furnace", "night", 2), ("inferno", "shade", 3)],
)  # fmt: skip
def test_a_failed_heat_check_costs_the_bands_die_and_a_night_gives_one_back(heat, march, die):
    table = after_the_event(1, party_of(AL), heat=heat, march=march)
    assert table.prompt.bonus == 10
    assert table.roll(11).prompt.dice == (die,)
    assert table.roll(2).con == [1]


def test_elves_and_the_shaded_make_no_check():
    assert (
        after_the_event(2, party_of(member("El", "guide", "elf")), heat="inferno").prompt.title == "Arrival"
    )
    assert after_the_event(2, party(), heat="very-hot", march="night").prompt.title == "Arrival"


def test_a_dry_night_gives_nothing_back():
    assert after_the_event(1, carrying(0.5), heat="hot").roll(1, 20, 2).con == [3]


@pytest.mark.parametrize(
    ("row", "rule", "target"),
    [(4, "", 5), (5, "", 10), (8, "", 15), (7, "", 10), (4, "house.harsh-weather-heat", 10),
     (5, "house.harsh-weather-heat", 5), (9, "house.peril-on-heat", 15), (9, "", 10)],
)  # fmt: skip
def test_what_modifies_heat_protection(row, rule, target):
    assert after_the_event(1, party_of(AL), row, {rule: True}, heat="hot").prompt.bonus == target


def test_a_days_upkeep_is_one_press_and_one_line():
    table = after_the_event(2, party(), heat="hot")
    lines = len(table.journey.log)
    table.play_on(lambda: 0.99, group=table.prompt.group)
    (line,) = table.journey.log[lines:]
    assert (len(line.dice), table.prompt.group, table.con) == (8, "Day 2", [1] * 4)


def test_the_night_does_not_revive_someone_whom_the_heat_has_killed():
    table = after_the_event(1, party_of(member("Al", "guide", changes={"damage.con": 10})), heat="hot")
    assert table.roll(20, 2).pick("Al dies").journey.finished


def wounded(**damage):
    return member("Al", "guide", changes={f"damage.{key}": points for key, points in damage.items()})


def test_heat_that_the_nights_gave_back_is_not_healed_again_on_arrival():
    table = after_the_event(2, party_of(wounded(con=3)), heat="hot").roll(20, 1, 20, 1)
    assert table.con == [3]
    assert table.pick(8).con == [3]


def test_thirst_that_water_gave_back_is_not_healed_again_on_arrival():
    table = after_the_event(3, carrying(1.0, wounded(con=3)), marks={3: {"water": True}}).roll(4, 3)
    assert table.con == [3 + 4 - 3]
    assert table.pick(8).con == [3]


def test_a_stirred_heart_does_not_pass_an_old_wound_off_as_thirst_or_heat():
    table = after_the_event(1, carrying(0.5, wounded(con=5, thirst=1, exposure=1)), heat="hot")
    table.roll(3, 20, 2).pick(8)
    assert [table.each(f"damage.{key}") for key in ("con", "thirst", "exposure")] == [[5], [1], [1]]


def test_a_stirred_heart_heals_this_journeys_damage_after_an_older_thirst_is_slaked():
    table = after_the_event(1, party_of(wounded(con=3, thirst=2)), embarkation=5).roll(8)
    assert table.con == [3 + 2 - 2]
    assert table.pick(8).con == [1]
