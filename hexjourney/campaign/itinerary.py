"""A route made ready to travel: its hexes, and what the rules in force make of them."""

from msgspec import Struct

from hexjourney.campaign.story import Story
from hexjourney.routing.detours import detours
from hexjourney.routing.route import Route
from hexjourney.routing.router import TOLLS, Course, Router
from hexjourney.routing.surveyor import survey_path
from hexjourney.rules.log import Plan
from hexjourney.rules.system import Setup
from hexjourney.work import Work
from hexjourney.world.map import World


class Itinerary(Struct, frozen=True):
    route: Route
    course: Course
    setup: Setup
    plan: Plan

    @classmethod
    def along(cls, world: World, story: Story, route: Route, course: Course) -> Itinerary:
        setup = story.setup(survey_path(world, course.path))
        return cls(route, course, setup, story.rules.plan(setup))


def plan_route(router: Router, story: Story, route: Route) -> Work[Itinerary]:
    best = Itinerary.along(router.world, story, route, (yield from router.course(route)))
    if route.prefer == "fastest" and not story.rules.days_add_up:
        shortest = yield from router.course_by(route, TOLLS["shortest"])
        for course in (shortest, *(yield from detours(router, route, best.setup.survey.majority))):
            yield
            other = Itinerary.along(router.world, story, route, course)
            best = other if other.plan.days < best.plan.days else best
    return best
