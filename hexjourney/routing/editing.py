"""Changes to a route's waypoints. A fixed leg is let go when either of its ends changes."""

from itertools import pairwise

from msgspec.structs import replace

from hexjourney.grid.hexes import Hex, line
from hexjourney.routing.route import Route, Waypoint


def spliced(route: Route, first: int, last: int, *hexes: Hex) -> Route:
    """Put `hexes` in place of the waypoints from `first` up to `last`: a move, an insertion or a removal."""
    after = route.waypoints[last:]
    loosened = [Waypoint(waypoint.hex) for waypoint in after[:1]]
    return replace(route, waypoints=(*route.waypoints[:first], *map(Waypoint, hexes), *loosened, *after[1:]))


def extended(route: Route, at: Hex) -> Route:
    if route.waypoints and route.waypoints[-1].hex == at:
        return route
    return replace(route, waypoints=(*route.waypoints, Waypoint(at)))


def reversed_route(route: Route) -> Route:
    backwards = route.waypoints[::-1]
    waypoints = [Waypoint(waypoint.hex) for waypoint in backwards[:1]]
    for left, reached in pairwise(backwards):
        fixed = (*left.fixed[-2::-1], reached.hex) if left.fixed else ()
        waypoints.append(Waypoint(reached.hex, fixed))
    return replace(route, waypoints=tuple(waypoints))


def drawn_on(stroke: tuple[Hex, ...], at: Hex) -> tuple[Hex, ...]:
    """A stroke once the pointer has reached a hex. Going back over the last step takes it back."""
    hexes = list(stroke)
    for step in line(stroke[-1], at)[1:]:
        if len(hexes) > 1 and step == hexes[-2]:
            hexes.pop()
        else:
            hexes.append(step)
    return tuple(hexes)


def with_stroke(route: Route, stroke: tuple[Hex, ...]) -> Route:
    """Join the route to a stroke's first hex, and then follow the stroke exactly."""
    route = extended(route, stroke[0])
    drawn = (Waypoint(stroke[-1], stroke[1:]),) if len(stroke) > 1 else ()
    return replace(route, waypoints=route.waypoints + drawn)
