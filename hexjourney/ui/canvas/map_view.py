"""The map in a window: what is in view, and drawing it with its overlays."""

import math
from collections.abc import Callable, Iterable
from functools import reduce
from time import perf_counter

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsView

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Box, Cells, Point
from hexjourney.render.map.painter import MapPainter, MapStyle
from hexjourney.render.view import View
from hexjourney.ui.canvas.camera import Camera
from hexjourney.ui.canvas.daubing import Daubing
from hexjourney.ui.canvas.foresight import Foresight
from hexjourney.ui.canvas.tiles import UNHURRIED, Tiles
from hexjourney.ui.jobs import SLICE_SECONDS
from hexjourney.ui.session import MapChange
from hexjourney.ui.theme import colours
from hexjourney.ui.worker import working
from hexjourney.world.map import World

Overlay = Callable[[QPainter, View], None]

NAMES_HEIGHT = 50
# Seconds that a frame may spend on new tiles: in a zoom or a pan, in a stroke, and after anything else.
ROAMING, MOVING, STILL = 0.0, 0.001, 0.01
_AFTER_HOLDING = 0.02  # and after being held back for its tiles
_NAMING = 0.003  # seconds that a frame may spend on names beyond that
_LATE = 0.006  # seconds into a frame, from when names have half as long
_KEPT_WAITING = 0.008  # seconds from asking for a frame, after which it paints no new tiles
_BETWEEN_STAND_INS, _PANNING, _LONGEST_HOLD = 0.06, 0.03, 0.25  # seconds
_NEXT_STEP = 0.15  # seconds for which a pan, or a run of zooms, is expected to go on
_READ_AHEAD_MS, _SPINNING_MS, _PAUSED_MS, _RESTED_MS = 1, 50, 60, 150
_MANY_CELLS = 20_000
_WHOLE_GROUND = ("terrains", "images", "underlay", "regions", "numbering")


