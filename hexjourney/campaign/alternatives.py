"""The fastest, shortest and safest ways through a route's waypoints.

Peril comes from a majority and from length bands, so it is no sum of hex costs. Instead, searches under
different tolls give varied candidates, and forecasts rank them.
"""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from hexjourney.campaign.itinerary import Itinerary
from hexjourney.campaign.story import Story
from hexjourney.routing.route import Route
from hexjourney.routing.router import TOLLS, Course, Router, Toll
from hexjourney.routing.survey import Step
from hexjourney.rules.forecast import Forecast
from hexjourney.work import Work

FIRST_TRIALS, FINAL_TRIALS = 200, 1_500
FINALISTS = 2


@dataclass(frozen=True)
class _Shunning:
    """A hex harder than `grade` counts as `times` hexes."""

    grade: int
    times: float

    def __call__(self, step: Step) -> int:
        return round(2 * self.times) if step.grade > self.grade else 2


@dataclass
class Alternative:
    names: list[str]  # "fastest", "shortest", "safest": identical routes are one alternative
    itinerary: Itinerary

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast(self.itinerary.setup)


def candidates(router: Router, story: Story, route: Route) -> Work[list[Alternative]]:
    """The fastest and the shortest, named, and then others that might prove safer."""
    free = Route.through(*(waypoint.hex for waypoint in route.waypoints))
    # The GM's ruling on one route's majority says nothing of the others'.
    story = replace(story, override=None)
    found: dict[Course, Alternative] = {}

    def add(course: Course, as_route: Route) -> Alternative:
        if course not in found:
            found[course] = Alternative([], Itinerary.along(router.world, story, as_route, course))
        return found[course]

    for prefer in TOLLS:
        preferred = replace(free, prefer=prefer)
        add((yield from router.course(preferred)), preferred).names.append(prefer)
    hardest = max(each.itinerary.setup.survey.majority for each in found.values())
    tolls: list[Toll] = [
        _Shunning(grade, times) for grade in range(1, max(2, hardest)) for times in (1.5, 3, 10)
    ]
    for toll in [*tolls, _Shunning(hardest, 3)]:
        course = yield from router.course_by(free, toll)
        add(course, course.as_route())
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
