"""A journey, or the plan for one, as a document. The players' is made only from their allow-list."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from hexjourney.campaign.calendar import long_date, short_date
from hexjourney.campaign.players import PublicJourney, is_public, public_journey, public_world
from hexjourney.campaign.story import Calendar
from hexjourney.grid.hexes import Hex
from hexjourney.phrases import counted
from hexjourney.render.summary.document import (
    Block,
    Document,
    Figures,
    Heading,
    Moment,
    Roster,
    RouteMap,
    Table,
    Timeline,
)
from hexjourney.render.track import Pin, Track
from hexjourney.rules.fields import Field
from hexjourney.rules.journey import Journey
from hexjourney.rules.log import Entry, Figure
from hexjourney.rules.party import RACES, Member, Party
from hexjourney.rules.system import Setup
from hexjourney.rules.systems import SYSTEM_NAMES, system
from hexjourney.world.map import World


class Telling:
    """A journey and its map, as the GM or the players know them."""

    def __init__(self, journey: Journey, world: World | None, calendar: Calendar, *, players: bool) -> None:
        self.calendar, self.players = calendar, players
        self.journey: Journey | PublicJourney
        if players:
            self.journey = public = public_journey(journey, world=world)
            # A summary's map is flattened to pixels before it goes into any file.
            self.world = public_world(world, as_pixels=True) if world else None
            self.title, self.system, self.path = public.title, public.system, public.path
            self.figures = public.figures
        else:
            self.journey, self.world = journey, world
            self.title, self.system, self.path = (
                journey.survey.title,
                journey.setup.system,
                journey.survey.path,
            )
            self.figures = journey.plan.figures + _conditions(journey.setup)

    def edition(self, kind: str) -> str:
        reader = "Players’ handout" if self.players else "GM’s copy"
        return " · ".join(filter(None, (SYSTEM_NAMES.get(self.system), kind, reader)))

    def dates(self, days: int) -> str:
        last = long_date(self.calendar, self.journey.date_of(days))
        return last if days <= 1 else f"{short_date(self.calendar, self.journey.date_of(1))} to {last}"

    def date(self, day: int) -> str:
        """Empty if it would only repeat the day of the journey."""
        date = short_date(self.calendar, self.journey.date_of(day))
        if self.calendar == "plain":
            return "" if date == f"Day {day}" else f"Campaign {date.lower()}"
        return date

    def where(self, entry: Entry) -> str:
        at = self.journey.hex_of(entry)
        if isinstance(self.journey, Journey) and at is not None and entry.off_route is None:
            # The survey has the names as they were at the time.
            step = self.journey.survey.after(entry.step)
            return f"{step.place}, hex {step.number}" if step.place else step.where
        if at is None or self.world is None:
            return f"{counted(entry.step, 'hex', 'hexes')} along" if entry.step else ""
        number = self.world.number(at)
        return f"{place}, hex {number}" if (place := self.place(at)) else f"Hex {number}"

    def place(self, at: Hex) -> str:
        return (
            next((place.name for place in self.world.places_at(at) if place.name), "") if self.world else ""
        )

    def opening(self, track: Track, caption: str) -> Iterator[Block]:
        """The map, the party and the plan."""
        if self.world and any(at in self.world.grid for at in self.path):
            yield RouteMap(self.world, track, self.players, caption)
        if self.journey.party.members:
            yield Heading(self.journey.party.name)
            yield _roster(self.journey.party, self.system)
        if self.figures:
            yield Heading("The Reckoning")
            yield Figures(self.figures)


def summary_of(
    journey: Journey, world: World | None = None, calendar: Calendar = "tyr", *, players: bool = False
) -> Document:
    telling = Telling(journey, world, calendar, players=players)
    told = telling.journey
    moments = tuple(_moments(telling))
    events = [(moment, told.hex_of(moment.entry)) for moment in moments if moment.number]
    pins = tuple(Pin(at, str(moment.number)) for moment, at in events if at is not None)
    track = Track(telling.path, telling.path[:1] + telling.path[-1:], pins)
    caption = "The numbers are the events told below." * bool(pins)
    if not told.finished or told.off_route or told.step < len(telling.path) - 1:
        track = replace(track, travelled=told.step, off_route=told.off_route)
        caption = f"The sun marks how far the party has come. {caption}".strip()
    blocks = list(telling.opening(track, caption))
    if moments:
        blocks += [Heading("The Journey" if told.finished else "The Journey So Far"), Timeline(moments)]
    blocks += _ending(told)

    miles_per_hex = telling.world.details.miles_per_hex if telling.world else 0
    if isinstance(told, Journey):
        miles_per_hex = told.survey.miles_per_hex
    extent = (
        counted(told.step, "hex", "hexes"),
        counted(told.step * miles_per_hex, "mile") if miles_per_hex else "",
        counted(told.day, "day") + ("" if told.finished else " so far"),
    )
    subtitles = (telling.dates(told.day), " · ".join(filter(None, extent)))
    return Document(telling.title, telling.edition(""), subtitles, tuple(blocks))


def _moments(telling: Telling) -> Iterator[Moment]:
    told, events = telling.journey, 0
    revealed = isinstance(told, Journey) and told.revealed
    for day, group in groupby(told.log, lambda entry: entry.day):
        entries = list(group)
        # The rolls that settle an event come before its heading, which will give the day.
        headed = next((each.kind for each in entries if each.kind != "roll"), "") in ("stage", "event")
        for index, entry in enumerate(entries):
            events += entry.kind == "event"
            secret = not is_public(entry.audience, revealed)
            moment = Moment(entry, number=events * (entry.kind == "event"), secret=secret)
            if moment.is_heading:
                moment = replace(moment, day=f"Day {day}", date=telling.date(day), where=telling.where(entry))
            elif index == 0 and not headed:
                moment = replace(moment, day=f"Day {day}", date=telling.date(day))
            yield moment


def _ending(told: Journey | PublicJourney) -> Iterator[Block]:
    status = told.status
    if status.rows or status.figures or status.cards:
        yield Heading("At Journey’s End" if told.finished else "How the Party Stands")
    if status.rows:
        yield Table(status.columns, status.rows)
    if status.figures:
        yield Figures(status.figures)
    yield from (row for row in status.cards if row.cards)
    if status.carried:
        yield Heading("What the Party Carries Away" if told.finished else "What Will Last")
        yield Figures(status.carried)


def _conditions(setup: Setup) -> tuple[Figure, ...]:
    """The means of travel, and any other option that the GM changed."""
    fields = system(setup.system).book.options if setup.system in SYSTEM_NAMES else ()
    return tuple(
        Figure(field.label, field.shown(setup.options[field.key]))
        for field in fields
        if field.key in setup.options and (field is fields[0] or setup.options[field.key] != field.default)
    )


def _roster(party: Party, system_id: str) -> Roster:
    fields = system(system_id).book.character if system_id in SYSTEM_NAMES else ()
    role = next((field for field in fields if field.key == "role"), None)
    return Roster(tuple((member.name, _described(member, system_id, role)) for member in party.members))


def _described(member: Member, system_id: str, role: Field | None) -> str:
    words = [RACES.get(member.race, "")] if member.race != "other" else []
    if role and (held := member.sheet(system_id).get(role.key, role.default)) != role.default:
        words.append(role.shown(held))
    return " · ".join(filter(None, words))
