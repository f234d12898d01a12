"""The Survival roll that ends each Leg, with Hope and the Caches Die to fall back on."""

from collections.abc import Sequence

from hexjourney.phrases import counted
from hexjourney.rules.prompts import Choose, Modifier, Play, Roll
from hexjourney.rules.tarisia.state import State
from hexjourney.rules.tarisia.traveller import CACHES, Traveller

WILD_DIE = 6
UNSKILLED_DIE, UNSKILLED = 4, -2
RAISE = 4
# Stands in for the total of a critical failure, which nothing can mend.
CRITICAL = -999
_OUTCOMES = ("a success", "a failure", "a critical failure")


def roll_survival(trip: State, travellers: Sequence[Traveller]) -> Play[list[Traveller]]:
    """Everyone rolls, and then each failure is dealt with. Returns those who passed."""
    totals = []
    for each in travellers:
        roll = _trait_roll(trip, each, "Survival", "survival")
        totals.append(_total(trip, roll, (yield roll)))
    passed = []
    for each, total in zip(travellers, totals, strict=True):
        if total >= trip.tables["survival.target"] or (yield from _make_good(trip, each, total)):
            passed.append(each)
        else:
            trip.tire(each)
    return passed


def _trait_roll(trip: State, traveller: Traveller, title: str, group: str = "") -> Roll:
    modifiers: tuple[Modifier, ...] = (
        ("Unskilled", 0 if traveller.survival else UNSKILLED),
        ("Edges and gear", traveller.bonus),
        ("Fatigue", 0 if trip.fortune else -traveller.fatigue),
        ("Weather and terrain", trip.course.options["conditions"]),
        ("The event", trip.camp_modifier),
    )
    return Roll(
        title,
        traveller.name,
        (traveller.survival or UNSKILLED_DIE, WILD_DIE),
        [each for each in modifiers if each[1]],
        "over",
        trip.tables["survival.target"],
        _OUTCOMES,
        "high",
        group,
        "all",
        aces=True,
        wild=True,
        why="A failure costs a level of Fatigue.",
    )


def _total(trip: State, roll: Roll, answer: tuple[int, ...] | int) -> int:
    """What a roll came to, which is logged. A ruled failure counts as missing by one."""
    if isinstance(answer, int):
        total = (roll.against, roll.against - 1, CRITICAL)[answer]
    else:
        total = CRITICAL if answer == (1, 1) else max(answer) + roll.bonus
    if trip.log is not None:
        trip.write_roll(roll, answer, _verdict(total, roll.against), total >= roll.against)
    return total


def _verdict(total: int, target: int) -> str:
    if total < target:
        return "Critical failure" if total == CRITICAL else "Failure"
    raises = (total - target) // RAISE
    return f"Success with {counted(raises, 'raise')}" if raises else "Success"


def _make_good(trip: State, traveller: Traveller, total: int) -> Play[bool]:
    """Offer Hope and then the Caches Die, until the roll succeeds or the traveller gives in."""
    target = trip.tables["survival.target"]
    while CRITICAL < total < target:
        way = yield from _choose_help(trip, traveller, total)
        if way == "caches":
            return (yield from _add_caches(trip, traveller, total))
        if way != "hope":
            break
        traveller.hope -= 1
        trip.hope_spent += 1
        roll = _trait_roll(trip, traveller, "Survival, rerolled with Hope")
        again = _total(trip, roll, (yield roll))
        total = max(total, again) if trip.tables["hope.keep-better"] and again != CRITICAL else again
    return bool(total >= target)


def _choose_help(trip: State, traveller: Traveller, total: int) -> Play[str]:
    ways = [way for way, has in (("hope", traveller.hope), ("caches", traveller.caches)) if has]
    if not ways:
        return "fatigue"
    ordered = next((index for index, way in enumerate(ways) if trip.tables[f"order.{way}"]), len(ways))
    ways.append("fatigue")
    options, why = ways, ""
    if trip.log is not None:
        labels = {
            "hope": f"Spend Hope to reroll ({traveller.hope} left)",
            "caches": f"Add the Caches Die ({traveller.caches_name})",
            "fatigue": "Take the Fatigue",
        }
        options = [labels[way] for way in ways]
        why = f"Short by {trip.tables['survival.target'] - total}. Hope and Caches are stand-in rules."
    choice: int = yield Choose("Survival has failed", traveller.name, options, ordered, (), "all", why)
    return ways[choice]


def _add_caches(trip: State, traveller: Traveller, total: int) -> Play[bool]:
    _, sides, less = CACHES[traveller.caches]
    roll = Roll(
        "Caches Die",
        traveller.name,
        (sides,),
        [("Survival roll", total), *([("Nearly empty", less)] if less else [])],
        "over",
        trip.tables["survival.target"],
        _OUTCOMES[:2],
        audience="all",
        aces=True,
        why="It adds to the Survival roll, and then drops a step (stand-in).",
    )
    passed = _total(trip, roll, (yield roll)) >= roll.against
    traveller.change_caches(-1)
    trip.caches_used += 1
    if trip.log is not None:
        now = f"drop to {traveller.caches_name}" if traveller.caches else "are empty"
        trip.write("effect", f"{traveller.name}’s Caches {now}.", "all", good=False)
    return passed
