"""A route as the GM asked for it. The hexes that it comes to depend on the map and the means."""

from typing import Literal

from msgspec import Struct

from hexjourney.grid.hexes import Hex

Preference = Literal["fastest", "shortest"]


class Waypoint(Struct, frozen=True, omit_defaults=True):
    hex: Hex
    # The hexes entered on the way here, this one last, if they were drawn or adopted. Empty to search.
    fixed: tuple[Hex, ...] = ()


class Route(Struct, frozen=True, omit_defaults=True):
    waypoints: tuple[Waypoint, ...] = ()
    prefer: Preference = "fastest"
    name: str = ""

    @classmethod
    def through(cls, *hexes: Hex, prefer: Preference = "fastest") -> Route:
        return cls(tuple(Waypoint(at) for at in hexes), prefer)
