"""Works out in the background what a route holds: its forecast, the other ways, and places to stop."""

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from hexjourney.campaign.alternatives import Alternative, candidates, ranked
from hexjourney.campaign.itinerary import Itinerary
from hexjourney.errors import UserError
from hexjourney.routing.route import Route
from hexjourney.routing.router import Course
from hexjourney.routing.stops import broken_up
from hexjourney.rules.forecast import Forecast
from hexjourney.ui.canvas.map_canvas import MapCanvas
from hexjourney.ui.jobs import Job
from hexjourney.ui.route.planner import Planner
from hexjourney.ui.session import Session
from hexjourney.work import Work

FIRST_FIGURES, LATER_FIGURES = 100, (1_000, 3_000, 10_000, 20_000)
# Long enough that dragging a waypoint does not start a forecast at every hex.
PAUSE_MS = 20


class Advice(Struct):
    forecast: Forecast | None = None
    alternatives: list[Alternative] = []
    ranked: bool = False  # the alternatives have their forecasts, and one is named safest
    parts: list[tuple[Route, Course]] = []
    problem: str = ""


class Adviser(QObject):
    changed = Signal()

    def __init__(self, session: Session, planner: Planner, canvas: MapCanvas) -> None:
        super().__init__(planner)
        self.advice = Advice()
        self._session, self._planner = session, planner
        self._wanted = False
        self._job = Job(self, held=lambda: canvas.busy)
        planner.changed.connect(self._restart)
        # What was worked out for the map as it was must not be finished on the map as it is.
        session.map_changed.connect(self._job.cancel)

    @property
    def working(self) -> bool:
        return self._job.running

    def set_wanted(self, wanted: bool) -> None:
        """Nothing is worked out while nobody is looking."""
        if wanted != self._wanted:
            self._wanted = wanted
            self._restart()

    def _restart(self) -> None:
        self._job.cancel()
        self.advice = Advice()
        if self._wanted and (itinerary := self._planner.itinerary):
            self._job.start_after(PAUSE_MS, self._advise(itinerary, self.advice))
        self.changed.emit()

    def _advise(self, itinerary: Itinerary, advice: Advice) -> Work[None]:
        router, story = self._planner.router, self._session.story
        try:
            forecast = Forecast(itinerary.setup)
        except UserError as error:
            advice.problem = str(error)
            self.changed.emit()
            return
        yield from forecast.run_to(FIRST_FIGURES)
        advice.forecast = forecast
        self.changed.emit()

        def offer(ways: list[Alternative]) -> None:
            advice.alternatives = ways
            self.changed.emit()

        try:
            if longest := itinerary.plan.break_above:
                advice.parts = yield from broken_up(router, itinerary.route, itinerary.course, longest)
            found = yield from candidates(router, story, itinerary.route, offer)
        except UserError:
            # A route drawn by hand can go where no search would, such as through hexes marked to avoid.
            found = []
            offer(found)
        if found:
            advice.alternatives, advice.ranked = (yield from ranked(found)), True
            self.changed.emit()
        for trials in LATER_FIGURES:
            yield from forecast.run_to(trials)
            self.changed.emit()
