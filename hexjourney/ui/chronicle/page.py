"""The Chronicle page."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from hexjourney.campaign.calendar import long_date, short_date
from hexjourney.campaign.story import Story
from hexjourney.phrases import counted
from hexjourney.rules.journey import Journey
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.ui.chronicle.dialogs import edit_zone
from hexjourney.ui.desk import Desk
from hexjourney.ui.widgets import STRETCH, button, clear, column, combo, frame, icon_button, label, pick, row

CALENDARS = {"tyr": "Calendar of Tyr", "plain": "Plain days"}
EMPTY = "Nothing yet. A journey comes here when it ends, with its track on the map and its summary."


class ChroniclePage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.panel.stack)
        self._desk, self._session = desk, desk.session
        self._listed: tuple[object, ...] = ()
        commands = desk.commands
        self.date, self._year, self.place = label(role="title"), label(role="muted"), label()
        self._calendar = combo(
            "Calendar", CALENDARS, lambda name: desk.session.change("Change Calendar", calendar=name)
        )
        self._calendar.setMinimumWidth(140)
        self._zones = column(spacing=2)
        buttons = row(
            button("Rest…", commands["party.rest"].trigger, "Let days pass somewhere safe", "tent"),
            button("Set Date…", commands["party.date"].trigger, icon_name="calendar-days"),
            button("Move…", commands["party.place"].trigger, "Say where the party is"),
            STRETCH,
        )
        heading = row(self.date, self._calendar)
        heading.setStretch(0, 1)
        today = frame(column(heading, self._year, self.place, self._zones, buttons, margin=10), "card")

        self.journeys = QListWidget()
        self.journeys.setAccessibleName("Past journeys")
        self.journeys.setUniformItemSizes(True)
        self.journeys.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.journeys.setStyleSheet("QListView::item { padding: 5px; }")
        self.journeys.currentRowChanged.connect(self._show_track)
        self.journeys.itemActivated.connect(self._read)
        self._empty = label(EMPTY, "muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        read = button("Open Summary", self._read, "Read, print or save it again", "book-open")
        self._actions = frame(
            row(read, STRETCH, icon_button("trash-2", "Remove from the Chronicle", self._remove))
        )
        body = column(
            today, label("PAST JOURNEYS", "section"), self._empty, self.journeys, self._actions, margin=10
        )
        body.setStretchFactor(self._empty, 1)
        self.setLayout(body)
        desk.session.story_changed.connect(self._refresh)

    @property
    def chosen(self) -> Journey | None:
        """The list has the newest first."""
        chronicle, index = self._session.story.chronicle, self.journeys.currentRow()
        return chronicle[-1 - index] if 0 <= index < len(chronicle) else None

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        world, story = self._session.world, self._session.story
        party = story.party
        self.date.setText(short_date(story.calendar, party.day))
        self._year.setText(long_date(story.calendar, party.day).partition(", ")[2])
        self._year.setVisible(bool(self._year.text()))
        pick(self._calendar, story.calendar)
        where = "not on the map yet" if party.hex is None else f"at {world.name_of(party.hex)}"
        self.place.setText(f"{party.name}: {where}.")
        clear(self._zones)
        for zone in party.zones:
            near = "" if zone.hex is None else f" Around {world.name_of(zone.hex)}."
            text = f"{zone.text.rstrip('.')}.{near} {counted(zone.until - party.day, 'day')} left."
            change = icon_button(
                "pen-line", "Change or end this reaction", partial(edit_zone, self._desk, zone)
            )
            self._zones.addLayout(row(label(text, "muted"), change))
        if self._listed != (story.chronicle, story.calendar):
            self._listed = (story.chronicle, story.calendar)
            with QSignalBlocker(self.journeys):
                self.journeys.clear()
                self.journeys.addItems([_line(story, journey) for journey in reversed(story.chronicle)])
                self.journeys.setCurrentRow(0)
        self._empty.setVisible(not story.chronicle)
        self.journeys.setVisible(bool(story.chronicle))
        self._actions.setVisible(bool(story.chronicle))

    def _show_track(self) -> None:
        if (journey := self.chosen) and journey.survey.path:
            self._desk.canvas.bring_into_view(journey.survey.path)
        self._desk.canvas.refresh()

    def _read(self) -> None:
        if journey := self.chosen:
            self._desk.summary_wanted.emit(journey)

    def _remove(self) -> None:
        kept = tuple(journey for journey in self._session.story.chronicle if journey is not self.chosen)
        self._session.change("Remove from the Chronicle", chronicle=kept)


def _line(story: Story, journey: Journey) -> str:
    first, last = (short_date(story.calendar, journey.date_of(day)) for day in (1, journey.day))
    dates = first if first == last else f"{first} to {last}"
    title = journey.survey.title + " (cut short)" * (journey.step < journey.survey.hexes)
    return f"{title}\n{dates} · {journey.party.name} · {SYSTEM_NAMES[journey.setup.system]}"
