"""What stands on the map besides its terrain."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Point

SETTLEMENT_KINDS = ("city", "town", "village", "fort", "outpost")
# Most important first: names thin out from the end of this list as the map zooms out.
PLACE_KINDS = (*SETTLEMENT_KINDS, "oasis", "ruin", "mine", "landmark", "site")

Visibility = Literal["known", "rumoured", "secret"]


# A campaign has these by the thousand and in no cycle, so the garbage collector need not look through them.
class Place(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    hex: Hex
    kind: str = "site"
    symbol: str = ""  # empty for the kind's own
    water: bool = False
    visibility: Visibility = "known"
    note: str = ""  # players may read this one
    gm_note: str = ""

    @property
    def settlement(self) -> bool:
        return self.kind in SETTLEMENT_KINDS


class Label(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    at: Point  # the middle of the text
    size: Annotated[float, Meta(gt=0, le=1000)] = 1.0  # letter height in map units
    angle: float = 0.0  # degrees clockwise
    secret: bool = False


class Region(Struct, frozen=True, omit_defaults=True, weakref=True):
    name: str
    rings: tuple[tuple[Point, ...], ...]  # as `grid.loops.outline` gives them
    secret: bool = False


class Note(Struct, frozen=True, gc=False):
    """The GM's own note on a hex."""

    hex: Hex
    text: str


class Underlay(Struct, frozen=True, omit_defaults=True):
    """A picture of the GM's, lined up with the grid."""

    image: str  # a key of the map's images
    origin: Point = (0.0, 0.0)  # where the picture's top left corner lies
    scale: Annotated[float, Meta(gt=0)] = 0.02  # map units a pixel
    angle: float = 0.0  # degrees clockwise about the origin
    opacity: Annotated[float, Meta(ge=0, le=1)] = 0.6  # at 1 it stands in for the terrain art
