"""Camp at the end of a Leg or a Rest: Survival, a change of Pace, recovery, and what to do next."""

from collections.abc import Sequence

from hexjourney.phrases import counted
from hexjourney.rules.prompts import Choose, Play
from hexjourney.rules.system import names
from hexjourney.rules.tarisia.course import PACES
from hexjourney.rules.tarisia.state import State
from hexjourney.rules.tarisia.survival import roll_survival
from hexjourney.rules.tarisia.traveller import INCAPACITATED, Traveller

_ONWARD = ("Break camp", "Rest for a Leg")


def camp(trip: State, tended: Sequence[Traveller] | None = None) -> Play[bool]:
    """After a Rest, `tended` are those who began it Incapacitated. Returns whether to Rest next."""
    trip.narrate_in_turn("camp" if tended is None else "camp.rest")
    passed = [each for each in trip.travellers if not each.fallen]
    for _ in range(1 + trip.extra_rolls):
        passed_now = yield from roll_survival(trip, [each for each in trip.travellers if not each.fallen])
        passed = [each for each in passed if each in passed_now]
    trip.camp_modifier = trip.extra_rolls = 0
    for each in tended or ():
        each.fatigue = INCAPACITATED - 1
        if trip.log is not None:
            trip.write("effect", f"{each.name} comes round, Exhausted.", "all", good=True)

    pace, rest = trip.pace, False
    if trip.facedown and trip.fallen():
        trip.slow_for_the_fallen()
    elif trip.facedown:
        rest = yield from _choose_pace(trip)
    _recover(trip, passed, trip.tables["recovery.camp" if tended is None else "recovery.rest"])
    if trip.pace != pace and not trip.fallen():
        rest = bool((yield Choose("Morning", "", _ONWARD, audience="all")))
    return rest


def _choose_pace(trip: State) -> Play[bool]:
    """Most camps change nothing, so one press keeps the Pace and says what comes next."""
    paces = [
        pace for pace in range(len(PACES)) if pace != trip.pace and pace - trip.pace < len(trip.facedown)
    ]
    options, why = list(_ONWARD), ""
    if trip.log is not None:
        options += [_pace_option(trip.pace, pace) for pace in paces]
        why = f"{counted(len(trip.facedown), 'Leg')} to go, at {PACES[trip.pace]} Pace."
        why += " Those who passed Survival or have Caches then shed Fatigue (stand-in)."
    choice: int = yield Choose("Camp", "", options, audience="all", why=why)
    if choice >= len(_ONWARD):
        trip.change_pace(paces[choice - len(_ONWARD)])
    return choice == 1


def _pace_option(now: int, pace: int) -> str:
    if pace < now:
        return f"Slow to {PACES[pace]} (+{counted(now - pace, 'Leg')})"
    return f"Speed up to {PACES[pace]} (−{counted(pace - now, 'Leg')}, Fatigue {pace})"


def _recover(trip: State, passed: Sequence[Traveller], levels: int) -> None:
    for each in trip.travellers:
        if levels and trip.pace < each.fatigue < INCAPACITATED and (each.caches or each in passed):
            each.fatigue = max(trip.pace, each.fatigue - levels)
            if trip.log is not None:
                trip.write("effect", f"{each.name} recovers and is {each.condition}.", "all", good=True)


def stop_for_the_fallen(trip: State, rests_in_a_row: int) -> Play[bool]:
    """The party must Rest or leave its Incapacitated behind. Returns whether it Rests."""
    fallen = trip.fallen()
    options = ["Rest for a Leg"]
    leave = False
    if len(fallen) < len(trip.travellers):
        options.append(f"Leave {names(fallen)} behind")
        leave = trip.tables["order.fallen"] == "leave" or rests_in_a_row >= trip.tables["order.rests"]
    why = "The Incapacitated cannot travel, and recover only by a Rest."
    if not (yield Choose("Incapacitated", names(fallen), options, int(leave), audience="all", why=why)):
        return True
    for each in fallen:
        each.left_behind = True
        trip.travellers.remove(each)
        if each.card is not None:
            trip.deck.discards.append(each.card)
            each.card = None
    trip.narrate("abandon", names=names(fallen))
    return False
