import pytest
from msgspec.structs import replace

from hexjourney.grid.hexes import Hex
from tests.rules.darksun.table import DIRE, FAIL, GREAT, PASS, event, member, party, party_of, surveyed

HURT = party({"damage.con": 3})
NO = 20


@pytest.mark.parametrize(("face", "by"), [(PASS, 5), (FAIL, -5)])
def test_travellers_advice_touches_the_first_roll_of_the_next_event_only(face, by):
    table = event(1, events=3).pick("Talk", "Hal").roll(face)
    assert table.pick(10).prompt.bonus == 12 + by
    assert table.roll(18).prompt.bonus == 12


def test_slipping_past_travellers_ends_the_event():
    table = event(1).pick("Slip")
    assert (table.prompt.who, table.prompt.title) == ("Sal", "Navigation check")
    assert table.roll(PASS).arrival_bonus == 0


def test_a_foraged_meal_heals_as_each_chooses_and_a_failure_sours_the_arrival():
    table = event(2, who=HURT).roll(PASS).pick("", "2d4", "", "")
    assert (table.con, table.arrival_bonus) == ([2, 3, 2, 2], 0)
    assert event(2).roll(FAIL).arrival_bonus == -1


@pytest.mark.parametrize(
    ("row", "embarkation", "target"),
    [(2, 6, 12 - 2 - 5), (2, 7, 12 + 2 + 5), (5, 3, 12 - 5 - 5), (5, 10, 12 + 2 + 5), (6, 5, 12 - 5),
     (6, 8, 12 + 5), (7, 6, 11 - 2 - 5), (7, 7, 11 + 2 + 5)],
)  # fmt: skip
def test_events_that_name_an_embarkation_result(row, embarkation, target):
    assert event(row, embarkation).prompt.bonus == target


@pytest.mark.parametrize(("embarkation", "survival", "strength"), [(4, 12 - 5 - 5, 7), (9, 12 + 5 + 5, 17)])
def test_an_obstacle_feels_the_paths_in_every_check(embarkation, survival, strength):
    table = event(3, embarkation).pick("Strength", "", "")
    assert (table.prompt.bonus, table.roll(NO).prompt.bonus) == (survival, strength)


@pytest.mark.parametrize(
    ("passed", "lost", "arrival"), [(4, 0, 1), (3, 0, 0), (2, 0, 0), (1, 1, 0), (0, 1, -1)]
)
def test_an_obstacle(passed, lost, arrival):
    table = event(3).pick("", "", "").roll(*[GREAT] * passed, *[NO] * (4 - passed))
    assert (table.con, table.arrival_bonus) == ([lost] * 4, arrival)


@pytest.mark.parametrize(("hexes", "best"), [("road:2", "Survival"), ("forest:1", "Strength")])
def test_at_an_obstacle_each_takes_the_highest_final_target(hexes, best):
    choice = event(3, hexes=hexes).prompt
    assert choice.options[choice.default].startswith(best)


def test_with_mounts_the_best_handler_but_the_guide_minds_them_at_an_obstacle():
    who = party(Gus={"slots.animal-handling": 9}, Hal={"slots.animal-handling": 2})
    roll = event(3, who=who, means="kank").pick("", "").roll(1, 1).prompt
    assert (roll.who, roll.title) == ("Hal", "Animal handling check")


def test_refusing_help_is_remembered_for_five_hexes_and_thirty_days():
    route = surveyed("salt-flats:20", s6={"hex": Hex(6, 0)})
    table = event(4, hexes=route, who=replace(party(), day=100)).pick("Pass")
    (zone,) = table.journey.party.zones
    assert (zone.hex, zone.radius, zone.good, zone.text[:2]) == (Hex(6, 0), 5, False, "+3")
    # Thirty miles in is the second day, which is day 101.
    assert [len(table.journey.party.on_day(day).zones) for day in (130, 131)] == [1, 0]


