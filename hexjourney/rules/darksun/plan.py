"""What the GM is told of a route before setting out."""

import math
from collections.abc import Iterator, Sequence

from hexjourney.phrases import counted, listed, signed
from hexjourney.rules.darksun.course import EVENT_DICE, HIGHEST_PERIL, SCORCHING, Course, pace_of
from hexjourney.rules.darksun.names import ANIMALS, HEATS, ROLES
from hexjourney.rules.darksun.roles import DUTIES, lead_of
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.log import Caution, Figure, Plan, Stretch
from hexjourney.rules.system import DUST
from hexjourney.world.terrain import GRADE_NAMES

_BY_NIGHT = "March by night"
_ON_FOOT = "Go on foot"


def plan_for(course: Course, travellers: Sequence[Traveller]) -> Plan:
    daily = course.gallons_a_day(travellers)
    driest = max(course.dry_spells(), key=lambda spell: (spell.days, spell.last - spell.first))
    needed = math.ceil(driest.days * daily - DUST)
    drinkers = "the party"
    if course.animals:
        drinkers += f" and {counted(course.animals, course.means, ANIMALS[course.means])}"
    water = Figure(
        "Water",
        gallons(needed),
        f"The driest stretch takes {counted(driest.days, 'day')}, at {gallons(daily)} a day for {drinkers}.",
    )
    stretch = Stretch(f"Driest: {counted(driest.days, 'day')}, {gallons(needed)}", driest.first, driest.last)
    figures = (peril_figure(course), *_length_figures(course), _pace_figure(course, travellers), water)
    return Plan(
        course.days,
        (*figures, *_exposure_figures(course)),
        cautions=(
            *_water_cautions(course, daily),
            *_heat_cautions(course, travellers),
            *_mount_cautions(course),
            *_role_cautions(travellers),
        ),
        stretches=(stretch,) if driest.days > 1 else (),
        data={"peril": course.peril, "length": course.length, "water": needed},
        break_above=max(course.tables["length.medium"], course.tables["length.short"])
        if course.length == "long"
        else 0,
    )


def gallons(amount: float) -> str:
    return counted(round(amount, 1), "gallon")


def peril_name(peril: int) -> str:
    return f"{peril} ({GRADE_NAMES[peril]})"


def peril_figure(course: Course) -> Figure:
    survey = course.survey
    counts = survey.grade_counts()
    most = counts[survey.majority]
    reason = (
        f"{GRADE_NAMES[survey.majority]} terrain covers {most} of {counted(survey.hexes, 'hex', 'hexes')}"
    )
    reason += ", and a tie goes to the harder." if list(counts.values()).count(most) > 1 else "."
    if survey.override:
        reason += f" The GM rules it {GRADE_NAMES[survey.override]}."
    if course.heat in SCORCHING:
        raises = "adds 1" if survey.grade < HIGHEST_PERIL else "can raise it no further"
        reason += f" {HEATS[course.heat]} heat {raises}."
    return Figure("Peril Rating", peril_name(course.peril), reason, "revealed")


def _length_figures(course: Course) -> tuple[Figure, Figure]:
    short, medium = course.tables["length.short"], course.tables["length.medium"]
    bands = {
        "short": f"Up to {short}",
        "medium": f"{short + 1} to {medium}",
        "long": f"Over {max(short, medium)}",
    }
    sides, plus = EVENT_DICE[course.length]
    plus += course.tables[f"peril.events.{course.peril}"]
    fewest, most = max(1, 1 + plus), max(1, sides + plus)
    return (
        Figure("Length", course.length.title(), f"{bands[course.length]} hexes.", "all"),
        Figure(
            "Events",
            f"{fewest} to {most}" if most > fewest else str(most),
            f"1d{sides}{signed(plus) if plus else ''} for this length and Peril.",
        ),
    )


