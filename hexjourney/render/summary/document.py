"""What a summary says, in no particular format. All text is plain."""

from msgspec import Struct

from hexjourney.render.track import Track
from hexjourney.rules.log import CardRow, Entry, Figure
from hexjourney.world.map import World


class Heading(Struct, frozen=True):
    text: str


class Paragraph(Struct, frozen=True):
    text: str
    caution: bool = False


class RouteMap(Struct, frozen=True):
    world: World
    track: Track
    players: bool
    caption: str = ""


class Figures(Struct, frozen=True):
    figures: tuple[Figure, ...]


class Roster(Struct, frozen=True):
    members: tuple[tuple[str, str], ...]  # each name, and a few words on who that is


class Table(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    for_notes: bool = False  # on paper, with an empty column to write in


class Moment(Struct, frozen=True):
    """A line of the timeline. Headings say when and where, as does the first line of a new day."""

    entry: Entry
    day: str = ""
    date: str = ""
    where: str = ""
    number: int = 0  # of an event, as on the map
    secret: bool = False

    @property
    def is_heading(self) -> bool:
        return self.entry.kind in ("stage", "event")

    @property
    def dateline(self) -> str:
        return " · ".join(filter(None, (self.day, self.date, self.where)))

    @property
    def lead(self) -> str:
        return {"reminder": "Reminder", "note": "Note"}.get(self.entry.kind, "")

    @property
    def sign(self) -> str:
        """Of an effect, so that colour is not all that tells good from bad."""
        return {True: "▲ ", False: "▼ ", None: ""}[self.entry.good] if self.entry.kind == "effect" else ""

    @property
    def verdict(self) -> tuple[str, str]:
        """A roll's reckoning, and its last sentence if that says how it went."""
        reckoning, stop, last = self.entry.text.rpartition(". ")
        return (reckoning + stop, last) if stop and not last.startswith("Rolled") else (self.entry.text, "")


class Timeline(Struct, frozen=True):
    moments: tuple[Moment, ...]


class Notes(Struct, frozen=True):
    """Ruled lines, on paper only."""


Block = Heading | Paragraph | RouteMap | Figures | Roster | Table | Timeline | CardRow | Notes
SECRET_KEY = "Marked lines are for the GM. The handout leaves them out, or gives only a hint."


class Document(Struct, frozen=True):
    title: str
    edition: str  # which rules, and whose copy
    subtitles: tuple[str, ...]
    blocks: tuple[Block, ...]
