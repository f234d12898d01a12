"""The Route page."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from hexjourney.phrases import listed
from hexjourney.rules.fields import Values
from hexjourney.rules.log import Caution
from hexjourney.ui.desk import Desk
from hexjourney.ui.route.adviser import Adviser
from hexjourney.ui.route.charts import ForecastView
from hexjourney.ui.route.choices import Choices
from hexjourney.ui.route.figures import Cautions, Figures
from hexjourney.ui.route.other_ways import OtherWays
from hexjourney.ui.route.planner import Planner
from hexjourney.ui.route.waypoint_list import WaypointList
from hexjourney.ui.widgets import STRETCH, button, column, frame, icon_button, label, row, scrolling

HINTS = (
    ("Click two places", "Click where the party starts on the map, then where it is going."),
    ("Now click the destination", "The dotted line shows the way as you move."),
)
SEARCHING = ("Finding the way…", "Esc gives up.")


class RoutePage(QWidget):
    def __init__(self, desk: Desk, planner: Planner, adviser: Adviser) -> None:
        super().__init__(desk.panel.stack)
        self._desk, self._planner, self._adviser = desk, planner, adviser
        session, commands = desk.session, desk.commands
        self.waypoints, self._choices = WaypointList(desk), Choices(session)
        self._hint_title, self._hint_text = label(role="title"), label(role="muted")
        self._hint = frame(column(self._hint_title, self._hint_text, spacing=2, margin=14), "card")
        self.figures, self._cautions = Figures(), Cautions(self._take_remedy)
        self._onward_text = label(role="muted")
        drop = icon_button("x", "Drop the later parts", lambda: session.change("Drop Later Parts", onward=()))
        self._onward = frame(row(self._onward_text, drop))
        self._ways, self.forecast = OtherWays(session), ForecastView()
        body = column(
            # Controls come before what they change, so that they stay put under the pointer.
            *(self.waypoints, self._onward, self._choices, self._cautions),
            *(self._hint, self.figures, self._ways, self.forecast, STRETCH),
            spacing=6,
            margin=10,
        )
        self._set_out = button(
            "Set Out", commands["journey.begin"].trigger, "Begin the journey", "footprints", primary=True
        )
        self._tools = [
            icon_button("arrow-down-up", "Reverse the route", commands["route.reverse"].trigger),
            icon_button("bookmark", "Keep this route by name", commands["route.keep"].trigger),
            icon_button("trash-2", "Clear the route", commands["route.clear"].trigger),
        ]
        footer = row(*self._tools, self._set_out, spacing=4, margin=8)
        footer.setStretchFactor(self._set_out, 1)
        self.setLayout(column(scrolling(body, self), footer, spacing=0))
        planner.changed.connect(self._refresh)
        adviser.changed.connect(self._show_advice)
        session.story_changed.connect(self._refresh_choices)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_choices()
        self._refresh()
        self._adviser.set_wanted(True)
        self._show_advice()

    def hideEvent(self, event: QHideEvent) -> None:
        self._adviser.set_wanted(False)

    def _refresh_choices(self) -> None:
        if self.isVisible():
            session = self._desk.session
            self._choices.refresh()
            stops = [session.world.name_of(part.waypoints[-1].hex) for part in session.story.onward]
            self._onward_text.setText(f"Afterwards, on to {listed(stops, 'and then')}.")
            self._onward.setVisible(bool(stops))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        planner, count = self._planner, len(self._desk.session.story.route.waypoints)
        itinerary = planner.itinerary
        self.waypoints.refresh()
        title, text = SEARCHING if planner.searching else HINTS[min(count, 1)]
        self._hint_title.setText(title)
        self._hint_text.setText(text)
        self._hint.setVisible(itinerary is None and not planner.problem)
        if itinerary:
            self.figures.show_itinerary(itinerary)
        problems = (Caution(planner.problem),) if planner.problem else ()
        self._cautions.show_cautions(itinerary.plan.cautions if itinerary else problems)
        for widget in (self.figures, self.forecast):
            widget.setVisible(itinerary is not None)
        self._set_out.setEnabled(itinerary is not None)
        for tool in self._tools:
            tool.setEnabled(count > 0)

    def _show_advice(self) -> None:
        advice = self._adviser.advice
        self._ways.show_advice(advice, self._planner.course)
        self.forecast.show_forecast(advice.forecast)
        waiting = advice.problem or "Playing it through…\n\n"
        self.figures.outlook.setText(advice.forecast.sentence() if advice.forecast else waiting)

    def _take_remedy(self, options: Values) -> None:
        session = self._desk.session
        session.commit("Change Option", story=session.story.with_options(options))
