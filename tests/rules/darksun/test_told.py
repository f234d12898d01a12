"""What players are told of their own damage while the Embarkation is secret."""

import random

import pytest
from msgspec.structs import replace

from hexjourney.campaign.players import public_journey
from tests.rules.darksun.table import FAIL, Table, event, party

HARSH_WEATHER, FINE_WEATHER, NOTHING = 5, 8, 11


def hungry(embarkation, **table):
    """A failed hunt costs everyone a point, and the Arrival changes no score."""
    return event(7, embarkation, **table).roll(FAIL).pick(6)


def carried(journey):
    return [(each.label, each.value) for each in public_journey(journey).status.carried]


def test_players_see_their_damage_on_the_way_and_at_the_end():
    table = event(7).roll(FAIL)
    assert [row[2] for row in public_journey(table.journey).status.rows] == ["11 of 12"] * 4
    assert ("Gus", "Constitution −1") in carried(table.pick(6).journey)
    assert "reckoning" not in table.text


def test_players_know_what_their_mounts_spare_them():
    table = hungry(NOTHING, means="kank")
    assert "Everyone ignores it." in table.told()
    assert [row[2] for row in table.journey.status.rows] == ["12"] * 4


@pytest.mark.parametrize(
    ("row", "lost", "truth"), [(HARSH_WEATHER, 3, "Constitution −3"), (FINE_WEATHER, 0, "No ability damage")]
)
def test_the_weather_stays_out_of_their_reckoning_until_revealed(row, lost, truth):
    table = hungry(row)
    assert public_journey(table.journey) == public_journey(hungry(NOTHING).journey)
    assert table.con == [lost] * 4 and "wrong for Gus, Sal, Hal and Lou" in table.texts("reminder")[-1]
    assert ("Gus, in truth", truth) in carried(replace(table.journey, revealed=True))


@pytest.mark.parametrize("row", [2, 10])
def test_healing_does_not_betray_harsh_weather(row):
    def seen(embarkation):
        table = event(row, embarkation, who=party({"damage.cha": 1})).pick(1)
        while table.prompt.title != "Arrival":
            table.pick("")
        return public_journey(table.pick(5).journey)

    assert seen(HARSH_WEATHER) == seen(NOTHING)


@pytest.mark.parametrize("row", [row for row in range(1, 13) if row not in (HARSH_WEATHER, FINE_WEATHER)])
def test_after_any_other_embarkation_their_reckoning_is_the_truth(row):
    who = party({"damage.con": 1, "damage.wis": 1}, {"water.capacity": 30.0})
    for seed in range(10):
        table = Table.of("sandy-wastes:16", who, heat="hot", means=("foot", "kank")[seed % 2]).pick(row)
        table.play_on(random.Random(seed).random)
        assert not any("in truth" in each.label for each in table.journey.status.carried)
        assert all(
            shown[2].startswith(str(12 - lost)) or shown[1] == "Dead"
            for shown, lost in zip(table.journey.status.rows, table.con, strict=True)
        )


@pytest.mark.parametrize("hints", [True, False])
def test_the_hint_is_logged_once(hints):
    log = Table.of(hints=hints).pick(HARSH_WEATHER).journey.log
    assert sum("brown smear" in entry.text + entry.hint for entry in log) == 1


def test_a_target_of_twenty_or_more_says_that_a_twenty_fails():
    table = event(5, who=party({"abilities.int": 20})).roll(20)
    assert "needs 20 or less, but a 20 fails. Rolled 20 on d20. Failure." in table.text
