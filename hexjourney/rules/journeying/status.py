"""How the party stands, for the side panel and for the sheets."""

from collections.abc import Iterator

from hexjourney.phrases import counted, listed, signed
from hexjourney.rules.fields import Values
from hexjourney.rules.journeying import skills
from hexjourney.rules.journeying.expedition import Expedition
from hexjourney.rules.journeying.tables import ID, Tables
from hexjourney.rules.journeying.travellers import ROLES, Traveller, with_travellers
from hexjourney.rules.log import Figure, Status
from hexjourney.rules.party import Party


def pace_effects(pace: str, tables: Tables) -> str:
    return {
        "fast": f"Passive Perception {signed(tables.fast_perception)}, and disadvantage on Stealth checks.",
        "slow": "Advantage on group Stealth and on Pathfinding checks.",
        "stopped": "A Long Rest is possible somewhere safe, and the party can Hunker Down.",
    }.get(pace, "")


def passives(trip: Expedition) -> Iterator[Figure]:
    """The passive skills that a GM must bear in mind when running a scene."""
    if scout := trip.roles.get("scout"):
        (_, base), *others = parts = trip.sharp_eye(scout)
        sums = "".join(f", {label} {signed(value)}" for label, value in others)
        score = sum(value for _, value in parts)
        made_up = f" (passive Perception {base}{sums})" if others else ""
        reason = f"{scout.name} may use {score} in place of a roll to spot danger{made_up}."
        yield Figure("Sharp Eye", str(score), reason, "all")
    if survivalist := trip.roles.get("survivalist"):
        reason = f"Nobody can be surprised in a shelter that {survivalist.name} finds or makes."
        yield Figure("Roughing It", "No surprise in shelter", reason, "all")
    if "planner" in trip.roles:
        reason = "Everyone has advantage on ability checks made with rope, crowbars, poles and the like."
        yield Figure("Tool Expert", "Advantage with gear", reason, "all")


def status_of(trip: Expedition) -> Status:
    rows = tuple(_row(each, trip.tables) for each in trip.travellers)
    figures = (*_progress(trip), *_supplies(trip), *passives(trip))
    columns = ("Name", "Role", "Exhaustion", "Hit Dice")
    return Status(columns, rows, figures, carried=(*_condition(trip), *_supplies(trip)))


def _row(each: Traveller, tables: Tables) -> tuple[str, ...]:
    role = each.role.title() if each.role in ROLES else "–"
    exhaustion = "Dead" if each.exhaustion >= tables.fatal_level else str(each.exhaustion)
    return each.name, role, exhaustion, f"{each.level - each.spent_hit_dice}/{each.level}"


def _progress(trip: Expedition) -> Iterator[Figure]:
    doing = "Exploring" if trip.exploring else "Travelling"
    yield Figure("Leg", f"{trip.leg}, day {trip.day_of_leg} of {trip.tables.leg_days}", f"{doing}.", "all")
    if pace := trip.pace_now:
        yield Figure("Pace", pace.title(), pace_effects(pace, trip.tables), "all")
    if trip.doubled_days:
        yield Figure("Strider", f"{counted(trip.doubled_days, 'day')} at double speed", "", "all")
    if trip.exploring or trip.vantage is not None:
        yield Figure("Sight", counted(trip.sight, "hex", "hexes"), "", "all", stand_in=True)
    if trip.roles and trip.skills_open:
        left = [ROLES[role] for role in skills.ready(trip)]
        yield Figure("Limited Skills", f"{len(left)} left", f"{listed(left)}." if left else "", "all")
    elif trip.roles:
        yield Figure("Limited Skills", "Closed", "They need a journey of more than one leg.", "all")
    if inspired := [each.name for each in trip.living if each.inspiration]:
        everyone = len(inspired) == len(trip.living)
        yield Figure("Inspiration", "Everyone" if everyone else listed(inspired), "", "all")


def _supplies(trip: Expedition) -> Iterator[Figure]:
    baggage, tables, mouths = trip.baggage, trip.tables, len(trip.living)
    audience = trip.supplies_audience

    def lasts(stock: float, a_day: float) -> str:
        return f"Enough for {counted(int(round(stock / a_day, 6)), 'day')}." if a_day and stock else ""

    yield Figure(
        "Rations", f"{baggage.rations:,}", lasts(baggage.rations, mouths * tables.rations_a_day), audience
    )
    water = lasts(baggage.water, mouths * tables.water_a_day)
    yield Figure("Water", counted(baggage.water, "gallon"), water, audience)
    if baggage.animals:
        fodder = lasts(baggage.fodder, baggage.animals * tables.fodder(trip.pace_now))
        yield Figure("Fodder", counted(baggage.fodder, "lb", "lb"), fodder, audience, stand_in=True)
        if baggage.animal_exhaustion:
            yield Figure("Animals’ Exhaustion", str(baggage.animal_exhaustion), "", "all")


def _condition(trip: Expedition) -> Iterator[Figure]:
    for each in trip.travellers:
        if each.exhaustion >= trip.tables.fatal_level:
            yield Figure(each.name, "Dead", "", "all")
            continue
        states = {
            f"Exhaustion {each.exhaustion}": each.exhaustion,
            f"{counted(each.spent_hit_dice, 'Hit Die', 'Hit Dice')} spent": each.spent_hit_dice,
            "Inspiration": each.inspiration,
        }
        if held := [state for state, holds in states.items() if holds]:
            effects = trip.tables.exhaustion_effects(each.exhaustion)
            yield Figure(each.name, ", ".join(held), f"Exhaustion: {effects}." if effects else "", "all")


def party_of(trip: Expedition) -> Party:
    party, baggage, sheet = (
        with_travellers(trip.setup.party, trip.travellers),
        trip.baggage,
        trip.outset.sheet,
    )
    lasting: Values = {
        "rations": baggage.rations,
        "water": round(baggage.water, 2),
        "fodder": round(baggage.fodder, 2),
        "animals": min(sheet.animals, baggage.animals),  # those that came with the means are not the party's
        "animal_exhaustion": baggage.animal_exhaustion,
    }
    changed = {key: value for key, value in lasting.items() if getattr(sheet, key) != value}
    return party.with_values(ID, changed) if changed else party
