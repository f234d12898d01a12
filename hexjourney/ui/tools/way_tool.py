"""Drawing and erasing roads, trails, rivers and lanes."""

from typing import cast

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.grid.hexes import Hex, line
from hexjourney.render.track import Track, paint_track, way_extent
from hexjourney.render.view import Extent, View
from hexjourney.ui.desk import Desk
from hexjourney.ui.tools.highlight import RED, stroke_hex
from hexjourney.ui.tools.map_tool import MapTool
from hexjourney.ui.tools.options import Pictured, PictureList, Segments
from hexjourney.ui.tools.pictures import WAY_COLOURS, way_picture
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.widgets import STRETCH, column, frame, label
from hexjourney.world.edits import link
from hexjourney.world.map import WAYS, Way
from hexjourney.world.ways import laid, segment_near, steadied

WAY_NAMES: dict[Way, str] = {"road": "Road", "trail": "Trail", "river": "River", "lane": "Silt or sea lane"}


class WayTool(MapTool):
    id = section = "ways"
    name = "Roads and Rivers"
    tip = "Drag from hex to hex, and back up to take a step back. Or click from bend to bend."
    icon = "spline"
    shortcut = "W"
    shows = ("roads", "rivers", "lanes")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._way: Way = "road"
        self._mode = "draw"
        self._path: list[Hex] = []
        self._bend: Hex | None = None  # the last hex clicked, from which the next click carries on
        self._erasing = False
        self._stroke = object()
        self._strayed = False  # from the hex pressed, which makes it a drag and not a click
        desk.canvas.menu_wanted.connect(self._offer_erasing)

    def options(self) -> QWidget:
        ways = PictureList("Way", self._choose)
        ways.offer((Pictured(way, name, way_picture(way)) for way, name in WAY_NAMES.items()), self._way)
        ways.show_whole()
        erasing = label("To erase, click a step or drag along it. Holding Shift erases too.", "muted")
        return frame(
            column(Segments({"draw": "Draw", "erase": "Erase"}, self._set_mode), ways, erasing, STRETCH)
        )

    def drop(self) -> bool:
        busy = bool(self._path or self._bend)
        self._path, self._bend = [], None
        return busy

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        if not self._path:
            self._erasing = self._mode == "erase" or bool(pointer and pointer.shift)
        self.desk.canvas.refresh_tool()

    def press(self, pointer: Pointer) -> bool:
        self.hover(pointer)
        self._path, self._stroke, self._strayed = [pointer.hex], object(), False
        self.desk.canvas.refresh_tool()
        return True

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if not self._path or pointer.hex == self._path[-1]:
            return
        self._strayed, self._bend = True, None
        if not self._erasing:
            self._path = steadied(self._path, pointer.hex)
            self.desk.canvas.refresh_tool()
            return
        for at in line(self._path[-1], pointer.hex)[1:]:
            # A hand that strays a hex off the line still means the step that it strayed from.
            for earlier in self._path[-2:]:
                if earlier.distance(at) == 1:
                    self._erase(self._way, earlier, at, self._stroke)
            self._path.append(at)

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        path, bend = self._path, self._bend
        self.drop()
        if not self._erasing:
            if len(path) == 1 and not self._strayed and path[0] != bend:
                self._bend, path = path[0], line(bend or path[0], path[0])
            self.session.commit(f"Draw {self._way.title()}", [laid(self.world, self._way, path)])
        elif len(path) == 1 and (step := self._step_under(pointer)):
            self._erase(*step)
        self.desk.canvas.refresh()

    def paint(self, painter: QPainter, view: View) -> None:
        if track := self._track():
            paint_track(painter, view, track)
        elif self.aim:
            stroke_hex(painter, view, self.aim, RED if self._erasing else WAY_COLOURS[self._way])

    def extent(self, view: View) -> Extent | None:
        return way_extent(view, track) if (track := self._track()) else super().extent(view)

    def _track(self) -> Track | None:
        """What letting go would lay or erase."""
        if self._erasing:
            step = self._step_under(self.pointer) if self.pointer else None
            return Track(step[1:], colour=RED) if step else None
        path = line(self._bend, self.aim) if self._bend and self.aim else self._path
        return Track(tuple(path), colour=WAY_COLOURS[self._way]) if len(path) > 1 else None

    def _step_under(self, pointer: Pointer) -> tuple[Way, Hex, Hex] | None:
        """Any way's, though the chosen one wins where they share the step."""
        return segment_near(self.world, pointer.point, (self._way, *WAYS))

    def _erase(self, way: Way, start: Hex, end: Hex, gesture: object = None) -> None:
        edit = link(self.world, way, (start, end), erase=True)
        self.session.commit(f"Erase {way.title()}", [edit], gesture=gesture)

    def _offer_erasing(self, pointer: Pointer, menu: QMenu) -> None:
        if step := self._step_under(pointer):
            menu.addAction(f"Erase This Step of {step[0].title()}", lambda: self._erase(*step))

    def _choose(self, way: str) -> None:
        self._way = cast(Way, way)
        self.drop()

    def _set_mode(self, mode: str) -> None:
        self._mode = mode
