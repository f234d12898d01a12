"""Each of the source's terrains beside the one of ours that it becomes."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from hexjourney.formats.importers.guessing import OWN, Choices, own_terrain, terrains_of
from hexjourney.formats.importers.source import SourceMap
from hexjourney.render.map.symbols import terrain_swatch
from hexjourney.ui.widgets import STRETCH, button, clear, column, combo, label, pick, tip_text
from hexjourney.world.terrain import GRADE_NAMES, Terrain

_BATCH = 30  # rows made at a time, as a tile sheet may have thousands
_SWATCH = 22
_LONGEST_NAME = 60


class MatchList(QWidget):
    picked = Signal(int, str)  # the source terrain's number, and its match

    def __init__(self, source: SourceMap, choices: Choices) -> None:
        super().__init__()
        self._source, self._counts = source, source.counts()
        painted = (number for number, hexes in enumerate(self._counts) if hexes)
        self._order = sorted(painted, key=lambda number: -self._counts[number])
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(10)
        self._grid.setColumnStretch(0, 1)
        self._more = button("Show More Terrains", self._add_rows, "List the rarer terrains")
        self.setLayout(column(self._grid, self._more, STRETCH))
        self.show_choices(choices)

    def show_choices(self, choices: Choices) -> None:
        clear(self._grid)
        self._matches, self._shown = choices.matches, 0
        self._on_offer = [(terrain, self._icon(terrain)) for terrain in terrains_of(choices.terrain_set)]
        headings = (
            (f"In {self._source.program}", "Hexes", "Becomes") if self._order else ("No hex is painted.",)
        )
        for position, heading in enumerate(headings):
            self._grid.addWidget(label(heading, "section", wrap=False), 0, position)
        self._add_rows()

    def _add_rows(self) -> None:
        for number in self._order[self._shown : self._shown + _BATCH]:
            self._shown += 1
            name = self._source.terrains[number].name
            # An underscore is a space that a line can break at.
            theirs = label(name[:_LONGEST_NAME].replace("_", "_\u200b"))
            theirs.setMinimumWidth(110)
            theirs.setToolTip(tip_text(name))
            hexes = label(f"{self._counts[number]:,}", "muted", wrap=False)
            self._grid.addWidget(theirs, self._shown, 0)
            self._grid.addWidget(hexes, self._shown, 1, Qt.AlignmentFlag.AlignRight)
            self._grid.addWidget(self._chooser(number), self._shown, 2)
        self._more.setVisible(self._shown < len(self._order))

    def _chooser(self, number: int) -> QComboBox:
        theirs = self._source.terrains[number]
        chooser = combo(f"{theirs.name} becomes", {}, partial(self.picked.emit, number))
        chooser.setIconSize(QSize(_SWATCH, _SWATCH))
        chooser.setFixedWidth(230)
        for terrain, icon in self._on_offer:
            chooser.addItem(icon, f"{terrain.name} ({GRADE_NAMES[terrain.grade]})", terrain.id)
        own = own_terrain(theirs, number)
        title = own.name[:_LONGEST_NAME] if theirs.exact else "A new terrain"
        chooser.addItem(self._icon(own), f"{title} ({GRADE_NAMES[own.grade]})", OWN)
        pick(chooser, self._matches[number])
        return chooser

    def _icon(self, terrain: Terrain) -> QIcon:
        return QIcon(
            QPixmap.fromImage(terrain_swatch(terrain, {}, 2 * _SWATCH, self._source.grid.orientation))
        )
