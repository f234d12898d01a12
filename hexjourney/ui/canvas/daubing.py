"""A stroke shows at once in plain colour. It is painted properly between frames."""

from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget

from hexjourney.grid.layout import Cells
from hexjourney.render.view import View
from hexjourney.ui.canvas.tiles import Tiles
from hexjourney.ui.jobs import SLICE_SECONDS

STILL_MS = 60  # after which a brush, or any drag, counts as still
_NEXT_MOVE_MS = 14  # for which finished paint waits, to share a frame with the stroke's next step


class Daubing:
    def __init__(self, viewport: QWidget) -> None:
        self._unshown, self._mended = QRegion(), 0.0
        self._showing = QTimer(viewport, singleShot=True, interval=_NEXT_MOVE_MS)
        self._showing.timeout.connect(lambda: viewport.update(self._take_unshown()))

    def step(self, tiles: Tiles, view: View, cells: Cells) -> QRegion:
        """Returns the part of the view to draw again."""
        tiles.daub(view, cells)
        self._showing.stop()
        return self._take_unshown() + tiles.take_fresh(view)

    def go_on(self, tiles: Tiles, view: View) -> int | None:
        """Round the brush while it moves, then whole tiles. Returns ms to rest, or None when done."""
        if mended := tiles.mend(view):
            self._mended = perf_counter()
        moving = perf_counter() - self._mended < STILL_MS / 1000 and not tiles.behind
        done = not (mended or moving) and tiles.sharpen(view, SLICE_SECONDS)
        self._unshown += tiles.take_fresh(view)
        if not self._showing.isActive():
            self._showing.start()
        if done:
            tiles.dry()
        return None if done else STILL_MS * moving

    def _take_unshown(self) -> QRegion:
        unshown, self._unshown = self._unshown, QRegion()
        return unshown
