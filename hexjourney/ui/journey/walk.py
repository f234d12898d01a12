"""A track on a canvas, whose token walks to each new position and stays in view."""

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation
from PySide6.QtGui import QPainter

from hexjourney.grid.hexes import Hex
from hexjourney.render.track import Track, box_around, paint_markers, paint_way
from hexjourney.render.view import View
from hexjourney.ui.canvas.map_canvas import MapCanvas
from hexjourney.ui.canvas.pin_sides import PinSides

_MS_A_HEX, _SHORTEST_MS, _LONGEST_MS = 110, 300, 1_100
_MINIMAP_ROOM = 170  # pixels
SMALLEST_HEX, _LARGEST_HEX = 8, 28  # radii in pixels, at which a token is easy to follow


def frame_route(canvas: MapCanvas, path: tuple[Hex, ...], token: Hex | None, zoom: float = 1.0) -> None:
    """Show the whole route, or the ground about the token if the route is too long for that."""
    grid, view = canvas.world.grid, canvas.view
    box = left, top, right, bottom = box_around(grid, path, margin=4)
    # The GM's minimap has the lower right corner.
    spare = 0 if canvas.players else min(_MINIMAP_ROOM, view.width / 4)
    scale = min(_LARGEST_HEX * zoom, View.fitting(grid, box, view.width - spare, view.height).scale)
    if token is not None and scale < SMALLEST_HEX * zoom:
        canvas.look_at(grid.centre(token), SMALLEST_HEX * zoom)
    else:
        canvas.look_at(((left + right + spare / scale) / 2, (top + bottom) / 2), scale)


class Walk(QObject):
    def __init__(self, canvas: MapCanvas) -> None:
        super().__init__(canvas)
        self.track: Track | None = None
        self.position = 0.0  # hexes entered, as the token is drawn
        self._canvas, self._sides = canvas, PinSides(canvas)
        self._animation = QVariantAnimation(self)
        self._animation.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._animation.valueChanged.connect(self._move_to)
        canvas.add_overlay(self._paint_way, 32)
        canvas.add_overlay(self._paint_markers, 62)

    def show_track(self, track: Track | None, *, animate: bool) -> None:
        before, self.track = self.track, track
        if track == before:
            return
        self._canvas.refresh()
        if track is None or track.travelled is None:
            self._animation.stop()
        elif before is None or before.travelled is None or before.path[:1] != track.path[:1]:
            self._animation.stop()
            self.position = track.travelled
        elif (before.travelled, before.off_route) != (track.travelled, track.off_route):
            self._set_off(float(track.travelled), animate=animate)

    def _set_off(self, goal: float, *, animate: bool) -> None:
        self._animation.stop()
        if not animate or goal == self.position:
            self._move_to(goal)
            return
        milliseconds = round(abs(goal - self.position) * _MS_A_HEX)
        self._animation.blockSignals(True)
        self._animation.setDuration(min(_LONGEST_MS, max(_SHORTEST_MS, milliseconds)))
        self._animation.setKeyValues([(0.0, float(self.position)), (1.0, goal)])
        self._animation.setCurrentTime(0)
        self._animation.blockSignals(False)
        self._animation.start()

    def _move_to(self, position: float) -> None:
        self.position = position
        if self.track and self.track.path:
            path = self.track.path
            self._canvas.bring_into_view([self.track.off_route or path[min(round(position), len(path) - 1)]])
        self._canvas.refresh()

    def _now(self, track: Track) -> Track:
        return track if track.travelled is None else replace(track, travelled=self.position)

    def _paint_way(self, painter: QPainter, view: View) -> None:
        if self.track:
            paint_way(painter, view, self._now(self.track))

    def _paint_markers(self, painter: QPainter, view: View) -> None:
        if self.track:
            paint_markers(painter, view, self._now(self.track), self._sides.hangs)
