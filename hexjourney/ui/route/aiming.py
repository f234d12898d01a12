"""What the GM means by pointing near a waypoint, a leg of the route or a place."""

import math

from PySide6.QtCore import QLineF

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import SPACING
from hexjourney.ui.desk import Desk
from hexjourney.ui.route.planner import Planner
from hexjourney.ui.tools.tool import Pointer
from hexjourney.world.features import PLACE_KINDS

_GRAB_PIXELS, _SNAP_PIXELS = 9, 11
_FURTHEST_SNAP = 6  # hexes


class Aiming:
    def __init__(self, desk: Desk, planner: Planner) -> None:
        self._desk, self._planner = desk, planner

    def waypoint_under(self, pointer: Pointer) -> int | None:
        near = [
            (self._pixels(pointer, waypoint.hex), -index)
            for index, waypoint in enumerate(self._desk.session.story.route.waypoints)
            if waypoint.hex == pointer.hex or self._pixels(pointer, waypoint.hex) <= _GRAB_PIXELS
        ]
        return -min(near)[1] if near else None

    def grabbed(self, pointer: Pointer) -> tuple[int, int] | None:
        """The waypoints that a drag from here would replace: one, or none between two."""
        if (index := self.waypoint_under(pointer)) is not None:
            return index, index + 1
        legs = course.legs if (course := self._planner.course) else ()
        return next(((number, number) for number, leg in enumerate(legs, 1) if pointer.hex in leg), None)

    def snapped(self, pointer: Pointer) -> Hex:
        """From afar a hex is smaller than a place's symbol, so a click near a place means the place."""
        world = self._desk.session.world
        reach = min(math.floor(_SNAP_PIXELS / self._desk.canvas.view.scale / SPACING + 0.3), _FURTHEST_SNAP)
        if pointer.alt or not reach:
            return pointer.hex
        near = [
            (
                pixels
                + (PLACE_KINDS.index(place.kind) if place.kind in PLACE_KINDS else len(PLACE_KINDS)) / 2,
                at,
            )
            for at in world.grid.hexes(world.grid.cells([pointer.hex], reach))
            for place in world.places_at(at)
            if (pixels := self._pixels(pointer, at)) <= _SNAP_PIXELS
        ]
        return min(near)[1] if near else pointer.hex

    def _pixels(self, pointer: Pointer, at: Hex) -> float:
        return QLineF(pointer.pixel, self._desk.canvas.view.centre(at)).length()