def _pace_figure(course: Course, travellers: Sequence[Traveller]) -> Figure:
    mobility, hexes = course.mobility, course.survey.hexes
    stand_in = any(step.stand_in for step in course.survey.steps)
    if not course.carried_hexes:
        slowest = [each.name for each in travellers if pace_of(each, course.tables) == mobility.walking]
        reason = f"On foot, as fast as {listed(slowest)}." if len(slowest) < len(travellers) else "On foot."
        return Figure("Pace", f"{mobility.walking:g} points a day", reason, stand_in=stand_in)
    pace = f"{mobility.sailing:g} miles a day" if mobility.sailing else f"{mobility.riding:g} points a day"
    reason = "Carried all the way."
    if course.carried_hexes < hexes:
        reason = (
            f"Carried for {course.carried_hexes} of {hexes} hexes, and {mobility.walking:g} points on foot."
        )
    if course.eased:
        reason += " The ride spares each a point of Constitution."
    return Figure("Pace", pace, reason, stand_in=stand_in or course.means in ("inix", "skimmer"))


def _exposure_figures(course: Course) -> Iterator[Figure]:
    if course.heat == "warm":
        return
    felt = f"Out of the sun it counts as {HEATS[course.exposure or 'warm']}. " if course.shaded else ""
    if course.exposure:
        value = f"1d{course.tables[f'exposure.{course.exposure}']} a day"
        reason = f"{felt}Constitution lost on a failed heat protection check. Elves are immune."
        yield Figure("Exposure", value, reason, "all", course.shaded or course.exposure == "inferno")
    else:
        yield Figure("Exposure", "None", felt.strip(), "all", stand_in=True)


def _water_cautions(course: Course, daily: float) -> Iterator[Caution]:
    for spell in course.dry_spells():
        carried = course.capacity if spell.first else course.water
        # On the day that the party reaches water, it drinks its fill there.
        if (spell.days - spell.ends_at_water) * daily > carried + DUST:
            start, end = course.survey.after(spell.first), course.survey.after(spell.last)
            where = f"from {start.where} to {end.where}" if start.hex else "on the way"
            text = (
                f"Short of water: the party needs {gallons(spell.days * daily)} {where}, and will have "
                f"{gallons(carried)}. Carry more, or find a route past water."
            )
            yield Caution(text, "Carry enough", {"water": "enough"})
            return


def _heat_cautions(course: Course, travellers: Sequence[Traveller]) -> Iterator[Caution]:
    if course.heat in SCORCHING and not course.shaded and any(each.race != "elf" for each in travellers):
        sides = course.tables[f"exposure.{course.heat}"]
        text = f"{HEATS[course.heat]} heat by day can kill: each failed check costs 1d{sides} Constitution."
        yield Caution(text, _BY_NIGHT, {"march": "night"})


def _mount_cautions(course: Course) -> Iterator[Caution]:
    if course.means == "foot":
        return
    survey = course.survey
    what = {"skimmer": "skimmer", "mekillot": "wagon"}.get(course.means) or ANIMALS[course.means]

    def caution(text: str) -> Caution:
        needed = course.means == "skimmer" and course.carried_hexes
        return Caution(text) if needed else Caution(text, _ON_FOOT, {"means": "foot"})

    if survey.start.hex is not None and not survey.start.settlement:
        yield caution(f"{survey.start.where} is no settlement, so the party must already have its {what}.")
    if not course.eased:
        yield caution(
            f"The {what} can cover only {course.carried_hexes} of {counted(survey.hexes, 'hex', 'hexes')}. "
            "It takes more than half to spare the party a point of Constitution."
        )
    if course.must_coax:
        penalty = signed(course.tables["check.mountains"])
        yield Caution(
            f"Mountains: unless an animal handling check at {penalty} succeeds, the party walks all the way."
        )


def _role_cautions(travellers: Sequence[Traveller]) -> Iterator[Caution]:
    unfilled = [ROLES[role] for role in DUTIES if lead_of(travellers, role) is None]
    if travellers and unfilled:
        yield Caution(f"With no {listed(unfilled, 'or')}, those rolls are made twice and the worse is kept.")
    guide = lead_of(travellers, "guide")
    if guide and sum(each.role == "guide" for each in travellers) > 1:
        yield Caution(f"A party has only one Guide, so {guide.name} guides alone.")
