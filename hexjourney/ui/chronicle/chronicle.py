"""Puts the campaign on the desk: the Chronicle page, and on the map the party, its zones and its tracks."""

from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.grid.hexes import Hex
from hexjourney.phrases import counted
from hexjourney.render.track import (
    PAST,
    Track,
    journey_track,
    paint_markers,
    paint_past,
    paint_token,
    paint_way,
    paint_zone,
)
from hexjourney.render.view import View
from hexjourney.rules.journey import Journey
from hexjourney.ui.canvas.pin_sides import PinSides
from hexjourney.ui.desk import Desk
from hexjourney.ui.tools.tool import Pointer
lazy from hexjourney.ui.chronicle.dialogs import rest, set_date, set_place
lazy from hexjourney.ui.chronicle.page import ChroniclePage

MOST_TRACKS = 40  # the latest, besides the one chosen


class Chronicle:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._session = desk, desk.session
        self._sides = PinSides(desk.canvas)
        self._page: ChroniclePage | None = None
        self._past: tuple[tuple[Journey, ...], tuple[tuple[Hex, ...], ...]] = (), ()
        add = desk.commands.add
        add("party.rest", "Journey/party", "Rest the Party…", "Let days pass somewhere safe", self._rest)
        add("party.date", "Journey/party", "Set the Date…", "Change today's date", self._set_date)
        add("party.place", "Journey/party", "Move the Party…", "Say where the party is", self._set_place)
        desk.panel.add_page("chronicle", self._make_page)
        desk.canvas.add_overlay(self._paint_ground, 20)
        desk.canvas.add_overlay(self._paint_party, 55)
        desk.canvas.menu_wanted.connect(self._fill_menu)
        desk.panel.turned.connect(desk.canvas.refresh)
        desk.session.story_changed.connect(desk.canvas.refresh)

    def _rest(self) -> None:
        rest(self._desk)

    def _set_date(self) -> None:
        set_date(self._desk)

    def _set_place(self) -> None:
        set_place(self._desk)

    def _make_page(self) -> QWidget:
        self._page = ChroniclePage(self._desk)
        return self._page

    def _fill_menu(self, pointer: Pointer, menu: QMenu) -> None:
        story = self._session.story
        if pointer.hex in self._session.world.grid and story.journey is None:
            moved = story.with_party(replace(story.party, hex=pointer.hex))
            menu.addAction("Put the Party Here", lambda: self._session.commit("Move Party", story=moved))

    def _paint_ground(self, painter: QPainter, view: View) -> None:
        story = self._session.story
        journey, reading = story.journey, self._desk.panel.current == "chronicle"
        party = journey.party.on_day(journey.date_of(journey.day)) if journey else story.party
        for zone in party.zones:
            if zone.hex is not None:
                text = (
                    f"{'Friendly' if zone.good else 'Unfriendly'}, {counted(zone.until - party.day, 'day')}"
                )
                paint_zone(painter, view, zone.hex, zone.radius, good=zone.good, text=text)
        if reading:
            paint_past(painter, view, self._past_paths())
        if chosen := self._chosen_track():
            paint_way(painter, view, chosen)

    def _past_paths(self) -> tuple[tuple[Hex, ...], ...]:
        if (chronicle := self._session.story.chronicle) is not self._past[0]:
            paths = (past.survey.path[: past.step + 1] for past in chronicle[-MOST_TRACKS:])
            self._past = chronicle, tuple(paths)
        return self._past[1]

    def _chosen_track(self) -> Track | None:
        if self._desk.panel.current == "chronicle" and self._page and (chosen := self._page.chosen):
            path, pins = chosen.survey.path[: chosen.step + 1], journey_track(chosen).pins
            return Track(path, path[:1] + path[-1:], pins, colour=PAST, weight=1.2)
        return None

    def _paint_party(self, painter: QPainter, view: View) -> None:
        story = self._session.story
        if chosen := self._chosen_track():
            paint_markers(painter, view, chosen, self._sides.hangs)
        if story.journey is None and story.party.hex is not None:
            paint_token(painter, view, view.centre(story.party.hex))
