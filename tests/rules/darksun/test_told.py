"""What players are told of their own damage while the Embarkation is secret."""

import pytest
from msgspec.structs import replace

from hexjourney.campaign.players import public_journey
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Choose
from tests.rules.darksun.table import FAIL, Table, event, party
from tests.rules.darksun.test_upkeep import after_the_event, carrying

HARSH_WEATHER, FINE_WEATHER, NOTHING = 5, 8, 11


def hungry(embarkation, **table):
    """A failed hunt costs everyone a point, and the Arrival changes no score."""
    return event(7, embarkation, **table).roll(FAIL).pick(6)


def carried(journey):
    return [(each.label, each.value) for each in public_journey(journey).status.carried]


def test_players_are_told_each_effect_as_the_rules_state_it():
    assert "Everyone suffers 1 point of Constitution damage." in hungry(NOTHING).told()


@pytest.mark.parametrize(("row", "totals"), [(HARSH_WEATHER, ["Constitution −3"] * 4), (FINE_WEATHER, [])])
def test_totals_wait_for_the_reveal_and_are_then_the_true_ones(row, totals):
    journey = hungry(row).journey
    assert public_journey(journey) == public_journey(hungry(NOTHING).journey)
    assert [
        value for _, value in carried(replace(journey, revealed=True)) if "Constitution" in value
    ] == totals


@pytest.mark.parametrize("row", [2, 10])
def test_healing_does_not_betray_harsh_weather(row):
    def seen(embarkation):
        table = event(row, embarkation, who=party({"damage.cha": 1})).pick(1)
        while table.prompt.title != "Arrival":
            table.pick("")
        return public_journey(table.pick(5).journey)

    assert seen(HARSH_WEATHER) == seen(NOTHING)


def parched(embarkation, loss, **table):
    """One dry day, then a well and four days on a full ration."""
    wells = {day: {"water": True} for day in range(3, 7)}
    return after_the_event(6, carrying(1.0), embarkation, marks=wells, **table).roll(loss)


@pytest.mark.parametrize(("loss", "recoveries"), [(1, [5]), (3, [2, 1]), (3, [1, 1, 8]), (3, [3])])
def test_recovery_from_thirst_does_not_betray_fine_weather(loss, recoveries):
    fine, plain = (parched(row, loss) for row in (FINE_WEATHER, NOTHING))
    assert (fine.con, plain.con) == ([loss - 1], [loss])
    for face in recoveries:
        assert public_journey(fine.journey, fine.prompt) == public_journey(plain.journey, plain.prompt)
        fine.roll(face), plain.roll(face)
    assert public_journey(fine.journey) == public_journey(plain.journey)
    assert (fine.prompt.title, fine.con) == ("Arrival", [0])


@pytest.mark.parametrize("row", [2, 10])
@pytest.mark.parametrize("embarkation", [FINE_WEATHER, NOTHING])
def test_nor_is_that_point_rolled_back_once_an_event_has_healed_it(embarkation, row):
    """The third day is dry, and the fourth has the event and a well."""
    wells = {day: {"water": True} for day in range(4, 11)}
    table = after_the_event(10, carrying(2.0), embarkation, marks=wells).roll(1).pick(row).pick(1)
    while isinstance(table.prompt, Choose):
        table.pick("")
    assert (table.prompt.title, table.con) == ("Arrival", [0])


def test_a_journey_begun_before_that_roll_existed_plays_on_without_it():
    rule = "house.recover-for-show"
    journey = parched(FINE_WEATHER, 1, rules={rule: False}).journey
    tables = {key: value for key, value in journey.setup.tables.items() if key != rule}
    resumed = Playthrough(replace(journey, setup=replace(journey.setup, tables=tables)))
    assert (resumed.prompt.title, resumed.journey.log) == ("Arrival", journey.log)


@pytest.mark.parametrize("hints", [True, False])
def test_the_hint_is_logged_once(hints):
    log = Table.of(hints=hints).pick(HARSH_WEATHER).journey.log
    assert sum("brown smear" in entry.text + entry.hint for entry in log) == 1


def test_a_target_of_twenty_or_more_says_that_a_twenty_fails():
    table = event(5, who=party({"abilities.int": 20})).roll(20)
    assert "needs 20 or less, but a 20 fails. Rolled 20 on d20. Failure." in table.text
