"""The hexes that the GM has selected."""

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Cells
from hexjourney.grid.rims import Mask
from hexjourney.render.view import View
from hexjourney.ui.desk import Desk
from hexjourney.ui.session import MapChange
from hexjourney.ui.tools.highlight import Highlight
from hexjourney.world.areas import no_cells

_ABOVE_NAMES = 70


class Selection(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.cells: Cells = no_cells()  # in storage order
        self._outline: Highlight | None = None
        desk.session.opened.connect(self.clear)
        desk.session.map_changed.connect(self._follow)
        desk.canvas.add_overlay(self._paint, _ABOVE_NAMES)

    def __contains__(self, at: Hex) -> bool:
        cell = self._desk.session.world.grid.cell(at)
        index = int(np.searchsorted(self.cells, cell))
        return cell != OFF_MAP and index < len(self.cells) and self.cells[index] == cell

    def set(self, cells: Cells, mode: str = "new") -> None:
        """`mode` is new, add or subtract."""
        grid = self._desk.session.world.grid
        chosen = grid.mask(no_cells() if mode == "new" else self.cells)
        chosen[cells] = mode != "subtract"
        self.set_mask(chosen)

    def set_mask(self, chosen: Mask) -> None:
        self.cells = np.flatnonzero(chosen)
        self._outline = Highlight(self._desk.session.world.grid, chosen) if len(self.cells) else None
        self.changed.emit()
        self._desk.canvas.refresh()

    def clear(self) -> None:
        self.set(no_cells())

    def _follow(self, change: MapChange) -> None:
        if change.whole:
            self.clear()

    def _paint(self, painter: QPainter, view: View) -> None:
        if self._outline:
            self._outline.paint(painter, view)
