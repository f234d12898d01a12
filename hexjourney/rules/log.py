"""What a journey leaves behind to be read: its log, and descriptions of how things stand."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexjourney.grid.hexes import Hex
from hexjourney.rules.fields import Values

# "revealed" is for players only once the GM has lifted the journey's secrecy.
Audience = Literal["gm", "revealed", "all"]
# "stage" and "event" are headings; an event is also pinned to its hex on the map.
Kind = Literal["stage", "event", "narration", "roll", "effect", "reminder", "note"]
Card = Annotated[int, Meta(ge=-1, le=53)]


class Die(Struct, frozen=True, array_like=True):
    sides: Annotated[int, Meta(ge=2, le=100)]
    face: Annotated[int, Meta(ge=1)]  # above `sides` when the die aced
    wild: bool = False


class Entry(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Kind
    text: str
    audience: Audience = "gm"
    hint: str = ""  # what players get in place of a text that they may not read; with it they see the dice
    step: int = 0  # hexes entered so far
    day: int = 1  # of the journey
    off_route: Hex | None = None  # where the party is, if it has strayed
    sight: Annotated[int, Meta(ge=0, le=100)] = 1  # how many hexes around it the party sees
    dice: tuple[Die, ...] = ()
    cards: tuple[Card, ...] = ()
    good: bool | None = None  # for the party


class Figure(Struct, frozen=True, omit_defaults=True):
    label: str
    value: str
    reason: str = ""
    audience: Audience = "gm"
    stand_in: bool = False

    @property
    def explanation(self) -> str:
        return (self.reason + " (stand-in)" * self.stand_in).strip()


class CardRow(Struct, frozen=True, omit_defaults=True):
    """Cards on the table, all of them public. A facedown card is not settled until it is turned."""

    label: str
    cards: tuple[Card, ...]
    captions: tuple[str, ...] = ()
    token: int | None = None  # the card that the party's token is on; -1 before the first


class Status(Struct, frozen=True, omit_defaults=True):
    """How the party stands. The table, a row for each member with the name first, is public."""

    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    figures: tuple[Figure, ...] = ()
    cards: tuple[CardRow, ...] = ()
    carried: tuple[Figure, ...] = ()  # what lasts beyond the journey


class Caution(Struct, frozen=True, omit_defaults=True):
    """Something to know before setting out, and perhaps a change of options that deals with it."""

    text: str
    remedy: str = ""
    options: Values = {}


class Stretch(Struct, frozen=True):
    """A part of the route to mark on the map, from so many hexes entered to so many."""

    label: str
    first: int
    last: int


class Plan(Struct, frozen=True, omit_defaults=True):
    """What a system makes of a route before any die is rolled."""

    days: int
    figures: tuple[Figure, ...]  # the first is the headline
    cautions: tuple[Caution, ...] = ()
    stretches: tuple[Stretch, ...] = ()
    data: Values = {}  # extra keys for `hexjourney plan --json`
    break_above: int = 0  # if the route is better broken up, the most hexes that a part should have
