"""Each role's passive and Limited Skill."""

from collections import Counter
from itertools import product

import icepool
import pytest

from tests.rules.journeying.table import RULES, SHEET, Table, fogged, party, plan

ADVISOR = {"role": "advisor", "charisma": 3}


def using(skill, *sheets, pace="Average", **house_rules):
    return Table.of("road:100", party(*sheets), **house_rules).pick(pace, skill)


@pytest.mark.parametrize(
    ("hexes", "pace", "offered"), [(40, "Average", 0), (41, "Average", 1), (21, "Slow", 1)]
)
def test_limited_skills_open_when_nine_days_are_planned(hexes, pace, offered):
    assert len(Table.of(f"road:{hexes}", party({"role": "survivalist"})).pick(pace).offers("Hunt")) == offered


def test_limited_skills_open_when_a_delay_makes_nine_days():
    table = Table.of("road:40", party({"role": "survivalist"})).pick("Average").stop()
    assert table.offers("Hunt")


def test_a_skill_is_once_a_journey_and_only_for_a_role_that_is_taken():
    table = using("Hunt", {"role": "survivalist"}, {"role": "survivalist"}).roll(10)
    assert len(table.prompt.options) == len(Table.of("road:100").pick("Average").prompt.options)
    assert not table.pick("Travel on until", "Average").offers("Hunt")
    assert "A, and not B" in plan("road:5", party({"role": "scout"}, {"role": "scout"})).cautions[0].text


@pytest.mark.parametrize(
    ("others", "pace", "level", "score"),
    [
        ((), "Average", 0, "14"),
        ((), "Fast", 0, "9"),
        ((), "Average", 8, "9"),
        ((ADVISOR,), "Average", 0, "17"),
        ((ADVISOR | {"charisma": -2},), "Average", 0, "14"),
    ],
)
def test_sharp_eye(others, pace, level, score):
    who = party({"role": "scout", "passive_perception": 14, "exhaustion": level}, *others)
    assert Table.of("road:5", who).pick(pace).figure("Sharp Eye") == score


def test_roughing_it_and_tool_expert_are_shown_only_with_their_roles():
    table = Table.of("road:5", party({"role": "survivalist"}, {"role": "planner"}))
    assert table.figure("Roughing It") and table.figure("Tool Expert")
    assert not Table.of().figure("Roughing It") and not Table.of().figure("Tool Expert")
    assert using("Inspired", {"role": "planner"}, gear_helps=True).prompt.keep == "high"


@pytest.mark.parametrize(("face", "sight"), [(9, 1), (10, 2), (14, 2), (15, 3), (20, 4)])
def test_surveillance_doubles_sight_for_a_day(face, sight):
    table = using("Surveillance", {"role": "scout"}).roll(face).pick("Travel one", "Travel one")
    assert [entry.sight for entry in table.journey.log if entry.text.startswith("Day")] == [sight, 1]


@pytest.mark.parametrize(("face", "steps"), [(9, [5, 10, 15]), (19, [10, 15, 20]), (20, [10, 20, 25])])
def test_strider_doubles_a_move_for_every_ten(face, steps):
    table = using("Strider", {"role": "navigator"}).roll(face)
    assert [table.pick("Travel one").journey.step for _ in steps] == steps


@pytest.mark.parametrize(("face", "rations"), [(1, 0), (2, 4), (11, 8), (12, 12), (20, 16)])
def test_hunt_gives_four_rations_for_every_five(face, rations):
    assert (
        using("Hunt", {"role": "survivalist", "tracking": "+3"}).roll(face).stock("rations") == 20 + rations
    )


def test_survival_stands_in_and_the_advisor_adds():
    roll = using("Hunt", {"role": "survivalist", "survival": 2}, ADVISOR).prompt
    assert list(roll.modifiers) == [("Survival", 2), ("Guiding Hand", 3)]
    assert using("Hunt", {"role": "survivalist", "survival": 2, "tracking": "−1"}).prompt.bonus == -1


def test_the_gm_can_rule_a_skills_result():
    table = using("Hunt", {"role": "survivalist"}).roll(1)
    table.overrule(table.last_roll().outcomes.index("12 rations"))
    assert table.stock("rations") == 32


def test_instructed_relief_takes_a_level_from_everyone():
    table = using("Instructed", ADVISOR | {"exhaustion": 2}, {"exhaustion": 1}, {})
    assert table.each("exhaustion") == [1, 0, 0]


