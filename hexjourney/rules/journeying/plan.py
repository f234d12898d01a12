"""What the Route page says of a journey before it starts."""

from collections.abc import Iterator

from hexjourney.phrases import counted, listed
from hexjourney.rules.fields import Values
from hexjourney.rules.journeying.outset import Outset
from hexjourney.rules.journeying.travellers import ROLES, in_charge
from hexjourney.rules.log import Audience, Caution, Figure, Plan, Stretch

_MEANS = {"foot": "on foot", "carriage": "by carriage", "mount": "mounted", "vehicle": "by vehicle"}


def plan_of(outset: Outset) -> Plan:
    course, needed = outset.course, outset.needed
    unknown = course.unknown_stretches()
    data: Values = {
        "legs": outset.legs,
        "units_a_day": outset.units_a_day,
        "rations": needed.rations,
        "water": needed.water,
        "fodder": needed.fodder,
        "known_hexes": course.edge(0),
        "limited_skills": max(outset.journeys) > outset.tables.leg_days,
    }
    stretches = tuple(Stretch("Unknown", first, last) for first, last in unknown)
    return Plan(outset.days, tuple(_figures(outset)), tuple(_cautions(outset)), stretches, data)


def _figures(outset: Outset) -> Iterator[Figure]:
    tables, course, needed = outset.tables, outset.course, outset.needed
    edge = course.edge(0)
    # Where terrain slows travel, the days would tell players what lies under the fog.
    audience: Audience = "gm" if tables.terrain_slows and edge < course.end else "all"
    legs = f"{counted(outset.days, 'day')} in legs of {tables.leg_days}"
    if len(outset.journeys) > 1:
        legs += ", counted afresh on each return to known country"
    opens = max(outset.journeys) > tables.leg_days
    skills = "Limited Skills can be used" if opens else "Too short for Limited Skills"
    yield Figure("Legs", str(outset.legs), f"{legs}. {skills}.", audience)

    speed = (
        f"{counted(tables.miles(outset.means), 'mile')} a day {_MEANS[outset.means]} over "
        f"{course.survey.miles_per_hex:g}-mile hexes, at {outset.pace.title()} pace."
    )
    slowed = " Hard going takes more than one unit a hex." if tables.terrain_slows else ""
    yield Figure("Units a day", f"{outset.units_a_day:.4g}", speed + slowed, "all", stand_in=True)

    days = counted(outset.days, "day")
    if outset.rest_days:
        days += f" and {counted(outset.rest_days, 'Long Rest')}"
    mouths = f"{counted(len(outset.living), 'character')} for {days}."
    followers = " Followers feed themselves." if needed.followers else ""
    yield Figure("Rations needed", f"{needed.rations:,}", mouths + followers, audience)
    yield Figure("Water needed", counted(needed.water, "gallon"), mouths, audience)
    if outset.animals:
        animals = f"{counted(outset.animals, 'grazing animal')} for {days}."
        yield Figure("Fodder needed", counted(needed.fodder, "lb", "lb"), animals, audience, stand_in=True)
    if edge < course.end:
        where = f"After {counted(edge, 'hex', 'hexes')}" if edge else "At the start"
        yield Figure("The known ends", where, f"Exploration begins at {course.survey.after(edge).where}.")


def _cautions(outset: Outset) -> Iterator[Caution]:
    packed, needed, tables = outset.baggage, outset.needed, outset.tables
    shortfalls = (
        (needed.rations - packed.rations, "{}", "ration", ""),
        (needed.water - packed.water, "{} of water", "gallon", ""),
        (needed.fodder - packed.fodder, "{} of fodder", "lb", "lb"),
    )
    if short := [form.format(counted(lack, one, many)) for lack, form, one, many in shortfalls if lack > 0]:
        yield Caution(f"The party is short by {listed(short)}.", "Pack enough", {"supplies": "planned"})

    unknown = sum(last - first for first, last in outset.course.unknown_stretches())
    if unknown and "navigator" not in in_charge(outset.living):
        text = "With no Navigator the party may stray in unknown country, and supplies may not last."
        # At worst each day of exploring loses a hex, which doubles the days of a party that makes one a day.
        exploring = unknown / outset.units_a_day
        spare = min(999, int(exploring / max(1, outset.units_a_day - 1)) + 1)
        if outset.packs_enough and outset.spare_days < spare:
            yield Caution(text, f"Pack {counted(spare, 'spare day')}", {"spare_days": spare})
        elif not outset.packs_enough:
            yield Caution(text)

    if tired := [each.name for each in outset.living if each.exhaustion >= tables.resting_level]:
        yield Caution(f"{listed(tired)} should have a Long Rest before setting out.")
    if dead := [each.name for each in outset.travellers if each.exhaustion >= tables.fatal_level]:
        yield Caution(f"Dead of Exhaustion, and left out of the journey: {listed(dead)}.")
    for role in ROLES:
        first, *others = [each.name for each in outset.living if each.role == role] or [""]
        if others:
            yield Caution(f"Only one {role.title()} counts: {first}, and not {listed(others, 'or')}.")
