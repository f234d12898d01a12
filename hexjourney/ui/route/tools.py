"""Making a route on the map: by waypoints, or hex by hex."""

from itertools import pairwise
from time import perf_counter

from msgspec import Struct
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu

from hexjourney.grid.hexes import Hex
from hexjourney.phrases import counted
from hexjourney.render.tag import TAG_REACH, tag_box
from hexjourney.render.track import Pin, Track, paint_track, way_extent
from hexjourney.render.view import Extent, View
from hexjourney.routing.editing import drawn_on, extended, spliced, with_stroke
from hexjourney.routing.route import Route
from hexjourney.routing.router import TOLLS
from hexjourney.ui.desk import Desk
from hexjourney.ui.jobs import Job
from hexjourney.ui.route.aiming import Aiming
from hexjourney.ui.route.other_ways import adopt
from hexjourney.ui.route.overlay import RouteOverlay
from hexjourney.ui.route.planner import Planner
from hexjourney.ui.tools.tool import Pointer, Tool
from hexjourney.work import Work

_RESTING_MS = 70  # a drag has only a preview until the pointer rests this long
_LONGEST_PREVIEW = 1.0  # seconds, after which a stroke is kept even if the pointer has not rested


class _Drag(Struct, eq=False):
    """The waypoints from `first` up to `last` give way to the hex under the pointer."""

    route: Route
    first: int
    last: int
    began: Hex
    to: Hex | None = None  # once it has left where it began


class _Stroke(Struct, eq=False):
    route: Route
    hexes: tuple[Hex, ...]
    unkept_since: float = 0

    def track(self) -> Track:
        end, steps = self.hexes[-1], len(self.hexes) - 1
        return Track(self.hexes, (end,), (Pin(end, counted(steps, "hex", "hexes")),) if steps else ())


