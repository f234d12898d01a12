"""A piece of map on its way to where the pointer lets go of it."""

from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Grid
from hexjourney.grid.rims import Mask
from hexjourney.render.map.paths import path_of_rows
from hexjourney.render.map.style import faded
from hexjourney.render.view import Extent, View
from hexjourney.ui.tools.highlight import Highlight
from hexjourney.world import clipboard
from hexjourney.world.edits import Edit
from hexjourney.world.map import BLANK, World

_MOST_COLOURED = 500  # hexes; a larger piece shows only its outline


class Carried:
    def __init__(self, grid: Grid, clip: clipboard.Clip, *, moving: bool) -> None:
        self.moving, self._clip = moving, clip
        self._outline = Highlight.of(grid, clip.q, clip.r)
        self._patches = _patches(grid, clip) if len(clip.q) <= _MOST_COLOURED else []

    def paint(self, painter: QPainter, view: View, at: Hex) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the outline hides the rough edge
        painter.translate(view.centre(at))
        painter.scale(view.scale, view.scale)
        for shape, colour in self._patches:
            painter.fillPath(shape, colour)
        painter.restore()
        self._outline.paint(painter, view, at)

    def extent(self, view: View, at: Hex) -> Extent:
        return {(self, at): self._outline.box(view, at)} if self._patches else self._outline.extent(view, at)

    def put_down(self, world: World, at: Hex) -> tuple[list[Edit], Mask]:
        """The edits, and the hexes that it then covers."""
        clip = self._clip
        edits = [] if self.moving else clipboard.pasted(world, clip, at)
        if self.moving and at != clip.anchor and clip.grid == world.grid:
            # Taken afresh, as an undo in mid-drag may have changed what is there.
            clip = clipboard.copied(world, clip.cells_at(world.grid, clip.anchor), clip.anchor)
            edits = clipboard.moved(world, clip, at)
        landed = clip.cells_at(world.grid, at)
        return edits, world.grid.mask(landed[landed != OFF_MAP])


def _patches(grid: Grid, clip: clipboard.Clip) -> list[tuple[QPainterPath, QColor]]:
    """Each terrain's hexes, in map units from the hex that is held."""
    x, y = grid.centres_at(clip.q, clip.r)
    hexagons = (x + 1j * y)[:, None] + [complex(*corner) for corner in grid.corners()]
    return [
        (path_of_rows(hexagons[clip.terrain == value]), faded(clip.details.terrains[value - 1].colour, 0.8))
        for value in set(clip.terrain.tolist()) - {BLANK}
    ]
