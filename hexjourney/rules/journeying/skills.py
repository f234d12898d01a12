"""The six Limited Skills."""

from collections.abc import Callable, Sequence

from hexjourney.phrases import counted, listed
from hexjourney.rules.journeying.checks import check, explain, total
from hexjourney.rules.journeying.expedition import Expedition
from hexjourney.rules.journeying.travellers import ROLES, Traveller
from hexjourney.rules.prompts import Choose, Play

RULED_STEPS = 7  # how many degrees of result the GM may pick from


def ready(trip: Expedition) -> list[str]:
    """The roles whose Limited Skill can be used now."""
    if not trip.skills_open:
        return []
    return [role for role in ROLES if role in trip.roles and role not in trip.skills_used]


def ordered(trip: Expedition) -> str:
    """The first role whose skill the standing orders would use this morning, if any."""
    wanted = trip.outset.skills_ordered
    return next((role for role in ready(trip) if role in wanted and _useful(trip, role)), "")


def _useful(trip: Expedition, role: str) -> bool:
    match role:
        case "navigator":
            return trip.days_to(trip.course.end) > 1
        case "scout":
            return trip.exploring
        case "survivalist":
            a_day = len(trip.living) * trip.tables.rations_a_day
            return trip.baggage.rations < a_day * trip.days_to(trip.course.end)
        case "advisor":
            return any(each.exhaustion for each in trip.living)
        case "artisan":
            return any(each.spent_hit_dice for each in trip.living if each is not trip.roles[role])
    return False  # the Planner waits for a fight


def label(trip: Expedition, role: str) -> str:
    purpose = {
        "navigator": "look for shortcuts",
        "scout": "find a vantage",
        "survivalist": "hunt for rations",
        "advisor": "ease Exhaustion",
        "planner": "fortify the camp",
        "artisan": "restore Hit Dice",
    }[role]
    return f"{ROLES[role]}: {purpose} ({trip.roles[role].name})"


def use(trip: Expedition, role: str) -> Play[None]:
    trip.skills_used.add(role)
    who = trip.roles[role]
    if role == "advisor":
        _instructed_relief(trip, who)
    else:
        yield from _ROLLED[role](trip, who)