class MapView(QGraphicsView):
    view_changed = Signal()

    def __init__(self, world: World, *, players: bool = False) -> None:
        super().__init__()
        self.world, self.players = world, players
        self.fixtures: list[Callable[[], QRect]] = []  # each gives a part that stays put in a pan
        self._camera = Camera(world.grid)
        self._painter = MapPainter(world, MapStyle(players=players))
        self._tiles: Tiles | None = None
        self._overlays: list[tuple[int, Overlay]] = [(NAMES_HEIGHT, self._paint_names)]
        self._fitted: Box | None = world.grid.bounds()  # kept in view through resizes, until the GM moves
        self._budget = 0 if players else math.inf  # the players' screen opens while the GM is at work
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._use_idle_time)
        self._daubing = Daubing(self.viewport())
        self._foresight = Foresight()
        self._sharp = self._veiled = self._spinning = self._holding = self._first_frame = False
        self._rough = QRegion()  # what may be out of date, or was painted with stand-ins
        # When each last happened.
        self._asked = self._begun = self._painted = self._zoomed = self._panned = 0.0
        self._roaming_until = 0.0  # meanwhile, idle time is used in the smallest steps
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)

    @property
    def view(self) -> View:
        return self._camera.view

    @property
    def map_style(self) -> MapStyle:
        return self._painter.style

    @property
    def sharp(self) -> bool:
        """Whether what is on screen is up to date, with no stand-ins."""
        return self._sharp

    def set_veiled(self, veiled: bool) -> None:
        """Show nothing, while it is not yet known which map is wanted."""
        self._veiled, self._budget = veiled, ROAMING
        self.refresh()

    def set_map_style(self, style: MapStyle) -> None:
        if style != self.map_style:
            self._painter = MapPainter(self.world, style)
            self._redraw(None)

    def show_world(self, world: World, change: MapChange | None = None) -> None:
        """Redraw what a change touched, or everything."""
        regridded = world.grid != self._camera.grid
        if world is not self.world:
            # The players' copy of the map is replaced at each change, and is still the same map.
            self.world = self._painter.world = world
            self._tiles = self._tiles if self.players and not regridded else None
            self._fitted = world.grid.bounds() if regridded or not self.players else self._fitted
        elif regridded and self._fitted:
            self._fitted = world.grid.bounds()
        self._camera.grid = world.grid
        cells = None if change is None or change.whole else self._ground_changed(change)
        self._redraw(cells, change)
        if regridded or change is None or change.whole:
            self._reframe()

    def add_overlay(self, overlay: Overlay, height: int = 0) -> None:
        """Drawn at every frame, lowest first. Names are at height 50, and the tool is above all.

        It must move with the map, unless it keeps within one of the `fixtures`.
        """
        self._overlays = sorted([*self._overlays, (height, overlay)], key=lambda each: each[0])

    @property
    def naming(self) -> object:
        """It stays equal for as long as the names stay where they are on the map."""
        return self._camera.scale, self.map_style, self.world.grid, self.world.details.marks

    def names_under(self, part: QRectF) -> float:
        """The area that an overlay would hide there."""
        return self._painter.names_under(self.view, part)

    def refresh(self) -> None:
        """Draw the overlays again."""
        if self._holding:
            self._idle.start(0)  # the frame that is being held back will show them
        else:
            self.viewport().update()

    def look_at(self, point: Point, scale: float | None = None) -> None:
        self._camera.look_at(point, scale or self._camera.scale)
        self._moved(STILL)

    def fit(self, box: Box) -> None:
        self._camera.fit(box)
        self._moved(STILL, box)

    def bring_into_view(self, hexes: Iterable[Hex]) -> None:
        """Pan, and zoom out if need be, only as far as it takes to show them all."""
        if self._camera.include(hexes):
            self._moved(STILL)

    def pan(self, pixels: QPointF) -> None:
        """Move the view, and so the map the other way."""
        before = self.view
        self._camera.pan(pixels)
        self._foresight.note_pan(pixels)
        shift = self.view.to_pixel((before.left, before.top))
        self._panned = perf_counter()
        self._roaming_until = self._panned + _NEXT_STEP
        self._moved(ROAMING, changed=self._slide(shift))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._camera.zoom(factor, self.view.rect.center() if about is None else about)
        # While the wheel spins, a tile would be for a scale that is already past.
        now = perf_counter()
        self._spinning, self._zoomed = now - self._zoomed < _NEXT_STEP, now
        self._roaming_until = now + _NEXT_STEP * self._spinning
        self._moved(ROAMING)

    def show_whole_map(self) -> None:
        self._camera.fit(self.world.grid.bounds())
        self._moved(ROAMING, self.world.grid.bounds())

    def sharpen(self) -> None:
        """Have the next frame complete, however long that takes."""
        self._budget, self._holding = math.inf, False
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._camera.width, self._camera.height = self.viewport().width(), self.viewport().height()
        self._reframe()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Nothing on the map shows the focus, so Qt need not paint it all again."""

    focusOutEvent = focusInEvent

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._veiled:
            with QPainter(self.viewport()) as painter:
                painter.fillRect(event.rect(), QColor(colours().sunken))
            return
        self._first_frame = self._tiles is None and self._budget < math.inf
        tiles, view, self._begun = self._current_tiles(), self.view, perf_counter()
        whole = (self.viewport().visibleRegion() - event.region()).isEmpty()
        if fleeting := self._budget < math.inf and not tiles.has_scale(view.scale):
            self._budget = 0  # the stand-ins are work enough for one frame
        if not self._mid_stroke():
            tiles.dry()
        late = self._begun - self._asked > _KEPT_WAITING and self._budget < _AFTER_HOLDING
        # A daubed or mended edit looks right already, so its tiles can wait for an idle moment.
        patched = self._budget <= MOVING if tiles.wet else tiles.mend(view) and self._budget < math.inf
        self._sharp = tiles.sharpen(view, 0 if patched or late else self._budget)
        with QPainter(self.viewport()) as painter:
            view = replace(
                view, exposed=None if whole else event.region(), fleeting=fleeting and not self._sharp
            )
            tiles.draw(painter, view)
            for _, overlay in self._overlays:
                painter.save()
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                overlay(painter, view)
                painter.restore()
        self._rough = self._rough - event.region() if self._sharp else self._rough + event.region()
        self._rough &= self.viewport().visibleRegion()
        self._sharp = self._sharp and self._rough.isEmpty()
        self._budget, self._holding, self._painted = 0, False, perf_counter()
        self._idle.start(_SPINNING_MS if self._spinning else _READ_AHEAD_MS * self._sharp)
        self._spinning = False

    def _paint_names(self, painter: QPainter, view: View) -> None:
        if self._first_frame:  # a new map's stand-in is work enough
            return
        # If the ground has used up the frame's time, another frame is coming anyway.
        late = perf_counter() - self._begun > _LATE
        seconds = _NAMING / (1 + late) + (self._budget if self._sharp else 0)
        self._sharp &= self._painter.paint_names(painter, view, seconds)

    def _current_tiles(self) -> Tiles:
        ratio = self._camera.ratio = self.devicePixelRatioF()
        surround = QColor(colours().sunken)
        if self._tiles is None or self._tiles.ratio != ratio:
            self._tiles = Tiles(self._painter, ratio, surround)
        elif self._tiles.surround != surround:
            self._tiles.set_surround(surround)
        self._tiles.painter = self._painter
        return self._tiles

    def _use_idle_time(self) -> None:
        """Finish the view. Then paint the tiles around it, for a pan, and last the whole map."""
        if not self.isVisible():
            return
        tiles, view, rested = self._current_tiles(), self.view, perf_counter() - self._painted
        if tiles.wet and (rest := self._daubing.go_on(tiles, view)) is not None:
            self._idle.start(rest)
            return
        if self._sharp:
            if working():
                self._idle.start(_PAUSED_MS)
            elif not self._foresight.read_ahead(tiles, view):
                self._idle.start(0)
            elif rested < _RESTED_MS / 2000:
                self._idle.start(_RESTED_MS)
            elif not self.players and not self._foresight.prepare_whole_map(tiles, self._camera.whole_map()):
                self._idle.start(1)
            return
        hurried = self._mid_stroke() or perf_counter() < self._roaming_until
        done = tiles.work_on(view, SLICE_SECONDS, block=1 if hurried else UNHURRIED)
        # Drawing the window costs as much as a tile or two, so it is not done after each.
        if done and perf_counter() - self._panned < _PANNING:
            self._idle.start(_READ_AHEAD_MS * self._foresight.read_ahead(tiles, view))
        elif done or rested > (_LONGEST_HOLD if self._holding else _BETWEEN_STAND_INS):
            self._budget = max(self._budget, (2 * _NAMING if hurried else STILL) * done)
            self.viewport().update(self._rough or self.viewport().visibleRegion())
        else:
            self._idle.start(0)

    def _ground_changed(self, change: MapChange) -> Cells | None:
        before, now = change.before, self.world.details
        if any(getattr(before, name) is not getattr(now, name) for name in _WHOLE_GROUND):
            return None
        moved: set[Hex] = set()
        if before.places is not now.places:
            moved = {place.hex for place in before.places} ^ {place.hex for place in now.places}
        if sum(map(len, change.cells.values())) > _MANY_CELLS:
            return None
        return np.concatenate([self.world.grid.cells(moved), *change.cells.values()])

    def _redraw(self, cells: Cells | None, change: MapChange | None = None) -> None:
        changed = None
        if tiles := self._tiles:
            tiles.touch(self.view.scale, cells)
            if self.players and not (change and change.fog_lifted):
                # They must never see a tile from before the fog fell, and should seldom see a stand-in.
                tiles.drop_stale()
                self._hold_frame()
                return
            if change and change.before is self.world.details and cells is not None and self._mid_stroke():
                changed = self._daubing.step(tiles, self.view, cells)
        self._rough = self.viewport().visibleRegion()
        self._allow(MOVING if self._mid_stroke() else STILL, changed)

    def _hold_frame(self) -> None:
        """Leave the last frame on screen while the next is painted between events, but not for long."""
        if not self._holding and self._budget < math.inf:
            self._budget, self._holding, self._painted = _AFTER_HOLDING, True, perf_counter()
        self._sharp, self._rough = False, self.viewport().visibleRegion()
        self._idle.start(0)

    def _slide(self, shift: QPointF) -> QRegion | None:
        """Move the pixels that are on screen already, if they fit. Returns what else must be painted."""
        step = shift.toPoint()
        if (
            step.isNull()
            or (shift - step.toPointF()).manhattanLength() > 1e-3
            or self.devicePixelRatioF() % 1
        ):
            return None
        viewport = self.viewport()
        viewport.scroll(step.x(), step.y(), viewport.rect())
        self._rough.translate(step)
        parts = [fixture() for fixture in self.fixtures]
        return reduce(QRegion.united, (part | part.translated(step) for part in parts), self._rough)

    def _mid_stroke(self) -> bool:
        """Whether edits are coming at every move of the pointer."""
        return False

    def _reframe(self) -> None:
        self._camera.ratio = self.devicePixelRatioF()
        if self._fitted:
            self.fit(self._fitted)
        else:
            self.look_at(self._camera.middle)

    def _moved(self, budget: float, fitted: Box | None = None, changed: QRegion | None = None) -> None:
        self._fitted = fitted
        self._allow(budget, changed)
        self.view_changed.emit()

    def _allow(self, budget: float, changed: QRegion | None = None) -> None:
        self._sharp, self._asked = False, perf_counter()
        self._budget = max(self._budget, budget)
        if changed is None:
            self._idle.stop()  # the frame comes first
            self.refresh()
        else:
            self.viewport().update(changed)
