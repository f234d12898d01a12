import pytest

from hexjourney.rules.darksun import SYSTEM
from tests.rules.darksun.table import FAIL, PASS, PLAIN, Table, arriving, event, party


def test_sun_scorched_is_a_save_less_the_peril_or_wisdom_damage():
    table = arriving(1, who=party(Hal={"next-save": 5}, Lou={"next-save": -5})).roll(12, 11, 4, 7, 16, 6)
    assert (table.each("damage.wis"), table.each("next-save")) == ([0, 4, 0, 6], [0] * 4)
    assert table.journey.finished


def test_a_bleak_place_makes_the_save_harder():
    assert event(10).roll(PASS).pick(1).prompt.bonus == -2 - 2


def test_mouldering_grain_rolls_an_ability_and_damage_for_each():
    table = arriving(2, means="kank").roll(1, 4, 3, 3, 6, 1, 1, 2)
    assert (table.each("damage.str"), table.each("damage.cha")) == ([4, 0, 0, 2], [0, 0, 1, 0])
    assert table.con == [0, 2, 0, 0]  # the mounts' point lasts through Arrival


@pytest.mark.parametrize(("row", "by", "keeps", "ends"), [(3, -5, 20, 1), (7, 5, 1, 20)])
def test_a_mood_lasts_until_a_social_roll_ends_it(row, by, keeps, ends):
    after = arriving(row).journey.party
    for face, left in ((keeps, by), (ends, 0)):
        table = event(1, who=after).pick("Talk", "Gus")
        assert table.prompt.bonus == 12 + by
        assert table.roll(face).each("social") == [left, by, by, by]


def test_the_edge_in_initiative_ends_on_setting_out_again():
    table = arriving(3)
    assert table.each("initiative") == [-2] * 4
    assert Table.of(who=table.journey.party).each("initiative") == [0] * 4


def test_an_uncertain_arrival():
    table = arriving(4, 7).pick("")
    assert (table.prompt.who, table.prompt.bonus) == ("Gus", 10 + 2)
    assert table.roll(FAIL).con == [1] * 4
    assert arriving(4).pick("").roll(PASS).con == [0] * 4
    assert arriving(4).pick("Someone", "").prompt.title == "Fast talk check"
    assert arriving(4).pick("A short").prompt.title == "A fight"
    assert arriving(4).pick("Nothing").journey.finished


def test_a_worthy_journey_heals_a_point():
    assert arriving(5, who=party(Gus={"damage.con": 2})).con == [1, 0, 0, 0]


def test_grim_determination_helps_one_embarkation():
    second = arriving(5, who=arriving(6).journey.party)
    assert "Grimly Determined +1" not in Table.of(who=second.journey.party).prompt.reckoning()
    assert Table.of(who=second.journey.setup.party).prompt.bonus == Table.of().prompt.bonus + 1


def test_a_stirred_heart_heals_only_this_journeys_damage():
    table = arriving(8, 5, who=party(Gus={"damage.con": 3, "damage.str": 1}))
    assert (table.con, table.each("damage.str")) == ([3, 0, 0, 0], [1, 0, 0, 0])


def test_advice_from_the_last_event_waits_for_the_next_journey():
    first = event(1).pick("Talk", "").roll(PASS).pick(5)
    assert [figure.label for figure in first.journey.status.carried] == ["Travellers’ advice"]
    second = event(8, who=first.journey.party)
    assert second.prompt.bonus == 17
    assert event(8, who=second.roll(PASS).journey.party).prompt.bonus == 12


def test_rest_heals_a_point_a_day_and_thirst_faster_but_not_the_dead():
    who = party(
        {"damage.con": 9, "damage.wis": 1}, {"water.drunk": 5.0}, Sal={"damage.thirst": 9}, Hal={"dead": True}
    )
    table = Table.of(who=SYSTEM.rest(who, 2, SYSTEM.book.tables(PLAIN)))
    assert (table.con, table.each("damage.wis")) == ([7, 0, 9, 7], [0, 0, 1, 0])
    assert table.journey.party.sheet("darksun")["water.drunk"] == 0
