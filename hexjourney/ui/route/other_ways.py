"""Fastest, Shortest and Safest side by side, and the stops that would break up a long route."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from hexjourney.campaign.alternatives import Alternative
from hexjourney.phrases import counted, listed
from hexjourney.render.track import ROUTE
from hexjourney.routing.route import Route
from hexjourney.routing.router import Course
from hexjourney.ui.route.adviser import Advice
from hexjourney.ui.session import Session
from hexjourney.ui.widgets import STRETCH, button, clear, column, frame, label, row

_COLOURS = {"fastest": "#b3600f", "shortest": "#6b46a8", "safest": "#1d7a5f"}


def title_of(alternative: Alternative) -> str:
    return listed(alternative.names).capitalize()


def colour_of(alternative: Alternative, chosen: Course | None) -> str:
    return ROUTE if alternative.itinerary.course == chosen else _COLOURS[alternative.names[0]]


def adopt(session: Session, alternative: Alternative) -> None:
    session.change(f"Go the {title_of(alternative)} Way", route=alternative.itinerary.route, override=None)


class OtherWays(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self._layout = column()
        self.setLayout(self._layout)

    def show_advice(self, advice: Advice, chosen: Course | None) -> None:
        showing = (chosen, advice.parts, advice.alternatives, advice.ranked)
        if showing == self._shown:
            return
        self._shown = showing
        clear(self._layout)
        if advice.parts:
            self._layout.addWidget(self._stops(advice.parts))
        if advice.alternatives:
            self._layout.addWidget(label("WAYS TO GO", "section"))
            if advice.ranked and [each.itinerary.course for each in advice.alternatives] == [chosen]:
                self._layout.addWidget(label("This way is the fastest, the shortest and the safest found."))
            else:
                self._layout.addLayout(self._table(advice, chosen))
        self.setVisible(bool(advice.parts or advice.alternatives))

    def _table(self, advice: Advice, chosen: Course | None) -> QGridLayout:
        table = QGridLayout()
        table.setSpacing(4)
        table.setColumnStretch(0, 1)
        risks = self._session.story.rules.measures[:2]
        rows = [["Hexes", "Days", *(measure.label for measure in risks)]]
        for number, each in enumerate(advice.alternatives, 1):
            table.addWidget(self._choice(each, chosen), number, 0)
            odds = [each.forecast.shown(measure) if advice.ranked else "…" for measure in risks]
            rows.append([str(each.itinerary.setup.survey.hexes), str(each.itinerary.plan.days), *odds])
        for number, texts in enumerate(rows):
            for place, text in enumerate(texts, 1):
                cell = label(text, "" if number else "muted")
                cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
                cell.setFixedWidth(42 if place < 3 else 76)
                table.addWidget(cell, number, place)
        return table

    def _choice(self, alternative: Alternative, chosen: Course | None) -> QWidget:
        text = ",\n".join(alternative.names).capitalize()
        choice = button(text, partial(adopt, self._session, alternative), "Go this way")
        choice.setAccessibleName(title_of(alternative))
        swatch = QPixmap(14, 4)
        swatch.fill(QColor(colour_of(alternative, chosen)))
        choice.setIcon(swatch)
        choice.setStyleSheet("text-align: left; padding: 4px 6px;")
        choice.setCheckable(True)
        choice.setChecked(alternative.itinerary.course == chosen)
        choice.clicked.connect(lambda: choice.setChecked(True))
        return choice

    def _stops(self, parts: list[tuple[Route, Course]]) -> QWidget:
        stops = listed(self._session.world.name_of(course.path[-1]) for _, course in parts[:-1])
        lengths = listed(str(len(course.path) - 1) for _, course in parts)
        text = f"Stopping at {stops} would make this {counted(len(parts), 'journey')}, of {lengths} hexes."
        first, *later = (route for route, _ in parts)
        onward = (*later, *self._session.story.onward)
        take = partial(self._session.change, "Break the Journey", route=first, onward=onward, override=None)
        offer = button("Break the Journey", take, "Play each part in turn")
        return frame(column(label(text), row(offer, STRETCH), margin=9), "card")
