"""What a summary says, in no particular format. All text is plain."""

from dataclasses import dataclass

from hexjourney.render.track import Track
from hexjourney.rules.log import CardRow, Entry, Figure
from hexjourney.world.map import World


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    caution: bool = False


@dataclass(frozen=True)
class RouteMap:
    world: World
    track: Track
    players: bool
    caption: str = ""


@dataclass(frozen=True)
class Figures:
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class Roster:
    members: tuple[tuple[str, str], ...]  # each name, and a few words on who that is


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    for_notes: bool = False  # on paper, with an empty column to write in


@dataclass(frozen=True)
class Moment:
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


@dataclass(frozen=True)
class Timeline:
    moments: tuple[Moment, ...]


@dataclass(frozen=True)
class Notes:
    """Ruled lines, on paper only."""


Block = Heading | Paragraph | RouteMap | Figures | Roster | Table | Timeline | CardRow | Notes
SECRET_KEY = "Marked lines are for the GM. The handout leaves them out, or gives only a hint."


@dataclass(frozen=True)
class Document:
    title: str
    edition: str  # which rules, and whose copy
    subtitles: tuple[str, ...]
    blocks: tuple[Block, ...]
