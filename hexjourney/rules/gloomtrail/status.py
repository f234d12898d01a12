"""How a Gloomtrail journey stands, for the side panel and the summary."""

import math
from collections.abc import Iterator

from hexjourney.phrases import counted, signed
from hexjourney.rules.gloomtrail.course import encounters_in
from hexjourney.rules.gloomtrail.names import DANGERS
from hexjourney.rules.gloomtrail.state import State
from hexjourney.rules.log import Figure, Status


def status_of(trip: State) -> Status:
    rows = tuple((each.name, f"{each.fatigue} of {each.limit}", str(each.wounds)) for each in trip.travellers)
    supplies = tuple(_supplies(trip))
    return Status(
        ("Traveller", "Fatigue", "Wounds"), rows, (*supplies, *_way(trip)), carried=(*supplies, *_hurts(trip))
    )


def _supplies(trip: State) -> Iterator[Figure]:
    days = trip.rations // len(trip.travellers)
    yield Figure(
        "Rations",
        str(trip.rations),
        f"Enough for {counted(days, 'day')}." * bool(days),
        trip.rations_audience,
    )
    if trip.broken_gear:
        penalty = signed(-trip.broken_gear * trip.tables["setback.gear"])
        yield Figure("Broken gear", penalty, "To skill rolls, until the party rests.", "all", stand_in=True)


def _way(trip: State) -> Iterator[Figure]:
    yield Figure("Danger level", DANGERS[trip.danger], audience="revealed")
    if trip.left:
        ahead = encounters_in(trip.left, trip.shifts, trip.course.frequency(trip.danger), trip.met_any)
        yield Figure("Days to go", str(math.ceil(trip.left / trip.shifts)))
        yield Figure("Encounters to come", str(ahead), "The arrival included.", stand_in=True)
    if trip.setbacks:
        yield Figure("Setbacks", str(trip.setbacks), audience="all")


def _hurts(trip: State) -> Iterator[Figure]:
    for each in trip.travellers:
        hurts = (
            (each.fatigue, f"{each.fatigue} fatigue damage"),
            (each.wounds, counted(each.wounds, "wound")),
        )
        if text := ", ".join(words for amount, words in hurts if amount):
            yield Figure(each.name, text, audience="all")
