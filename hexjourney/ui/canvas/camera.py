"""Where the canvas is looking, within limits that keep the map in sight."""

from collections.abc import Iterable
from copy import copy

from PySide6.QtCore import QPointF

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Box, Grid, Point
from hexjourney.render.view import View

LARGEST_SCALE, LARGEST_FIT = 160.0, 48.0
_BORDER = 10  # pixels around a fitted box
_CLEARANCE = 36  # pixels between a hex that is brought into view and the edge


class Camera:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.width, self.height, self.ratio = 640, 480, 1.0
        self.scale, self.middle = 14.0, (0.0, 0.0)
        self.fit(grid.bounds())

    @property
    def view(self) -> View:
        """Its corner is on a whole pixel, so that tiles are never resampled, and a pan can slide them."""
        ratio = self.ratio if self.ratio % 1 else 1
        fine = self.scale * ratio
        left = round(self.middle[0] * fine - self.width * ratio / 2) / fine
        top = round(self.middle[1] * fine - self.height * ratio / 2) / fine
        return View(self.grid, self.scale, left, top, self.width, self.height)

    def whole_map(self) -> View:
        """The view that fitting the map would give."""
        other = copy(self)
        other.fit(self.grid.bounds())
        return other.view

    def look_at(self, point: Point, scale: float) -> None:
        """The middle of the view stays on the map, or near enough that the map still shows."""
        self.scale = self._allowed(scale)
        left, top, right, bottom = self.grid.bounds()
        across, down = (side * 0.3 / self.scale for side in (self.width, self.height))
        x = min(max(point[0], left - across), right + across)
        self.middle = x, min(max(point[1], top - down), bottom + down)

    def pan(self, pixels: QPointF) -> None:
        x, y = self.middle
        self.look_at((x + pixels.x() / self.scale, y + pixels.y() / self.scale), self.scale)

    def zoom(self, factor: float, about: QPointF) -> None:
        # Rounding lets a step in and a step out come back to the same scale, and the same tiles.
        scale = self._allowed(float(f"{self.scale * factor:.10g}"))
        shift = (about - QPointF(self.width, self.height) / 2) * (1 / self.scale - 1 / scale)
        self.look_at((self.middle[0] + shift.x(), self.middle[1] + shift.y()), scale)

    def fit(self, box: Box) -> None:
        middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        self.look_at(middle, min(self._fitting(box, _BORDER), LARGEST_FIT))

    def include(self, hexes: Iterable[Hex]) -> bool:
        """Move as little as will show them all. False if they were showing already."""
        points = [self.grid.centre(at) for at in hexes]
        if not points:
            return False
        x, y = zip(*points, strict=True)
        box = min(x) - 0.7, min(y) - 0.7, max(x) + 0.7, max(y) + 0.7
        left, top, right, bottom = self.view.box
        if box[0] >= left and box[1] >= top and box[2] <= right and box[3] <= bottom:
            return False
        clearance = min(_CLEARANCE, self.width / 8, self.height / 8)
        scale = self._allowed(min(self.scale, self._fitting(box, clearance)))
        across, down = ((side / 2 - clearance) / scale for side in (self.width, self.height))
        middle_x = min(max(self.middle[0], box[2] - across), box[0] + across)
        self.look_at((middle_x, min(max(self.middle[1], box[3] - down), box[1] + down)), scale)
        return True

    def _fitting(self, box: Box, border: float) -> float:
        across, down = (max(side - 2 * border, side / 2, 1) for side in (self.width, self.height))
        return min(across / max(box[2] - box[0], 1), down / max(box[3] - box[1], 1))

    def _allowed(self, scale: float) -> float:
        smallest = min(self._fitting(self.grid.bounds(), _BORDER) * 0.6, 8)
        return min(max(scale, smallest), LARGEST_SCALE)
