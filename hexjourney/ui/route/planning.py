"""Puts route planning on the desk: its tools, its page, its menu and its lines on the map."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from hexjourney.campaign import travel
from hexjourney.errors import UserError
from hexjourney.routing.editing import reversed_route
from hexjourney.routing.route import Route
from hexjourney.rules.log import Caution
from hexjourney.rules.system import Setup
from hexjourney.ui.asking import ask_text, choose
from hexjourney.ui.desk import Desk
from hexjourney.ui.route.adviser import Adviser
from hexjourney.ui.route.overlay import RouteOverlay
from hexjourney.ui.route.page import RoutePage
from hexjourney.ui.route.planner import Planner
from hexjourney.ui.route.tools import DrawRouteTool, RouteTool
from hexjourney.ui.widgets import add_entry


class Planning:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._session = desk, desk.session
        self.planner = Planner(desk)
        self.adviser = Adviser(desk.session, self.planner, desk.canvas)
        self.overlay = RouteOverlay(desk, self.planner, self.adviser)
        self._add_commands()
        desk.strip.add(RouteTool(desk, self.planner, self.overlay))
        desk.strip.add(DrawRouteTool(desk, self.planner, self.overlay))
        desk.panel.add_page("route", partial(RoutePage, desk, self.planner, self.adviser))

    def _add_commands(self) -> None:
        add = self._desk.commands.add
        add(
            "route.by-name",
            "Route/edit",
            "Choose Places by Name",
            "Type the next place",
            self._by_name,
            "Ctrl+L",
        )
        add(
            "route.from-party",
            "Route/edit",
            "Start Where the Party Is",
            "Begin a new route there",
            self._from_party,
        )
        add("route.reverse", "Route/edit", "Reverse", "Go the other way", self._reverse)
        add("route.clear", "Route/edit", "Clear the Route", "Remove every waypoint", self._clear)
        add("route.keep", "Route/kept", "Keep This Route…", "Keep it with the map, by name", self._keep)
        add(
            "journey.begin",
            "Journey/play",
            "Set Out",
            "Begin the planned journey",
            self._set_out,
            "Ctrl+Return",
        )
        for title, tip, act in (
            ("Kept Routes", "Put this route on the map", self._recall),
            ("Forget a Kept Route", "Take this route off the list", self._forget),
        ):
            menu = self._desk.commands.submenu("Route/kept", title)
            menu.aboutToShow.connect(partial(self._list_kept, menu, tip, act))

    def _list_kept(self, menu: QMenu, tip: str, act: Callable[[Route], None]) -> None:
        menu.clear()
        for route in self._session.story.routes:
            add_entry(menu, route.name, tip, partial(act, route))
        if menu.isEmpty():
            menu.addAction("None kept yet").setEnabled(False)

    def _by_name(self) -> None:
        self._desk.panel.show_page("route")
        if isinstance(page := self._desk.panel.page("route"), RoutePage):
            page.waypoints.focus_next()

    def _from_party(self) -> None:
        party = self._session.story.party
        if party.hex is None:
            raise UserError(
                f"{party.name} has no place on the map yet. It will have after its first journey."
            )
        self._use("New Route", Route.through(party.hex))

    def _reverse(self) -> None:
        self._session.change("Reverse Route", route=reversed_route(self._session.story.route), onward=())

    def _clear(self) -> None:
        self._use("Clear Route", Route())

    def _use(self, text: str, route: Route) -> None:
        self._session.change(text, route=route, onward=(), override=None)
        self._desk.panel.show_page("route")
        if route.waypoints:
            self._desk.canvas.bring_into_view(waypoint.hex for waypoint in route.waypoints)

    def _keep(self) -> None:
        itinerary, kept = self.planner.settled(), self._session.story.routes
        name = ask_text(self._desk, "Keep This Route", "Name", itinerary.setup.survey.title)
        others = tuple(route for route in kept if route.name != name)
        if not name or (
            others != kept
            and choose(self._desk, f"A route is already kept as {name}.", "Replace", "Cancel") == "Cancel"
        ):
            return
        self._session.change("Keep Route", routes=(*others, replace(itinerary.course.as_route(), name=name)))
        self._desk.tell(f"{name} is kept under Route › Kept Routes.")

    def _recall(self, route: Route) -> None:
        self._use("Use Kept Route", replace(route, name=""))

    def _forget(self, route: Route) -> None:
        self._session.change(
            "Forget Route", routes=tuple(r for r in self._session.story.routes if r != route)
        )

    def _set_out(self) -> None:
        desk, session = self._desk, self._session
        # Space is about to be the journey's key, so it must not land in a text field.
        desk.canvas.setFocus()
        itinerary, journey = self.planner.settled(), session.story.journey
        if journey and (not journey.finished or _undertaking(journey.setup) == _undertaking(itinerary.setup)):
            desk.panel.show_page("journey")
            first = "enter this one in the Chronicle" if journey.finished else "end this one, or abandon it,"
            desk.tell(f"One journey at a time: {first} before setting out again.")
            return
        if journey:
            story = replace(
                travel.ended(session.story), route=itinerary.route, override=session.story.override
            )
            session.commit("Enter in the Chronicle", story=story)
            itinerary = self.planner.settled()
        session.story.rules.check(itinerary.setup)
        if self._heeds_cautions(itinerary.plan.cautions):
            session.set_out(self.planner.settled().setup)
            desk.panel.show_page("journey")

    def _heeds_cautions(self, cautions: tuple[Caution, ...]) -> bool:
        """Offer each remedy once more before it is too late. False if the GM holds back."""
        for caution in cautions:
            if caution.remedy and caution in self.planner.settled().plan.cautions:
                answer = choose(self._desk, caution.text, caution.remedy, "Set Out Anyway", "Cancel")
                if answer == "Cancel":
                    return False
                if answer == caution.remedy:
                    self._session.commit(
                        "Change Option", story=self._session.story.with_options(caution.options)
                    )
        return True


def _undertaking(setup: Setup) -> object:
    """Who goes where, under which rules."""
    return setup.system, setup.party.id, setup.survey.path
