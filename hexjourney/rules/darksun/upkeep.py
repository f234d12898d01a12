"""The days between events: water drunk, thirst and heat. A day is one group of rolls and one line."""

import math

from hexjourney.phrases import listed
from hexjourney.rules.darksun.checks import PASS_OR_FAIL, damage_roll, highest_pass, own_modifiers, points_of
from hexjourney.rules.darksun.choices import settle_deaths
from hexjourney.rules.darksun.day_line import DayLine
from hexjourney.rules.darksun.plan import gallons
from hexjourney.rules.darksun.traveller import WEEK, Traveller
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.prompts import Play, Roll
from hexjourney.rules.system import DUST

_THIRST = "Thirst"


def pass_days(trek: Trek, last: int) -> Play[None]:
    """Keep each day, up to and including the last."""
    course, relief = trek.course, trek.tables["exposure.recovery"]
    while trek.days_kept < last and trek.living:
        if _pass_quiet_days(trek, last):
            continue
        ration = _drink(trek)
        trek.day = day = trek.days_kept
        trek.step = course.reached_by(day)
        line = None if trek.log is None else DayLine()
        for each in trek.living:
            scores = each.scores
            if ration < 1 or each.thirst or each.feigned_thirst:
                yield from _thirst(trek, each, ration, line)
            if course.exposure and each.race != "elf" and scores["con"]:
                key = (each.index, day, trek.omen.row, scores["int"])
                roll, passing, damage = trek.outset.heat_rolls.get(key) or _heat_rolls(trek, each, key)
                answer = yield roll
                passed = answer == 0 if isinstance(answer, int) else answer[0] <= passing
                if line:
                    line.heat_check(each, roll, answer, passed)
                if not passed:
                    _lose(each, damage, (yield damage), line)
            if not scores["con"]:
                trek.dying = True
            elif ration == 1:
                back = each.cool(relief) if each.exposure else 0
                if line and back:
                    line.note(each, f"regains {back} overnight (stand-in)", "")
        if line:
            _write(trek, line, ration)
        if trek.dying:
            yield from settle_deaths(trek)


def _pass_quiet_days(trek: Trek, last: int) -> bool:
    """Pass at once the days on which nobody rolls or recovers. Returns whether there were any."""
    course, first = trek.course, trek.days_kept + 1
    for each in trek.living:
        if each.thirst or each.feigned_thirst or each.exposure or (course.exposure and each.race != "elf"):
            return False
    if trek.water == math.inf:
        trek.days_kept = last
    while trek.days_kept < last and _ration(trek) == 1:
        _drink(trek)
    if trek.days_kept < first:
        return False
    trek.day, trek.step = trek.days_kept, course.reached_by(trek.days_kept)
    if trek.log is not None:
        days = f"Day {first}" if first == trek.day else f"Days {first} to {trek.day}"
        trek.write(
            "narration",
            f"{days}. {trek.lines('travel.quiet', trek.events)[0]}{_water_news(trek, first)}",
            "all",
        )
    return True


def _ration(trek: Trek) -> float:
    """The share of a full ration that everyone gets on the next day. On reaching water, they drink there."""
    needed = trek.course.gallons_a_day(trek.living)
    if trek.water + DUST >= needed or trek.days_kept + 1 in trek.course.refills:
        return 1
    return trek.water / needed


def _drink(trek: Trek) -> float:
    """Drink the next day's water, and return the share of a full ration that it was."""
    if trek.water == math.inf:
        trek.days_kept += 1
        return 1
    course, ration = trek.course, _ration(trek)
    trek.dry_days = 0 if ration == 1 else trek.dry_days + 1
    trek.days_kept += 1
    left = max(0, trek.water - course.gallons_a_day(trek.living))
    trek.water = course.capacity if trek.days_kept in course.refills else left
    return ration


def _water_news(trek: Trek, first: int) -> str:
    course = trek.course
    wells = [course.survey.after(step) for day, step in course.refills.items() if first <= day <= trek.day]
    names = dict.fromkeys(filter(None, (well.told_as("") for well in wells)))
    refilled = f" Water is refilled{f' at {listed(names)}' if names else ''}." if wells else ""
    return refilled + ("" if trek.water == math.inf else f" Water left: {gallons(trek.water)}.")


def _thirst(trek: Trek, who: Traveller, ration: float, line: DayLine | None) -> Play[None]:
    """Lose Constitution on a short ration, or win it back on a full one."""
    group = f"Day {trek.day}"
    if ration == 1:
        why = "Constitution that a full ration gives back."
        roll = _daily_roll(who, "Recovery from thirst", trek.tables["thirst.recovery"], group, why)
        answer = yield roll
        back = who.slake(points_of(answer))
        if line:
            line.add_dice(roll, answer)
            gain = f"regains {back}" if back else "has nothing to regain, thanks to Fine Weather"
            line.note(who, f"drinks deep and {gain}", "drinks deep")
    # A thri-kreen's ration is by the week, and so is its thirst.
    elif who.race != "thri-kreen" or trek.dry_days % WEEK == 0:
        sides = trek.tables["thirst.half" if ration + DUST >= 0.5 else "thirst.less"]
        roll = _daily_roll(who, _THIRST, sides, group, "Constitution lost on a short ration.")
        _lose(who, roll, (yield roll), line)


def _heat_rolls(trek: Trek, who: Traveller, key: tuple[int, ...]) -> tuple[Roll, int, Roll]:
    """The check, the highest face that passes it, and the damage. They are kept, for a forecast's sake."""
    group, band = f"Day {trek.day}", trek.course.exposure
    check = Roll(
        "Heat protection check",
        who.name,
        (20,),
        [*own_modifiers(who, "heat-protection"), *trek.omen.heat],
        "under",
        outcomes=PASS_OR_FAIL,
        group=group,
        audience="revealed",
        open=True,
        why="To get through the day’s heat unharmed.",
        routine=True,
    )
    title = "Heat (stand-in)" if band == "inferno" else "Heat"
    damage = _daily_roll(who, title, trek.tables[f"exposure.{band}"], group, "Constitution lost.")
    rolls = trek.outset.heat_rolls[key] = check, highest_pass(check), damage
    return rolls


def _daily_roll(who: Traveller, title: str, sides: int, group: str, why: str) -> Roll:
    roll = damage_roll(who, title, sides, group, why)
    roll.routine = True
    return roll


def _lose(who: Traveller, roll: Roll, answer: tuple[int] | int, line: DayLine | None) -> None:
    points = points_of(answer)
    if line:
        line.loss(who, roll, answer, points)
    if roll.title == _THIRST:
        who.parch(points)
    else:
        who.exposure += who.harm("con", points)


def _write(trek: Trek, line: DayLine, ration: float) -> None:
    opening = f"Day {trek.day}."
    if ration < 1:
        beasts = " for people and animals" if trek.course.animals else ""
        opening += f" {'Short rations of water' if ration else 'No water'}{beasts}."
    if ration:
        opening += _water_news(trek, trek.day)
    closing = " The day takes its toll." if line.harmed else " No harm done."
    text, hint = (opening + news + closing for news in line.news())
    trek.write("roll", text, "revealed", hint=hint, dice=tuple(line.dice), good=not line.harmed)
