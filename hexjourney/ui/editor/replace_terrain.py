"""Turning one terrain into another, and the list of terrains that such dialogs offer."""

import numpy as np
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from hexjourney.grid.layout import Cells
from hexjourney.phrases import counted
from hexjourney.render.map.style import PAPER
from hexjourney.ui.dialog import Dialog, form, picture_combo
from hexjourney.ui.tools.options import Pictured
from hexjourney.ui.tools.pictures import hex_picture, terrain_choices
from hexjourney.ui.widgets import label
from hexjourney.world.areas import replaced
from hexjourney.world.edits import Edit, Paint
from hexjourney.world.map import Details, World


def terrain_combo(name: str, details: Details, value: int) -> QComboBox:
    """Each row's index is its value in the terrain layer, so the first is blank."""
    box = picture_combo(name, [Pictured("", "Blank", hex_picture(PAPER)), *terrain_choices(details)], "")
    box.setCurrentIndex(value)
    box.setMinimumWidth(220)
    return box


class ReplaceDialog(Dialog[list[Edit]]):
    def __init__(self, parent: QWidget, world: World, selected: Cells, chosen: int) -> None:
        super().__init__(parent, "Replace Terrain", "Replace")
        self._world, self._selected = world, selected
        terrain = world.layers["terrain"]
        commonest = int(np.bincount(terrain[selected] if len(selected) else terrain).argmax())
        self._old = terrain_combo("Replace", world.details, commonest)
        self._new = terrain_combo("With", world.details, chosen)
        self._within = QCheckBox("Only in the selection")
        self._within.setEnabled(len(selected) > 0)
        self._within.setChecked(len(selected) > 0)
        self._count = label(role="muted")
        self._old.activated.connect(self._show_count)
        self._within.toggled.connect(self._show_count)
        self.lay_out(form(("Replace", self._old), ("With", self._new), ("", self._within), ("", self._count)))
        self._show_count()

    def made(self) -> list[Edit]:
        return [self._paint()]

    def _paint(self) -> Paint:
        within = self._selected if self._within.isChecked() else None
        return replaced(self._world, self._old.currentIndex(), self._new.currentIndex(), within)

    def _show_count(self) -> None:
        self._count.setText(f"{counted(len(self._paint().cells), 'hex', 'hexes')} will change.")
