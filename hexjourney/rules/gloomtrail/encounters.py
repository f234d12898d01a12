"""The eleven encounters. Each returns the fewest days that it adds if it does not count, or else None."""

from collections.abc import Callable

from hexjourney.rules.gloomtrail.aftermath import fight, play_out
from hexjourney.rules.gloomtrail.landmarks import find_landmark
from hexjourney.rules.gloomtrail.names import ENCOUNTERS, LANDMARKS
from hexjourney.rules.gloomtrail.state import D20, VERDICTS, State
from hexjourney.rules.gloomtrail.stretch import skill_modifiers
from hexjourney.rules.gloomtrail.traveller import Traveller
from hexjourney.rules.prompts import Choose, Play, Roll

Encounter = Play[int | None]
_AT_THE_TABLE = "Play it out at the table…"


def _decide(trip: State, key: str, why: str = "") -> Play[str]:
    """One of the standing order's choices, or "" once the GM has played the scene out instead."""
    choices = trip.course.fields[f"order.{key}"].choices
    ways = list(choices)
    ordered = ways.index(trip.tables[f"order.{key}"])
    options = (*choices.values(), _AT_THE_TABLE)
    choice: int = yield Choose(ENCOUNTERS[key], "", options, ordered, why=why or trip.tables[f"advice.{key}"])
    if choice == len(ways):
        yield from play_out(trip, ENCOUNTERS[key])
        return ""
    if trip.log is not None:
        trip.write("effect", f"The party’s choice: {options[choice].lower()}.", "all")
    return ways[choice]


def _best_at(trip: State, skill: str) -> Traveller:
    return max(trip.travellers, key=lambda each: each.skills[skill])


def _check(trip: State, title: str, skill: str, stake: str) -> Play[bool]:
    """The party's best at a skill rolls against the challenge's number for one character."""
    who = _best_at(trip, skill)
    modifiers = skill_modifiers(trip, who, skill)
    if trip.noticed:
        modifiers.append(("Unwanted attention (stand-in)", -trip.tables["setback.attention"]))
    target, why = trip.course.difficulty, f"{stake} (stand-in)."
    roll = Roll(title, who.name, D20, modifiers, "over", target, VERDICTS, why=why)
    if trip.log is not None:
        roll.audience, roll.open = trip.terrain_audience, trip.fog_ahead
    return trip.attempt(roll)


def _avoid_a_fight(trip: State, title: str, skill: str, off_guard: bool = False) -> Play[None]:
    if not (yield from _check(trip, title, skill, "A failure means a fight")):
        yield from fight(trip, off_guard)


def _ambush(trip: State) -> Encounter:
    if trip.set_back:
        trip.write("effect", "After its setback, the party is caught off guard.", "all", good=False)
    way = yield from _decide(trip, "ambush")
    if way == "pay" and trip.rations:
        trip.change_rations(-trip.tables["ambush.toll"] * len(trip.travellers))
    elif way == "talk":
        yield from _avoid_a_fight(trip, "Talk them down", "influence", trip.set_back)
    elif way:
        if way == "pay":
            trip.write("effect", "The party has no rations to hand over.", "all", good=False)
        yield from fight(trip, trip.set_back)
    return None


def _blocked(trip: State) -> Encounter:
    way = yield from _decide(trip, "blocked")
    if way == "cross" and not (
        yield from _check(trip, "Improvise a crossing", "survival", "A failure costs time")
    ):
        yield from trip.lose_days(trip.tables["blocked.days"])
    return 0 if way == "around" else None


def _crossing(trip: State) -> Encounter:
    way = yield from _decide(trip, "crossing")
    if way == "cross" and not (
        yield from _check(trip, "Lead the way over", "athletics", "A failure is a wound")
    ):
        trip.wound(_best_at(trip, "athletics"))
    return trip.tables["crossing.days"] if way == "around" else None


def _company(trip: State) -> Encounter:
    if (yield from _decide(trip, "company")) == "trust":
        safe = yield from _check(trip, "Take their measure", "perception", "Rations may be won or lost")
        trip.narrate("told.company.kind" if safe else "told.company.thieves")
        trip.change_rations((1 if safe else -1) * trip.tables["company.rations"] * len(trip.travellers))
    return None


def _ruin(trip: State) -> Encounter:
    way = yield from _decide(trip, "ruin")
    if way and not (yield from _check(trip, "Find the way out", way, "A failure costs time")):
        yield from trip.lose_days(trip.tables["ruin.days"])
    return None


def _territory(trip: State) -> Encounter:
    way = yield from _decide(trip, "territory")
    if way == "talk":
        yield from _avoid_a_fight(trip, "Negotiate passage", "influence")
    elif way == "sneak":
        yield from _avoid_a_fight(trip, "Slip past", "stealth")
    elif way:
        yield from fight(trip)
    return None


def _landmark(trip: State) -> Encounter:
    key, note = yield from find_landmark(trip.tables, trip.roll_on)
    trip.narrate(f"landmark.{key}.seen")
    found = f"{LANDMARKS[key]}. {note}"
    trip.write("reminder", found)
    if (yield from _decide(trip, "landmark", found)) == "explore":
        yield from play_out(trip, LANDMARKS[key], note)
    return None


def _lost(trip: State) -> Encounter:
    way = yield from _decide(trip, "lost")
    while way == "search" and not (
        yield from _check(trip, "Find the path", "survival", "A failure leaves the party lost")
    ):
        options = ("Press on regardless", "Spend a day searching again")
        if (yield Choose("Still lost", "", options, why="Pressing on adds a stretch to the journey.")):
            yield from trip.lose_days(1)
        else:
            trip.write("effect", "The party presses on without having found the path.", "all")
            way = "press"
    return 0 if way == "press" else None


def _storm(trip: State) -> Encounter:
    way = yield from _decide(trip, "storm")
    if way == "shelter":
        yield from trip.lose_days(trip.tables["storm.days"])
    elif way:
        sides = trip.tables["storm.die"]
        rows = [f"{face} fatigue damage" for face in range(1, sides + 1)]
        why = "The fatigue damage for pushing on."
        damage = []
        for each in trip.travellers:
            roll = Roll(
                "The storm", each.name, (sides,), outcomes=rows, group="storm", audience="all", why=why
            )
            damage.append((each, 1 + (yield from trip.roll_on(roll))))
        yield from trip.tire(damage)
    return None


def _hope(trip: State) -> Encounter:
    if (yield from _decide(trip, "hope")) != "reach":
        return None
    if (yield from _check(trip, "Reach it", "athletics", "Rest and food, or fatigue for nothing")):
        trip.narrate("told.hope")
        trip.write("effect", "Everyone sheds all fatigue damage.", "all", good=True)
        for each in trip.travellers:
            each.fatigue = 0
        trip.change_rations(trip.tables["hope.rations"] * len(trip.travellers))
    else:
        yield from trip.tire_everyone(trip.tables["hope.fatigue"])
    return None


def _predator(trip: State) -> Encounter:
    way = yield from _decide(trip, "predator")
    if way == "lose":
        yield from _avoid_a_fight(trip, "Throw it off", "stealth")
    elif way == "scare":
        yield from _avoid_a_fight(trip, "Drive it away", "survival")
    elif way:
        yield from fight(trip)
    return None


PLAYS: dict[str, Callable[[State], Encounter]] = {
    "ambush": _ambush,
    "blocked": _blocked,
    "crossing": _crossing,
    "company": _company,
    "ruin": _ruin,
    "territory": _territory,
    "landmark": _landmark,
    "lost": _lost,
    "storm": _storm,
    "hope": _hope,
    "predator": _predator,
}