def test_inspiring_bond_comes_with_each_leg_after_the_first():
    table = Table.of("road:50", party({"role": "artisan"}, {})).pick("Average")
    assert table.each("inspiration") == [0, 0]
    assert table.pick("Travel on until").each("inspiration") == [True, True]


@pytest.mark.parametrize(("face", "spent"), [(9, 5), (10, 3), (14, 3), (15, 2), (20, 1)])
def test_respites_muse_restores_the_allies_hit_dice(face, spent):
    worn = {"level": 5, "spent_hit_dice": 5}
    assert using("Respite", worn | {"role": "artisan"}, worn).roll(face).each("spent_hit_dice") == [5, spent]


def test_the_planner_spends_a_point_for_every_five():
    planner = {"role": "planner", "survivalism": "20", "level": 5}
    table = using("Inspired", planner, {"level": 9, "spent_hit_dice": 7}).roll(20)
    assert table.prompt.why == "8 points left to spend."
    assert table.pick("3 Hit Dice", "1 point of Total", "2 points of Half").each("spent_hit_dice") == [0, 4]
    assert not table.offers("1 point of Total")
    assert table.pick("1 Makeshift").texts()[-1] == (
        "The camp gains 2 points of Half-Cover, 1 Makeshift Trap, 1 point of Total Cover "
        "and 3 Hit Dice back for everyone."
    )


def test_the_planner_may_leave_points_unspent():
    assert using("Inspired", {"role": "planner"}).roll(20).pick("Leave").prompt.title == "Day 1"


@pytest.mark.parametrize(
    ("pace", "level", "six", "die"),
    [
        ("Average", 7, False, icepool.d20),
        ("Slow", 0, False, icepool.highest(icepool.d20, icepool.d20)),
        ("Average", 8, False, icepool.lowest(icepool.d20, icepool.d20)),
        ("Average", 1, True, icepool.lowest(icepool.d20, icepool.d20)),
        ("Slow", 8, False, icepool.d20),
    ],
)
def test_striders_odds_agree_with_icepool(pace, level, six, die):
    table = using(
        "Strider", {"role": "navigator", "survival": 4, "exhaustion": level}, pace=pace, six_levels=six
    )
    days = Counter()
    for faces in product(range(1, 21), repeat=len(table.prompt.dice)):
        days[int((table.roll(tuple(faces)).figure("Strider") or "0")[0])] += 1
        table.step_back()
    assert icepool.Die(days).simplify().equals(((die + 4) // 10).simplify())


def test_artisans_tools_give_advantage():
    assert using("Respite", {"role": "artisan", "tools": True}).prompt.notation() == "2d20, keep the higher"


@pytest.mark.parametrize(
    ("hexes", "who", "options", "skill"),
    [
        ("road:50", party({"role": "navigator"}), {}, "Strider"),
        (fogged("?" * 50), party({"role": "scout"}), {}, "Surveillance"),
        ("road:50", party({"role": "survivalist"}, rations=9), SHEET, "Hunt"),
        ("road:50", party(ADVISOR, {"exhaustion": 1}), {}, "Instructed"),
        ("road:50", party({"role": "artisan"}, {"spent_hit_dice": 1}), {}, "Respite"),
    ],
)
def test_standing_orders_use_a_skill_when_it_is_useful(hexes, who, options, skill):
    role = who.members[0].sheet("journeying")["role"]
    assert Table.of(hexes, who, options).pick("Average").order.startswith(skill)
    table = Table.of(hexes, who, options, **{f"use_{role}": False}).pick("Average")
    assert table.prompt.default == 0


def test_standing_orders_keep_a_skill_that_is_no_use_yet():
    who = party(*({"role": role} for role in ("scout", "survivalist", "advisor", "artisan", "planner")))
    assert Table.of("road:50", who).pick("Average").order.startswith("Travel on")


def test_suggested_roles_follow_the_sheets():
    who = party({"tracking": "5"}, {"charisma": 4}, {"pathfinding": "6"}, {"passive_perception": 15})
    members = RULES.suggest_roles(who, RULES.book.tables({})).members
    assert [each.sheet("journeying")["role"] for each in members] == [
        "survivalist",
        "advisor",
        "navigator",
        "scout",
    ]
