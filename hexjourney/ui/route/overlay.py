"""The planned route on the map, with its marked stretches and the other ways to go."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexjourney.campaign.alternatives import Alternative
from hexjourney.campaign.itinerary import Itinerary
from hexjourney.grid.hexes import Hex
from hexjourney.render.tag import TAG_REACH, paint_tag, tag_box
from hexjourney.render.track import THIRST, Track
from hexjourney.render.view import View
from hexjourney.ui.desk import Desk
from hexjourney.ui.route.adviser import Adviser
from hexjourney.ui.route.other_ways import colour_of, title_of
from hexjourney.ui.route.planner import Planner
from hexjourney.ui.route.still_tracks import StillTracks
from hexjourney.ui.route.tags import Tag, stand_tags

_STRETCH_TAG = "#9a5a00"


class RouteOverlay:
    def __init__(self, desk: Desk, planner: Planner, adviser: Adviser) -> None:
        self._desk, self._planner, self._adviser = desk, planner, adviser
        self.tags: list[tuple[QRectF, Alternative]] = []
        self._lines = StillTracks(desk)
        self._tags: list[Tag] = []
        self._standing: list[tuple[Tag, Hex]] = []
        self._stood_for: object = None  # the names that they were placed among
        self._tagged: Itinerary | None = None
        desk.canvas.add_overlay(self._paint_lines, 30)
        desk.canvas.add_overlay(self._paint_tags, 60)
        adviser.changed.connect(self._follow_advice)

    def way_at(self, pixel: QPointF) -> Alternative | None:
        """The other way whose tag is under the pointer."""
        return next((each for box, each in self.tags if box.contains(pixel)), None)

    @property
    def _showing(self) -> bool:
        """A journey draws its own route, so the planned one shows only while it is being planned anew."""
        journey, course = self._desk.session.story.journey, self._planner.course
        return journey is None or (
            self._desk.panel.current == "route" and (course is None or course.path != journey.survey.path)
        )

    def _other_ways(self) -> list[Alternative]:
        return [
            each
            for each in self._adviser.advice.alternatives
            if each.itinerary.course != self._planner.course
        ]

    def _follow_advice(self) -> None:
        tags = []
        if itinerary := self._planner.itinerary:
            path = itinerary.course.path
            taken = set(path)
            for each in self._other_ways():
                own = [at for at in each.itinerary.course.path if at not in taken]
                taken.update(own)
                tags.append(Tag(own, title_of(each), colour_of(each, itinerary.course), each))
            for stretch in itinerary.plan.stretches:
                tags.append(Tag(path[stretch.first : stretch.last + 1], stretch.label, _STRETCH_TAG))
        # A forecast that has only grown finer changes nothing on the map.
        if (itinerary, tags) != (self._tagged, self._tags):
            self._tagged, self._tags, self._standing, self._stood_for = itinerary, tags, [], None
            self._desk.canvas.refresh()

    def _paint_lines(self, painter: QPainter, view: View) -> None:
        if not self._showing:
            return
        itinerary, course = self._planner.itinerary, self._planner.course
        path = course.path if course else ()
        tracks = [
            Track(each.itinerary.course.path, colour=colour_of(each, course), weight=0.7)
            for each in self._other_ways()
        ]
        for stretch in itinerary.plan.stretches if itinerary else ():
            tracks.append(Track(path[stretch.first : stretch.last + 1], colour=THIRST, weight=3))
        waypoints = tuple(each.hex for each in self._desk.session.story.route.waypoints)
        self._lines.paint(painter, view, [*tracks, Track(path, waypoints)])

    def _paint_tags(self, painter: QPainter, view: View) -> None:
        self.tags = []
        if not (self._showing and self._desk.panel.current == "route"):
            return
        for tag, at in self._tags_standing(view):
            box = tag_box(tip := view.centre(at), tag.text)
            if view.exposes(box + TAG_REACH):
                paint_tag(painter, tip, tag.text, tag.colour)
            if tag.way:
                self.tags.append((box, tag.way))

    def _tags_standing(self, view: View) -> list[tuple[Tag, Hex]]:
        canvas = self._desk.canvas
        # In the midst of a zoom they stay on their hexes, and do not hop about.
        if canvas.naming != self._stood_for and not (view.fleeting and self._stood_for):
            self._standing, self._stood_for = stand_tags(view, self._tags, canvas.names_under), canvas.naming
        return self._standing
