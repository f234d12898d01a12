"""How a Tarisia journey stands, for the side panel and the summary."""

from collections.abc import Iterator

from hexjourney.rules.cards import FACEDOWN
from hexjourney.rules.log import CardRow, Figure, Status
from hexjourney.rules.system import names
from hexjourney.rules.tarisia.course import PACES
from hexjourney.rules.tarisia.events import kind_of
from hexjourney.rules.tarisia.state import State
from hexjourney.rules.tarisia.traveller import FATIGUE_NAMES, Traveller


def status_of(trip: State) -> Status:
    rows = tuple((each.name, _fatigue(each), each.caches_name, str(each.hope)) for each in trip.everyone)
    columns = ("Traveller", "Fatigue", "Caches", "Hope")
    return Status(columns, rows, tuple(_figures(trip)), tuple(_cards(trip)), tuple(_carried(trip)))


def _fatigue(traveller: Traveller) -> str:
    return "Left behind" if traveller.left_behind else FATIGUE_NAMES[traveller.fatigue]


def _figures(trip: State) -> Iterator[Figure]:
    if trip.legs or trip.facedown:
        progress = f"{trip.legs} of {trip.legs + len(trip.facedown)}"
        yield Figure("Leg", progress, audience="gm" if trip.fog_ahead else "all")
        yield Figure(
            "Pace", PACES[trip.pace], f"Fatigue stays at {trip.pace} or more." * bool(trip.pace), "all"
        )
    if trip.rests:
        yield Figure("Rests", str(trip.rests), audience="all")
    if trip.fortune:
        yield Figure("Fortune", "Yes", "Penalties from Fatigue are ignored.", "all")
    if laden := [each for each in trip.travellers if each.encumbered]:
        yield Figure("Encumbered", names(laden), "Caches larger than Strength: −2 to Agility rolls.")


def _cards(trip: State) -> Iterator[CardRow]:
    if hands := [(each.card, each.name) for each in trip.travellers if each.card is not None]:
        yield CardRow("Action Cards", tuple(card for card, _ in hands), tuple(name for _, name in hands))
    if route := (*trip.turned, *[FACEDOWN] * len(trip.facedown)):
        first = trip.legs - len(trip.turned) + 1
        captions = tuple(f"Leg {first + index}" for index in range(len(route)))
        yield CardRow("Route", route, captions, len(trip.turned) - 1)
    if trip.drawn:
        captions = tuple(kind_of(card).title() for card in trip.drawn)
        yield CardRow("Quick Travel" if trip.course.quick else "Rest", tuple(trip.drawn), captions)


def _carried(trip: State) -> Iterator[Figure]:
    for each in trip.everyone:
        caches = f"Caches {each.caches_name}, Hope {each.hope}"
        state = f"{_fatigue(each)}, {caches}" if each.fatigue else caches
        yield Figure(each.name, state, audience="all")