@pytest.mark.parametrize(
    ("passed", "whom", "arrival"), [(3, "the party", 1), (2, "Lou", 1), (1, "", 1), (0, "", -1)]
)
def test_helping_those_in_need(passed, whom, arrival):
    table = event(4).pick("Help:").roll(*[GREAT] * passed, *[NO] * (3 - passed))
    if passed == 2:
        table.pick("Lou")
    zones = [zone.text for zone in table.journey.party.zones]
    assert zones == [f"−3 bonus to reaction rolls for {whom}"] * bool(whom)
    assert table.arrival_bonus == arrival


def helpers(table):
    asked = []
    for _ in range(3):
        asked.append((table.prompt.who, table.prompt.title.removesuffix(" check")))
        table.roll(NO)
    return asked


def test_the_three_best_placed_help_or_those_that_the_gm_picks():
    who = party(Sal={"slots.healing": 6}, Hal={"slots.water-find": 2}, Lou={"slots.survival": 3})
    assert helpers(event(4, who=who).pick("")) == [
        ("Sal", "Healing"),
        ("Hal", "Water find"),
        ("Lou", "Survival"),
    ]
    table = event(4).pick("Help, with", "Lou", "Healing", "Gus", "Healing", "Hal", "Herb")
    assert helpers(table) == [("Gus", "Healing"), ("Hal", "Herbalism"), ("Lou", "Healing")]


def test_a_lone_helper_uses_three_different_skills():
    assert len(set(helpers(event(4, who=party_of(member("Al", "guide"))).pick("")))) == 3


def test_an_unwelcome_encounter():
    assert event(5).roll(PASS).pick("Sneak").arrival_bonus == 0
    assert "The party has a round" in event(5).roll(PASS).pick("Ambush").fight()
    assert "The enemy has a round" in event(5).roll(FAIL).fight()


@pytest.mark.parametrize(
    ("faces", "lost", "arrival"),
    [([PASS] * 4, [2] * 4, 1), ([FAIL] * 4, [4] * 4, -1), ([PASS, FAIL] * 2, [2, 4] * 2, 0)],
)
def test_a_stark_wonder(faces, lost, arrival):
    table = event(6, who=HURT).roll(*faces)
    assert (table.con, table.arrival_bonus) == (lost, arrival)


def test_healing_never_passes_the_full_score():
    assert event(6).roll(1, 1, 1, 1).con == [0] * 4


@pytest.mark.parametrize(
    ("row", "face", "lost", "arrival"),
    [(7, 6, 2, 1), (7, 7, 2, 0), (7, 11, 2, 0), (7, 12, 4, 0), (7, 15, 4, 0), (7, 16, 4, -1),
     (8, 7, 2, 1), (8, 8, 2, 0), (8, 13, 4, 0), (8, 16, 4, 0)],
)  # fmt: skip
def test_a_hunt_and_a_camp_by_their_margins(row, face, lost, arrival):
    table = event(row, who=HURT).roll(face)
    assert (table.con, table.arrival_bonus) == ([lost] * 4, arrival)


def test_an_occupied_camp_is_a_fight_and_no_further_damage():
    table = event(8).roll(17)
    table.fight()
    assert (table.con, table.arrival_bonus) == ([0] * 4, -1)


def test_a_lingering_memory():
    table = event(9, who=HURT).roll(GREAT, PASS, FAIL, DIRE)
    assert (table.con, table.each("next-save"), table.arrival_bonus) == ([2, 3, 3, 4], [5, 5, -5, -5], 1)
    assert event(9).roll(PASS, FAIL, FAIL, FAIL).arrival_bonus == -1


def test_hope_in_a_bleak_place_heals_any_score_with_constitution_first():
    who = party(
        Gus={"damage.con": 1, "damage.str": 4}, Sal={"damage.con": 1, "damage.str": 4}, Hal={"damage.str": 2}
    )
    table = event(10, who=who).roll(GREAT).pick("", "Strength")
    assert (table.con, table.each("damage.str")) == ([0, 1, 0, 0], [4, 3, 1, 0])
    assert (table.each("next-save"), table.arrival_bonus) == ([2] * 4, 1)


def test_a_bleak_place_avoided_entered_and_woken():
    assert event(10).roll(PASS).arrival_bonus == 1
    table = event(10).roll(FAIL, PASS, FAIL, FAIL, PASS).pick("", "Dexterity")
    assert (table.each("damage.cha"), table.each("damage.dex")) == ([0, 1, 0, 0], [0, 0, 1, 0])
    assert table.arrival_bonus == 0
    assert event(10).roll(DIRE, 1, 1, 1, 1).prompt.title == "A fight"


