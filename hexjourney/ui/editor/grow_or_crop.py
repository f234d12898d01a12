"""Adding or removing hexes on any side of the map."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QGridLayout

from hexjourney import limits
from hexjourney.campaign.story import Campaign
from hexjourney.errors import UserError
from hexjourney.grid.layout import Grid
from hexjourney.phrases import counted, listed
from hexjourney.render.map.style import faded
from hexjourney.render.view import View
from hexjourney.ui.desk import Desk
from hexjourney.ui.dialog import Dialog, whole_number
from hexjourney.ui.editor.preview import MapPreview
from hexjourney.ui.tools.highlight import BLUE, RED, stroke_ring
from hexjourney.ui.widgets import column, label
from hexjourney.world.edits import Edit
from hexjourney.world.features import Note
from hexjourney.world.marks import title
from hexjourney.world.resize import grown, losses, resized

_SIDES = {"Left": (1, 0), "Top": (0, 1), "Right": (1, 2), "Bottom": (2, 1)}  # in the order `grown` takes
_MOST_NAMED = 6


class ResizeDialog(Dialog[list[Edit]]):
    def __init__(self, desk: Desk, campaign: Campaign) -> None:
        super().__init__(desk, "Grow or Crop")
        self._waiter = desk.waiter
        self._world, self._story = campaign.world, campaign.story
        self._preview, self._size, self._losses = (
            MapPreview(360, 260, desk.previewer),
            label(role="strong"),
            label(role="error"),
        )
        self._losses.setAccessibleName("What a crop removes")
        self._losses.setMinimumHeight(48)
        self._losses.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._sides = [whole_number(side, 0, -limits.MAP_SIDE, limits.MAP_SIDE) for side in _SIDES]
        soon = QTimer(self, singleShot=True, interval=0)
        soon.timeout.connect(self._show)
        compass = QGridLayout()
        compass.addWidget(self._preview, 1, 1)
        for box, (side, spot) in zip(self._sides, _SIDES.items(), strict=True):
            box.valueChanged.connect(lambda: soon.start())
            compass.addLayout(
                column(label(side, "muted"), box, spacing=1), *spot, Qt.AlignmentFlag.AlignCenter
            )
        how = label("Give the hexes to add on each side. A minus crops. Every hex keeps its number.", "muted")
        self.lay_out(column(how, compass, self._size, self._losses, spacing=8))
        self._show()

    def made(self) -> list[Edit]:
        return self._waiter.require("Resizing the map…", partial(resized, self._world, self._grid()))

    def _grid(self) -> Grid:
        return grown(self._world.grid, *(box.value() for box in self._sides))

    def _show(self) -> None:
        try:
            grid = self._grid()
        except UserError as error:
            self._losses.setText(str(error))
            return
        world, old = self._world, self._world.grid
        now = f", from {old.columns:,} by {old.rows:,}" if grid != old else ""
        self._size.setText(f"{grid.columns:,} by {grid.rows:,} hexes{now}")
        self._losses.setText(self._lost(grid))
        left, top, right, bottom = zip(old.bounds(), grid.bounds(), strict=True)
        both = (min(left), min(top), max(right), max(bottom))
        self._preview.show_map(lambda: world, both, partial(_paint_change, old, grid))

    def _lost(self, grid: Grid) -> str:
        lost = losses(self._world, grid)
        names = [name[:30] for mark in lost.marks if not isinstance(mark, Note) and (name := title(mark))]
        names = names[:_MOST_NAMED]
        others = len(lost.marks) - len(names)
        parts = [counted(lost.painted, "painted hex", "painted hexes")] * bool(lost.painted)
        parts += [f"{counted(lost.ways, 'hex', 'hexes')} of road or river"] * bool(lost.ways) + names
        parts += [counted(others, "more place, name or note", "more places, names or notes")] * bool(others)
        stranded = [party.name for party in self._story.parties if party.hex and party.hex not in grid]
        text = f"This removes {listed(parts)}." if parts else ""
        return f"{text} {listed(stranded)} would be off the map.".strip() if stranded else text


def _paint_change(old: Grid, new: Grid, painter: QPainter, view: View) -> None:
    boxes = [
        QRectF(view.to_pixel(grid.bounds()[:2]), view.to_pixel(grid.bounds()[2:])) for grid in (old, new)
    ]
    before, after = (QRegion(box.toRect()) for box in boxes)
    for part, colour in ((before - after, faded(RED, 0.5)), (after - before, faded(BLUE, 0.25))):
        painter.setClipRegion(part)
        painter.fillRect(view.rect, colour)
    painter.setClipping(False)
    kept = boxes[1]
    stroke_ring(painter, [kept.topLeft(), kept.topRight(), kept.bottomRight(), kept.bottomLeft()])