def _attempt(
    trip: Expedition,
    who: Traveller,
    skill: str,
    every: int,
    result: Callable[[int], str],
    *,
    dc: int | None = None,
    edges: Sequence[str] = (),
) -> Play[int]:
    """Roll a Limited Skill for its degree: one for reaching any DC, and one for `every` points more."""
    roll = yield from check(trip, ROLES[who.role], who, skill, dc=dc, bonuses=trip.guidance(who), edges=edges)
    first = every if dc is None else dc
    rulings: dict[str, int] = {}
    if trip.log is not None:
        rulings = {result(degree): first + (degree - 1) * every for degree in range(RULED_STEPS)}
        explain(roll, f"A total of {first} gives {result(1)}, and every {every} more adds to it.", rulings)
    answer = yield roll
    degree = max(0, (total(roll, answer, rulings) - first) // every + 1)
    if trip.log is not None:
        verdict = result(degree)
        trip.write_roll(roll, answer, verdict[0].upper() + verdict[1:], degree > 0)
    return degree


def _gear(trip: Expedition) -> tuple[str, ...]:
    return ("Tool Expert",) if trip.tables.gear_helps and "planner" in trip.roles else ()


def _surveillance(trip: Expedition, scout: Traveller) -> Play[None]:
    def result(degree: int) -> str:
        further = f" and {counted(degree - 1, 'hex', 'hexes')} more" if degree > 1 else ""
        return f"double sight{further} for the day" if degree else "no vantage"

    dc, every = trip.tables.surveillance_dc, trip.tables.surveillance_every
    if degree := (yield from _attempt(trip, scout, "Survivalism", every, result, dc=dc, edges=_gear(trip))):
        trip.vantage = degree - 1
        trip.look_around()
        if trip.log is not None:
            trip.write("effect", f"The party can see {trip.sight} hexes around.", "all", good=True)


def _strider(trip: Expedition, navigator: Traveller) -> Play[None]:
    def result(degree: int) -> str:
        return f"{counted(degree, 'day')} at double speed" if degree else "no shortcut"

    every = trip.tables.strider_every
    trip.doubled_days += yield from _attempt(trip, navigator, "Pathfinding", every, result)


def _hunt(trip: Expedition, survivalist: Traveller) -> Play[None]:
    catch = trip.tables.hunt_rations

    def result(degree: int) -> str:
        return counted(degree * catch, "ration") if degree else "no game"

    catches = yield from _attempt(trip, survivalist, "Tracking", trip.tables.hunt_every, result)
    trip.baggage.rations += catches * catch


def _instructed_relief(trip: Expedition, advisor: Traveller) -> None:
    for each in trip.living:
        each.relieve(trip.tables.relief_levels)
    if trip.log is not None:
        levels = counted(trip.tables.relief_levels, "level")
        text = f"{advisor.name}, Instructed Relief: everyone sheds {levels} of Exhaustion."
        trip.write("effect", text, "all", good=True)


def _respites_muse(trip: Expedition, artisan: Traveller) -> Play[None]:
    tables = trip.tables

    def result(degree: int) -> str:
        dice = counted(tables.muse_hit_dice + degree - 1, "Hit Die", "Hit Dice")
        return f"{dice} back for each ally" if degree else "no cheer"

    edges = ("artisan’s tools",) if artisan.tools else ()
    attempt = _attempt(
        trip, artisan, "Performance", tables.muse_every, result, dc=tables.muse_dc, edges=edges
    )
    if degree := (yield from attempt):
        for each in trip.living:
            if each is not artisan:
                each.regain(tables.muse_hit_dice + degree - 1)


def _inspired_ingenuity(trip: Expedition, planner: Traveller) -> Play[None]:
    def result(degree: int) -> str:
        return f"{counted(degree, 'point')} to spend" if degree else "nothing to spend"

    tables = trip.tables
    every = tables.ingenuity_every
    points = yield from _attempt(trip, planner, "Survivalism", every, result, edges=_gear(trip))
    costs = {
        "cover": tables.cover_cost,
        "trap": tables.trap_cost,
        "wall": tables.wall_cost,
        "respite": tables.respite_cost,
    }
    bought = dict.fromkeys(costs, 0)
    while offers := [work for work, cost in costs.items() if cost <= points]:
        spent_dice = any(each.spent_hit_dice for each in trip.living)
        wanted = "respite" if spent_dice and "respite" in offers else tables.spend_on
        choice = Choose("Fortify the camp", planner.name, (), offers.index(wanted) if wanted in offers else 0)
        if trip.log is not None:
            options = [f"{_work(work, 1, planner)} (costs {costs[work]})" for work in offers]
            choice.options, choice.audience = (*options, "Leave the rest unspent"), "all"
            choice.why = f"{counted(points, 'point')} left to spend."
        if (picked := (yield choice)) == len(offers):
            break
        work = offers[picked]
        points -= costs[work]
        bought[work] += 1
        if work == "respite":
            for each in trip.living:
                each.regain(planner.proficiency)
    if trip.log is not None and any(bought.values()):
        works = listed(_work(work, number, planner) for work, number in bought.items() if number)
        trip.write("effect", f"The camp gains {works}.", "all", good=True)


def _work(work: str, number: int, planner: Traveller) -> str:
    return {
        "cover": f"{2 * number} points of Half-Cover",
        "trap": counted(number, "Makeshift Trap"),
        "wall": f"{counted(number, 'point')} of Total Cover",
        "respite": f"{number * planner.proficiency} Hit Dice back for everyone",
    }[work]


_ROLLED = {
    "scout": _surveillance,
    "navigator": _strider,
    "survivalist": _hunt,
    "artisan": _respites_muse,
    "planner": _inspired_ingenuity,
}
