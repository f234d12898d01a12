"""Varied ways through the same waypoints, each trying for an easier majority."""

from msgspec import Struct

from hexjourney.routing.route import Route
from hexjourney.routing.router import Course, Router
from hexjourney.routing.survey import Step
from hexjourney.routing.surveyor import survey_path
from hexjourney.work import Work
from hexjourney.world.terrain import GRADE_NAMES

# What a hex of another grade costs, where one of the wanted grade costs 2.
RATES = (3, 6, 20)
RIVAL_RATE = 3


class _ByGrade(Struct, frozen=True):
    tolls: tuple[int, ...]

    def __call__(self, step: Step) -> int:
        return self.tolls[step.grade - 1]


def detours(router: Router, route: Route, majority: int) -> Work[list[Course]]:
    """For each grade under the majority, trade more and more distance for it until it wins the count.

    A grade that wins instead is made dearer, since a majority also falls when its rivals' hexes are split.
    """
    found: dict[Course, None] = {}
    for wanted in range(1, max(2, majority)):
        dearer = dict.fromkeys(GRADE_NAMES, 1)
        for rate in (*RATES, RATES[-1]):
            tolls = tuple((2 if grade <= wanted else rate) * dearer[grade] for grade in GRADE_NAMES)
            course = yield from router.course_by(route, _ByGrade(tolls))
            found[course] = None
            winner = survey_path(router.world, course.path).majority
            yield
            if winner <= wanted:
                break
            dearer[winner] *= RIVAL_RATE
    return list(found)
