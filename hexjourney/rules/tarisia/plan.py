"""What the GM is told of a route before setting out."""

from collections.abc import Iterator

from hexjourney.phrases import counted
from hexjourney.routing.mobility import whole_days
from hexjourney.rules.log import Caution, Figure, Plan
from hexjourney.rules.system import names
from hexjourney.rules.tarisia.course import PACES, Course
from hexjourney.rules.tarisia.traveller import INCAPACITATED


def plan_for(course: Course) -> Plan:
    normal = f"{counted(course.normal_days, 'day')} at Normal Pace."
    length = Figure("Length", course.length.title(), normal, "all", stand_in=True)
    if course.quick:
        quick = Figure("Quick Travel", "1 card", "One event, with no Route, Legs or Camp.", "all")
        return Plan(course.normal_days, (quick, length), data={"legs": 0, "length": course.length})
    return Plan(
        whole_days(course.legs * course.leg_days),
        (_legs_figure(course), length, *_party_figures(course)),
        tuple(_cautions(course)),
        data={"legs": course.legs, "length": course.length, "pace": PACES[course.pace].lower()},
    )


def _legs_figure(course: Course) -> Figure:
    source = "The GM sets" if course.options["legs"] else f"A {course.length.title()} Journey has"
    saved = f", less {course.pace} at {PACES[course.pace]} Pace" if course.pace else ""
    each = counted(round(course.leg_days, 1), "day")
    return Figure(
        "Legs", str(course.legs), f"{source} {course.normal_legs}{saved}. About {each} each.", "all"
    )


def _party_figures(course: Course) -> Iterator[Figure]:
    if course.pace:
        yield Figure("Fatigue", f"At least {course.pace}", f"While at {PACES[course.pace]} Pace.", "all")
    if course.travellers:
        ranked = sorted(course.travellers, key=lambda each: each.caches)
        spread = " to ".join(dict.fromkeys((ranked[0].caches_name, ranked[-1].caches_name)))
        reason = f"Topped up for {names(course.restocked)}." if course.restocked else "As on their sheets."
        yield Figure("Caches", spread, reason, "all")


def _cautions(course: Course) -> Iterator[Caution]:
    travellers = course.travellers
    if fallen := [each for each in travellers if each.fallen]:
        yield Caution(f"With {names(fallen)} Incapacitated, the journey starts with a Rest, at Normal Pace.")
    elif course.pace < course.chosen_pace:
        yield Caution(f"A Route needs at least one Leg, so the party sets out at {PACES[course.pace]} Pace.")
    if course.pace == INCAPACITATED - 1:
        text = "Forced Pace is a gamble: one failed Survival roll Incapacitates, and the party must Rest."
        yield Caution(text, "Go at Fast Pace", {"pace": "fast"})
    if empty := [each for each in travellers if not each.caches]:
        yield Caution(f"With empty Caches, {names(empty)} can shed Fatigue only by passing Survival.")
    if laden := [each for each in travellers if each.encumbered]:
        yield Caution(f"Caches larger than Strength leave {names(laden)} Encumbered: −2 to Agility rolls.")
    if course.normal_legs > course.most_legs:
        yield Caution(too_many_legs(course), "Use the usual number", {"legs": 0})


def too_many_legs(course: Course) -> str:
    return f"The deck has cards for at most {course.most_legs} Legs with a party of this size."
