"""Settlements at which a long route can be broken into shorter ones."""

from itertools import pairwise

from hexjourney.errors import UserError
from hexjourney.routing.route import Route, Waypoint
from hexjourney.routing.router import Course, Router
from hexjourney.work import Work

FURTHEST_DETOUR = 4  # hexes from the route


def broken_up(router: Router, route: Route, course: Course, longest: int) -> Work[list[tuple[Route, Course]]]:
    """The parts, as few and as even as can be. Empty if no settlement helps."""
    path, end = course.path, len(course.path) - 1
    # Each stop is its place along the path, its distance from the path, and its hex.
    stops = [(0, 0, path[0]), (end, 0, path[-1])]
    near = set(router.world.grid.cells(path, FURTHEST_DETOUR).tolist())
    for place in router.world.details.places:
        if place.settlement and place.visibility == "known" and router.world.grid.cell(place.hex) in near:
            detour, index = min((place.hex.distance(at), index) for index, at in enumerate(path))
            if 0 < index < end and (not detour or (yield from router.leg(path[index], place.hex))):
                stops.append((index, detour, place.hex))
            yield
    stops.sort()

    # For each stop, the best way to it: hexes over the limit, effort, unevenness, and the stops made.
    best: list[tuple[int, int, int, tuple[int, ...]]] = [(0, 0, 0, (0,))]
    for number, (index, detour, _) in enumerate(stops[1:], 1):
        options = []
        for (over, effort, uneven, made), (before, back, _) in zip(best, stops, strict=False):
            if before < index:
                length = index - before + back + detour
                options.append(
                    (
                        over + max(0, length - longest),
                        effort + 3 + detour,
                        uneven + length**2,
                        (*made, number),
                    )
                )
        best.append(min(options))
        yield

    parts = []
    for (first, off_first, start), (last, off_last, goal) in pairwise(
        stops[number] for number in best[-1][3]
    ):
        if off_first or off_last:
            between = (path[index] for index in course.stops if first < index < last)
            part = Route.through(start, *between, goal, prefer=route.prefer)
        else:
            part = Route((Waypoint(start), Waypoint(goal, path[first + 1 : last + 1])))
        try:
            parts.append((part, (yield from router.course(part))))
        except UserError:
            return []
    return parts if len(parts) > 1 else []