@pytest.mark.parametrize(
    ("embarkation", "face", "surprise"), [(3, 1, "The party"), (3, NO, "Neither"), (10, NO, "The party")]
)
def test_abominations_that_must_be_fought(embarkation, face, surprise):
    assert event(11, embarkation).roll(face).fight().startswith(surprise)


def test_abominations_that_may_be_avoided():
    assert event(11, 10).roll(1).pick("").arrival_bonus == 0
    assert event(11).pick("").roll(1, 1, 1, 1).arrival_bonus == 0
    assert event(11).pick("").roll(1, NO, 1, 1).fight().startswith("Neither")
    assert event(11).pick("Stand").fight().startswith("Neither")
    mounted = event(11, means="kank").pick("").roll(1, 1, 1, 1)
    assert mounted.prompt.title == "Animal handling check"
    assert mounted.roll(NO).fight().startswith("Neither")


@pytest.mark.parametrize(
    "meeting",
    [
        lambda: event(12, who=HURT).roll(GREAT),
        lambda: event(12, 12, who=HURT).pick(""),
        lambda: event(12, 1, who=HURT).pick("A great"),
        lambda: event(12, who=HURT).roll(PASS).pick("Talk", "").roll(FAIL).pick("").roll(PASS),
    ],
)
def test_a_great_figure_heals_a_whole_score_and_adds_one_to_the_arrival(meeting):
    table = meeting()
    assert (table.con, table.arrival_bonus) == ([0] * 4, 1)


def test_a_great_figure_can_be_missed():
    for table in (
        event(12, who=HURT).roll(PASS).pick("Talk", "").roll(PASS).pick("").roll(FAIL),
        event(12, who=HURT).roll(PASS).pick("Slip").roll(PASS),
    ):
        assert (table.con, table.arrival_bonus) == ([3] * 4, 0)


@pytest.mark.parametrize(("faces", "lost"), [((1, 1, NO, NO), 0), ((1, NO, NO, NO), 1)])
def test_slipping_away_from_a_foe(faces, lost):
    for table in (event(12).roll(FAIL), event(12, 1).pick("")):
        table.pick("").roll(*faces)
        assert (table.con, table.arrival_bonus) == ([lost] * 4, -lost)


def test_the_animals_count_among_those_slipping_away():
    assert event(12, means="kank").roll(FAIL).pick("").roll(1, 1, NO, NO, NO).arrival_bonus == -1


def test_a_foe_may_be_faced_or_may_see_the_party_first():
    assert event(12).roll(FAIL).pick("Stand").prompt.title == "A fight"
    table = event(12).roll(DIRE)
    assert (table.con, table.arrival_bonus) == ([2] * 4, -1)


def test_a_fight_takes_a_private_note_damage_and_deaths():
    table = event(5).roll(FAIL)
    table.fight(**{"note": "Three gith", "con.1": 2, "killed.2": True})
    assert (table.con, table.each("dead")) == ([0, 2, 0, 0], [0, 0, True, 0])
    assert [entry.audience for entry in table.journey.log if entry.text == "Three gith"] == ["gm"]


def test_the_gm_confirms_a_death_and_the_roles_are_refilled():
    who = party(Gus={"damage.con": 11}, Hal={"slots.survival": 5})
    table = event(7, who=who).roll(FAIL).pick("Gus dies")
    table.answer({"role.1": "hunter"})
    assert (table.each("role")[1:], table.prompt.who) == (["hunter", "guide", "look-out"], "Hal")
    spared = event(7, who=who).roll(FAIL).pick("Gus clings")
    assert (spared.con[0], spared.each("dead")[0], spared.prompt.who) == (11, 0, "Gus")


def test_the_journey_stops_where_the_last_character_dies():
    table = event(7, events=3, who=party({"damage.con": 11})).roll(FAIL).pick("", "", "", "")
    assert table.journey.finished
    assert table.journey.step < 4
