"""A route as a document to carry, before any die is rolled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from hexjourney.campaign.itinerary import Itinerary
from hexjourney.campaign.story import Calendar
from hexjourney.phrases import counted
from hexjourney.render.summary.compose import Telling
from hexjourney.render.summary.document import Block, Document, Heading, Notes, Paragraph, Table
from hexjourney.render.track import Pin, Track
from hexjourney.routing.mobility import whole_days
from hexjourney.routing.survey import Step
from hexjourney.rules.journey import Journey
from hexjourney.rules.systems import system
from hexjourney.world.map import World

_MOST_PINS = 14


def itinerary_of(
    itinerary: Itinerary, world: World, calendar: Calendar = "tyr", *, players: bool = False
) -> Document:
    setup = itinerary.setup
    telling = Telling(Journey(setup, itinerary.plan, setup.party), world, calendar, players=players)
    if players:
        subtitles: tuple[str, ...] = (f"Setting out on {telling.dates(1)}",)
        blocks = _for_players(telling)
    else:
        subtitles = (telling.dates(itinerary.plan.days), setup.survey.distance(itinerary.plan.days))
        blocks = _for_gm(telling, itinerary)
    return Document(telling.title, telling.edition("Itinerary"), subtitles, (*blocks, Notes()))


def camps(itinerary: Itinerary) -> list[int]:
    """The hexes entered by the end of each day."""
    setup, days = itinerary.setup, itinerary.plan.days
    elapsed = system(setup.system).mobility(setup.party, setup.options, setup.tables).elapsed(setup.survey)
    # Where the rules have a count of their own, the going is spread over it in proportion.
    stretch = 1 if whole_days(elapsed[-1]) == days else days / elapsed[-1]
    reached = [0] * max(days, 1)
    for entered, time in enumerate(elapsed):
        reached[min(whole_days(time * stretch), len(reached)) - 1] = entered
    return list(accumulate(reached, max))


def _for_gm(telling: Telling, itinerary: Itinerary) -> Iterator[Block]:
    survey, ends = itinerary.setup.survey, camps(itinerary)
    every = -(-len(ends) // _MOST_PINS)
    pins = tuple(Pin(telling.path[ends[day - 1]], str(day)) for day in range(every, len(ends), every))
    track = Track(telling.path, tuple(each.hex for each in itinerary.route.waypoints), pins)
    yield from telling.opening(track, "The numbers mark where a day’s travel should end." * bool(pins))
    if itinerary.plan.cautions:
        yield Heading("Before Setting Out")
        yield from (Paragraph(caution.text, caution=True) for caution in itinerary.plan.cautions)
    rows = []
    for day, (first, last) in enumerate(zip([0, *ends], ends, strict=False), 1):
        steps = survey.steps[first:last]
        rows.append(
            (
                "\n".join(filter(None, (f"Day {day}", telling.date(day)))),
                _ground(steps) or "Still crossing the hex",
                ", ".join(step.place + " (secret)" * step.secret for step in steps if step.place),
                ", ".join(step.where for step in steps if step.water) or "None",
                survey.after(last).where,
            )
        )
    yield Heading("Day by Day")
    yield Table(("Day", "Hexes", "Places", "Water", "Ends at"), tuple(rows), for_notes=True)


def _for_players(telling: Telling) -> Iterator[Block]:
    """Without the days, which would tell of the ground under the fog."""
    path, world = telling.path, telling.world
    yield from telling.opening(Track(path, path[:1] + path[-1:]), "The way, as far as it is known.")
    rows = tuple(
        (
            place.name,
            world.number(at),
            counted(entered * world.details.miles_per_hex, "mile"),
            "Yes" * place.water,
        )
        for entered, at in enumerate(path)
        if world
        for place in world.places_at(at)
        if place.name
    )
    if rows:
        yield Heading("Along the Way")
        yield Table(("Place", "Hex", "From the start", "Known water"), rows, for_notes=True)


def _ground(steps: Sequence[Step]) -> str:
    return ", ".join(f"{name} ×{count}" for name, count in Counter(step.name for step in steps).items())
