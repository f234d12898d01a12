"""The planned route on the map, with its marked stretches and the other ways to go."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexjourney.campaign.alternatives import Alternative
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import SPACING
from hexjourney.render.track import TAG_REACH, THIRST, Track, paint_tag, paint_track, tag_box
from hexjourney.render.view import View
from hexjourney.ui.desk import Desk
from hexjourney.ui.route.adviser import Adviser
from hexjourney.ui.route.other_ways import colour_of, title_of
from hexjourney.ui.route.planner import Planner

# Shorter than this on screen, a line's tag would hide more than it tells.
ROOM_FOR_A_TAG = 150  # pixels


class RouteOverlay:
    def __init__(self, desk: Desk, planner: Planner, adviser: Adviser) -> None:
        self._desk, self._planner, self._adviser = desk, planner, adviser
        self.tags: list[tuple[QRectF, Alternative]] = []
        desk.canvas.add_overlay(self._paint_lines, 30)
        desk.canvas.add_overlay(self._paint_tags, 60)
        adviser.changed.connect(desk.canvas.refresh)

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

    def _paint_lines(self, painter: QPainter, view: View) -> None:
        if not self._showing:
            return
        itinerary, course = self._planner.itinerary, self._planner.course
        for each in self._other_ways():
            paint_track(
                painter, view, Track(each.itinerary.course.path, colour=colour_of(each, course), weight=0.7)
            )
        path = course.path if course else ()
        for stretch in itinerary.plan.stretches if itinerary else ():
            paint_track(painter, view, Track(path[stretch.first : stretch.last + 1], colour=THIRST, weight=3))
        waypoints = tuple(each.hex for each in self._desk.session.story.route.waypoints)
        paint_track(painter, view, Track(path, waypoints))

    def _paint_tags(self, painter: QPainter, view: View) -> None:
        self.tags = []
        itinerary = self._planner.itinerary
        if not (itinerary and self._showing and self._desk.panel.current == "route"):
            return
        path = itinerary.course.path
        placed: list[QRectF] = []

        def tag(hexes: Sequence[Hex], text: str, colour: str) -> QRectF | None:
            if len(hexes) * view.scale * SPACING >= ROOM_FOR_A_TAG:
                for share in (0.5, 0.35, 0.65, 0.2, 0.8):
                    tip = view.centre(hexes[int(len(hexes) * share)])
                    box = tag_box(tip, text)
                    if not any(map(box.intersects, placed)):
                        if view.exposes(box + TAG_REACH):
                            paint_tag(painter, tip, text, colour)
                        placed.append(box)
                        return box
            return None

        taken = set(path)
        for each in self._other_ways():
            own = [at for at in each.itinerary.course.path if at not in taken]
            taken.update(own)
            if box := tag(own, title_of(each), colour_of(each, itinerary.course)):
                self.tags.append((box, each))
        for stretch in itinerary.plan.stretches:
            tag(path[stretch.first : stretch.last + 1], stretch.label, "#9a5a00")
