"""Keeps the story's route worked out as the map, the party and the options change."""

from PySide6.QtCore import QObject, Signal

from hexjourney.campaign.itinerary import Itinerary, plan_route
from hexjourney.campaign.story import Story
from hexjourney.errors import UserError
from hexjourney.routing.router import Course, Router
from hexjourney.ui.desk import Desk
from hexjourney.ui.jobs import Job
from hexjourney.ui.session import MapChange
from hexjourney.work import Work

# A stroke changes the map many times a second; the route is found again when it pauses.
AFTER_PAINTING_MS = 120
AT_ONCE_SECONDS = 0.012


class Planner(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        session, self._waiter = desk.session, desk.waiter
        self.itinerary: Itinerary | None = None
        self.problem = ""  # why there is no itinerary, if there are waypoints enough for one
        self.searching = False  # so long that the GM should be told
        self._session = session
        self._router: Router | None = None
        self._job = Job(self)
        session.map_changed.connect(self._map_changed)
        session.story_changed.connect(self._story_changed)
        self._plan_now()

    @property
    def router(self) -> Router:
        if self._router is None:
            self._router = Router(self._session.world, self._session.story.mobility())
        return self._router

    @property
    def course(self) -> Course | None:
        return self.itinerary.course if self.itinerary else None

    def settled(self) -> Itinerary:
        """The itinerary for things exactly as they are now. Raises UserError if none, or CancelledError."""
        self._waiter.see_through("Finding the way…", self._job)
        if self.itinerary is None:
            raise UserError(self.problem or "There is no route yet. Click two places on the map.")
        return self.itinerary

    def _map_changed(self, change: MapChange) -> None:
        terrains_changed = change.before.terrains is not self._session.world.details.terrains
        if change.whole or terrains_changed or change.cells.keys() - {"fog", "river"}:
            self._router = None
        if change.whole:
            self._plan_now(slow=len(self._session.story.route.waypoints) > 1)
        elif len(self._session.story.route.waypoints) > 1:
            self._job.start_after(AFTER_PAINTING_MS, self._plan())

    def _story_changed(self, before: Story) -> None:
        story = self._session.story
        if _inputs(before) != _inputs(story):
            if self._router and self._router.mobility != story.mobility():
                self._router = None
            self._plan_now(slow=self.searching)

    def _plan_now(self, *, slow: bool = False) -> None:
        """What is known to be `slow`, such as the first search of a map, does not hold up the next frame."""
        if slow:
            self._job.start_after(0, self._plan())
        else:
            self._job.start(self._plan(), AT_ONCE_SECONDS)
        if self._job.running:
            self.itinerary, self.problem, self.searching = None, "", True
            self.changed.emit()

    def _plan(self) -> Work[None]:
        story, itinerary, problem = self._session.story, None, ""
        if len({waypoint.hex for waypoint in story.route.waypoints}) > 1 or any(
            waypoint.fixed for waypoint in story.route.waypoints
        ):
            try:
                itinerary = yield from plan_route(self.router, story, story.route)
            except UserError as error:
                problem = str(error)
        self.itinerary, self.problem, self.searching = itinerary, problem, False
        self.changed.emit()


def _inputs(story: Story) -> tuple[object, ...]:
    return story.route, story.party, story.system, story.options, story.house_rules, story.override
