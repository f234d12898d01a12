"""The fastest, shortest and safest ways through a route's waypoints.

Peril comes from a majority and from length bands, so it is no sum of hex costs. Instead, searches under
different tolls give varied candidates, and forecasts rank them.
"""

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from hexjourney.campaign.itinerary import Itinerary, plan_route
from hexjourney.campaign.story import Story
from hexjourney.routing.detours import detours
from hexjourney.routing.route import Route
from hexjourney.routing.router import TOLLS, Course, Router
from hexjourney.rules.forecast import Forecast
from hexjourney.work import Work

FIRST_TRIALS, FINAL_TRIALS = 200, 1_500
FINALISTS = 2


class Alternative(Struct, dict=True):
    names: list[str]  # "fastest", "shortest", "safest": identical routes are one alternative
    itinerary: Itinerary

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast(self.itinerary.setup)


def candidates(
    router: Router, story: Story, route: Route, offer: Callable[[list[Alternative]], object] = lambda _: None
) -> Work[list[Alternative]]:
    """The fastest and the shortest, which are named and offered at once, and others that might be safer."""
    free = Route.through(*(waypoint.hex for waypoint in route.waypoints))
    # The GM's ruling on one route's majority says nothing of the others'.
    story = replace(story, override=None)
    found: dict[Course, Alternative] = {}
    for prefer in TOLLS:
        itinerary = yield from plan_route(router, story, replace(free, prefer=prefer))
        found.setdefault(itinerary.course, Alternative([], itinerary)).names.append(prefer)
    offer(list(found.values()))
    hardest = max(each.itinerary.setup.survey.majority for each in found.values())
    for course in (yield from detours(router, free, hardest)):
        if course not in found:
            found[course] = Alternative([], Itinerary.along(router.world, story, course.as_route(), course))
            yield
    return list(found.values())


def ranked(found: list[Alternative]) -> Work[list[Alternative]]:
    """Forecast the candidates on the same dice, name the safest, and return those that have names."""
    named, others = [each for each in found if each.names], [each for each in found if not each.names]
    if len(others) > FINALISTS:
        for each in others:
            yield from each.forecast.run_to(FIRST_TRIALS)
        others = sorted(others, key=_risk)[:FINALISTS]
    for each in named + others:
        yield from each.forecast.run_to(FINAL_TRIALS)
    safest = min(named, key=_risk)
    for other in others:
        if other.forecast.clearly_safer_than(safest.forecast):
            safest = other
    safest.names.append("safest")
    return [each for each in found if each.names]


def _risk(alternative: Alternative) -> tuple[float, ...]:
    return alternative.forecast.risk()
