"""Ability checks: a d20, with advantage or disadvantage."""

from collections.abc import Mapping, Sequence

from hexjourney.phrases import listed
from hexjourney.rules.journeying.expedition import Expedition
from hexjourney.rules.journeying.travellers import Traveller
from hexjourney.rules.prompts import Choose, Modifier, Play, Roll


def check(
    trip: Expedition,
    title: str,
    who: Traveller,
    skill: str,
    *,
    dc: int | None = None,
    bonuses: Sequence[Modifier] = (),
    edges: Sequence[str] = (),
) -> Play[Roll]:
    """`edges` are the sources of advantage. Advantage and disadvantage cancel, however many of each."""
    if skill == "Pathfinding" and trip.pace_now == "slow":
        edges = (*edges, "Slow pace")
    if who.inspiration and not edges and (yield from _spends_inspiration(trip, title, who)):
        edges = ("Inspiration",)
    hampered = who.exhaustion >= trip.tables.hampering_level
    roll = Roll(title, who.name, (20,), (who.skill(skill), *bonuses), audience="all")
    if dc is not None:
        roll.goal, roll.against = "over", dc
    if bool(edges) != hampered:
        roll.dice, roll.keep = (20, 20), "low" if hampered else "high"
    if trip.log is not None:
        advantage = f" Advantage from {listed(edges)}." if edges else ""
        roll.why = advantage + (" Disadvantage from Exhaustion." if hampered else "")
    return roll


def _spends_inspiration(trip: Expedition, title: str, who: Traveller) -> Play[bool]:
    options, why = ("Keep Inspiration", "Spend Inspiration"), "Inspiration buys advantage on this check."
    if not (yield Choose(title, who.name, options, int(trip.tables.spend_inspiration), (), "all", why)):
        return False
    who.inspiration = False
    trip.write("effect", f"{who.name} spends Inspiration.", "all")
    return True


def explain(roll: Roll, why: str, rulings: Mapping[str, int]) -> None:
    roll.why, roll.outcomes = why + roll.why, tuple(rulings)


def total(roll: Roll, answer: Sequence[int] | int, rulings: Mapping[str, int]) -> int:
    """`rulings` gives the total that each of the GM's possible rulings stands for."""
    return rulings[roll.outcomes[answer]] if isinstance(answer, int) else roll.kept(answer) + roll.bonus