class RouteTool(Tool):
    id = "route"
    name = "Route"
    tip = "Click places to join them. Drag a waypoint to move it, or the line to add one."
    icon = "route"
    shortcut = "R"
    section = "travel"
    cursor = Qt.CursorShape.ArrowCursor
    draws = False

    def __init__(self, desk: Desk, planner: Planner, overlay: RouteOverlay) -> None:
        self._desk, self._planner, self._overlay = desk, planner, overlay
        self._aiming = Aiming(desk, planner)
        self._pointer: Pointer | None = None
        self._gesture: _Drag | _Stroke | None = None
        self._aim: Hex | None = None
        self.preview: Track | None = None
        self._job = Job(desk)
        self._resting = QTimer(desk, singleShot=True, interval=_RESTING_MS)
        self._resting.timeout.connect(self._put_down)
        planner.changed.connect(self._forget_preview)
        desk.session.map_changed.connect(self._forget_preview)
        desk.session.opened.connect(self._drop)

    @property
    def _route(self) -> Route:
        return self._desk.session.story.route

    @property
    def _planning(self) -> bool:
        """During a journey a stray click on the map must not disturb the table."""
        return self._desk.session.story.journey is None or self._desk.panel.current == "route"

    def deactivate(self) -> None:
        self._keep_up()
        self._drop()

    def _drop(self) -> None:
        self._gesture = None
        self._forget_preview()
        self.hover(None)
        self._desk.canvas.refresh_tool()

    def hover(self, pointer: Pointer | None) -> None:
        self._pointer = pointer
        free = (
            pointer
            and self._planning
            and not (self._aiming.grabbed(pointer) or self._overlay.way_at(pointer.pixel))
        )
        aim = self._aiming.snapped(pointer) if pointer and free else None
        if aim != self._aim:
            self._aim, self.preview = aim, None
            self._job.cancel()
            if aim is not None and aim in self._desk.session.world.grid:
                self._job.start(self._find_preview(aim))
            if self.preview is None:
                self._desk.canvas.refresh_tool()

    def press(self, pointer: Pointer) -> bool:
        if not self._planning or pointer.hex not in self._desk.session.world.grid:
            return False
        if self.draws or pointer.shift:
            on_the_end = self._aiming.waypoint_under(pointer) == len(self._route.waypoints) - 1
            start = self._route.waypoints[-1].hex if on_the_end else pointer.hex
            self._gesture = _Stroke(self._route, (start,))
            self.drag(pointer)
            self._put_down()
        elif not self._overlay.way_at(pointer.pixel) and (grabbed := self._aiming.grabbed(pointer)):
            self._gesture = _Drag(self._route, *grabbed, pointer.hex)
        return self._gesture is not None

    def drag(self, pointer: Pointer) -> None:
        gesture = self._gesture
        if pointer.hex not in self._desk.session.world.grid:
            return
        if isinstance(gesture, _Stroke):
            self._draw_on(gesture, pointer.hex)
        elif gesture and (pointer.hex != gesture.began or gesture.to is not None):
            self._carry(gesture, self._aiming.snapped(pointer))

    def release(self, pointer: Pointer) -> None:
        self._keep_up()
        gesture, self._gesture, self._pointer = self._gesture, None, pointer
        self._desk.canvas.refresh_tool()
        # A click on the route itself heads back there.
        if isinstance(gesture, _Drag) and self._route == gesture.route and pointer.hex == gesture.began:
            self.click(pointer)

    def click(self, pointer: Pointer) -> None:
        if other_way := self._overlay.way_at(pointer.pixel):
            adopt(self._desk.session, other_way)
            return
        index = self._aiming.waypoint_under(pointer)
        at = self._aiming.snapped(pointer) if index is None else self._route.waypoints[index].hex
        if self._planning and at in self._desk.session.world.grid:
            self._set("Add Waypoint", extended(self._route, at))

    def key(self, event: QKeyEvent) -> bool:
        if not self._planning or not self._route.waypoints or self._gesture:
            return False
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            index = self._aiming.waypoint_under(self._pointer) if self._pointer else None
            self._remove(len(self._route.waypoints) - 1 if index is None else index)
        elif event.key() == Qt.Key.Key_Escape:
            self._desk.commands["route.clear"].trigger()
        else:
            return False
        return True

    def fill_menu(self, pointer: Pointer, menu: QMenu) -> None:
        at, index = self._aiming.snapped(pointer), self._aiming.waypoint_under(pointer)
        if index is not None:
            menu.addAction("Remove This Waypoint", lambda: self._remove(index))
        if at in self._desk.session.world.grid:
            menu.addAction("Start a New Route Here", lambda: self._set("New Route", Route.through(at)))
        if self._route.waypoints:
            menu.addAction(self._desk.commands["route.clear"])

    def paint(self, painter: QPainter, view: View) -> None:
        if track := self._track():
            paint_track(painter, view, track)

    def extent(self, view: View) -> Extent:
        if (track := self._track()) is None:
            return {}
        tags = {pin: tag_box(view.centre(pin.hex), pin.text) + TAG_REACH for pin in track.pins}
        return way_extent(view, track) | tags

    def _track(self) -> Track | None:
        return self._gesture.track() if isinstance(self._gesture, _Stroke) else self.preview

    def _draw_on(self, stroke: _Stroke, to: Hex) -> None:
        if to != stroke.hexes[-1]:
            stroke.hexes = drawn_on(stroke.hexes, to)
            if not self._resting.isActive():
                stroke.unkept_since = perf_counter()
            if perf_counter() - stroke.unkept_since < _LONGEST_PREVIEW:
                self._resting.start()
            self._desk.canvas.refresh_tool()

    def _carry(self, drag: _Drag, to: Hex) -> None:
        if to != drag.to:
            drag.to = to
            self._resting.start()
            self._job.start(self._find_detour(drag, to))

    def _keep_up(self) -> None:
        """Put down what is only previewed so far."""
        if self._resting.isActive():
            self._put_down()

    def _put_down(self) -> None:
        self._resting.stop()
        if isinstance(gesture := self._gesture, _Stroke):
            text, route = "Draw Route", with_stroke(gesture.route, gesture.hexes)
        elif gesture and gesture.to is not None:
            text, route = "Move Waypoint", spliced(gesture.route, gesture.first, gesture.last, gesture.to)
        else:
            return
        self._forget_preview()
        self._set(text, route, gesture)
        self._desk.canvas.refresh_tool()

    def _set(self, text: str, route: Route, gesture: object = None) -> None:
        self._desk.session.change(text, gesture, route=route)
        self._desk.panel.show_page("route")

    def _remove(self, index: int) -> None:
        self._set("Remove Waypoint", spliced(self._route, index, index + 1))

    def _forget_preview(self) -> None:
        self._job.cancel()
        shown, self._aim, self.preview = self.preview, None, None
        if shown:
            self._desk.canvas.refresh_tool()

    def _find_preview(self, aim: Hex) -> Work[None]:
        route, world = self._route, self._desk.session.world
        names = [place.name for place in world.places_at(aim) if place.name][:1]
        path: tuple[Hex, ...] = ()
        if route.waypoints:
            last = route.waypoints[-1].hex
            leg = yield from self._planner.router.leg(last, aim, TOLLS[route.prefer])
            names.append("no way through" if leg is None else counted(len(leg), "hex", "hexes"))
            path = (last, *(leg or ()))
            self._look_past(last, aim, route)
        pins = (Pin(aim, " · ".join(names)),) if names else ()
        self.preview = Track(path, (aim,), pins, weight=0.75, dotted=True)
        self._desk.canvas.refresh_tool()

    def _find_detour(self, drag: _Drag, to: Hex) -> Work[None]:
        """The way from the waypoint before the dragged one to the waypoint after it."""
        waypoints = drag.route.waypoints
        path: list[Hex] = []
        before, after = waypoints[: drag.first][-1:], waypoints[drag.last :][:1]
        stops = [*(each.hex for each in before), to, *(each.hex for each in after)]
        for start, goal in pairwise(stops):
            leg = yield from self._planner.router.leg(start, goal, TOLLS[drag.route.prefer])
            path += [] if leg is None else [start, *leg][bool(path) :]
        if before:
            self._look_past(before[0].hex, to, drag.route)
        self.preview = Track(tuple(path), (to,), weight=0.75, dotted=True)
        self._desk.canvas.refresh_tool()

    def _look_past(self, start: Hex, goal: Hex, route: Route) -> None:
        """Between frames, so that the pointer's next move finds its way ready."""
        self._job.start_after(1, self._planner.router.look_past(start, goal, TOLLS[route.prefer]))


class DrawRouteTool(RouteTool):
    id = "draw-route"
    name = "Draw a Route"
    tip = "Drag hex by hex, and the party goes exactly that way. Shift does the same in the Route tool."
    icon = "pen-line"
    shortcut = "D"
    cursor = Qt.CursorShape.CrossCursor
    draws = True
