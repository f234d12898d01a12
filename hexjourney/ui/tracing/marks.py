"""The examples and the doubtful hexes, as they show on the GM's map."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QMenu

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Cells
from hexjourney.grid.rims import Mask
from hexjourney.render.map.drawing import clear_image, smooth_painter
from hexjourney.render.map.style import HALO, INK
from hexjourney.render.map.symbols import terrain_swatch
from hexjourney.render.view import View
from hexjourney.ui.desk import Desk
from hexjourney.ui.session import MapChange
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.tracing.stamps import MOST_STAMPED, badge, in_view, stamp, thinned
from hexjourney.world.areas import no_cells
from hexjourney.world.map import World
from hexjourney.world.tracing import guesses

DOUBT_COLOUR = "#c2187a"
_ABOVE_NAMES = 65
_FEW = 400  # marks; this few are drawn larger than life when the map is zoomed out
_CHECKING_SCALE = 30


class Marks(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._session = desk, desk.session
        self._visited: Hex | None = None
        self._swatches: dict[tuple[int, int], QImage] = {}
        self._found: dict[object, Cells] = {}
        self._found_after = 0
        desk.session.map_changed.connect(self._follow)
        desk.canvas.add_overlay(self._paint_doubts, _ABOVE_NAMES)
        desk.canvas.menu_wanted.connect(self._fill_menu)

    @property
    def doubtful(self) -> Cells:
        return self._cells(guesses.doubtful) if self._session.world.details.underlay else no_cells()

    @property
    def examples(self) -> Cells:
        return self._cells(guesses.examples)

    @property
    def current(self) -> Hex | None:
        """The doubtful hex that the GM was last taken to, for as long as it stays doubtful."""
        at = self._visited
        return at if at is not None and self._session.world.grid.cell(at) in self.doubtful else None

    def visit_next(self) -> None:
        if len(self.doubtful):
            grid, canvas = self._session.world.grid, self._desk.canvas
            last = OFF_MAP if self._visited is None else grid.cell(self._visited)
            following = int(np.searchsorted(self.doubtful, last, "right")) % len(self.doubtful)
            self._visited = canvas.hex_cursor = grid.hex_of(int(self.doubtful[following]))
            canvas.look_at(grid.centre(self._visited), max(canvas.view.scale, _CHECKING_SCALE))
            self.changed.emit()

    def accept_current(self) -> None:
        if (at := self.current) is not None:
            self._accept(at)
            self.visit_next()

    def dismiss_all(self) -> None:
        self._session.commit("Dismiss Doubts", [guesses.dismissed(self._session.world, self.doubtful)])

    def paint_examples(self, painter: QPainter, view: View) -> None:
        """Solid and a little small, so that the picture shows around each at any opacity."""
        cells = thinned(in_view(view, self.examples))
        pixels = max(1.45 * view.scale, 17 if len(self.examples) <= _FEW else 4)
        side, values = (
            round(pixels * painter.device().devicePixelRatioF()),
            self._session.world.layers["terrain"][cells],
        )
        self._swatches = {key: image for key, image in self._swatches.items() if key[1] == side}
        for value in np.flatnonzero(np.bincount(values)).tolist():
            if (value, side) not in self._swatches:
                self._swatches[value, side] = self._swatch(value, side)
            stamp(painter, view, cells[values == value], self._swatches[value, side])

    def examples_look(self, view: View) -> tuple[bool, int]:
        """It changes whenever one more example would alter how the others are drawn."""
        count = len(in_view(view, self.examples))
        return len(self.examples) <= _FEW, count * (count >= MOST_STAMPED)

    def _cells(self, chosen: Callable[[World], Mask]) -> Cells:
        """Others may hear of a change to the map first, and ask before `_follow` has."""
        if self._found_after != self._session.map_changes:
            self._found, self._found_after = {}, self._session.map_changes
        if chosen not in self._found:
            self._found[chosen] = np.flatnonzero(chosen(self._session.world))
        return self._found[chosen]

    def _swatch(self, value: int, side: int) -> QImage:
        grid, details, rim = self._session.world.grid, self._session.world.details, max(1, side // 14)
        image, middle = clear_image(side + 4 * rim, side + 4 * rim), side / 2 + 2 * rim
        outline = QPolygonF(
            [QPointF(middle + x * side / 2, middle + y * side / 2) for x, y in grid.corners()]
        )
        with smooth_painter(image) as painter:
            swatch = terrain_swatch(details.terrains[value - 1], details.images, side, grid.orientation)
            painter.drawImage(2 * rim, 2 * rim, swatch)
            for colour, width in ((HALO, 3 * rim), (INK, 1.3 * rim)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawPolygon(outline)
        return image

    def _accept(self, at: Hex) -> None:
        world = self._session.world
        self._session.commit("Accept Hex", guesses.taught(world.grid.cells([at]), world.value("terrain", at)))

    def _fill_menu(self, pointer: Pointer, menu: QMenu) -> None:
        world = self._session.world
        if world.grid.cell(pointer.hex) in self.doubtful:
            menu.addAction("This Terrain Is Right").triggered.connect(lambda: self._accept(pointer.hex))

    def _follow(self, change: MapChange) -> None:
        details = self._session.world.details
        if (
            change.whole
            or change.before.terrains is not details.terrains
            or change.before.images is not details.images
        ):
            self._swatches = {}
        self.changed.emit()

    def _paint_doubts(self, painter: QPainter, view: View) -> None:
        if len(self.doubtful):
            cells = thinned(in_view(view, self.doubtful))
            pixels = round(min(max(0.45 * view.scale + 2, 9 if len(self.doubtful) <= _FEW else 4), 20))
            mark = badge("?", DOUBT_COLOUR, pixels, painter.device().devicePixelRatioF())
            # Above the middle, which the GM needs to see.
            stamp(painter, view, cells, mark, round(view.scale / 2) if view.scale > 1.5 * pixels else 0)
