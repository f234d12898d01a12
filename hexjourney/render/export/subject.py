"""What is exported or printed: the whole map or a part, the GM's or the players'."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from hexjourney.campaign.players import public_world
from hexjourney.errors import UserError
from hexjourney.grid.layout import Cells, Grid, Point
from hexjourney.grid.loops import outline
from hexjourney.render.map.markings import NUMBERS_FROM
from hexjourney.render.map.painter import MapPainter, MapStyle
from hexjourney.render.map.style import PAPER
from hexjourney.render.view import View
from hexjourney.world.edits import apply
from hexjourney.world.features import Region
from hexjourney.world.map import BLANK, WAYS, World
from hexjourney.world.marks import marks_within, with_marks
from hexjourney.world.regions import area_of
from hexjourney.world.resize import grown, resized
from hexjourney.world.ways import steps_within

_SMALLEST_LETTERING = 0.7  # of its size on screen
_LARGEST_RADIUS = 60  # pixels; beyond it, lines and lettering grow with the hexes


class Look(Struct, frozen=True):
    players: bool = False
    grid: bool = True
    numbers: bool = False
    names: bool = True
    ink_saving: bool = False
    veil: bool = False  # the GM’s view of the fog. For players it is always there, and solid

    def style(self, *, vector: bool) -> MapStyle:
        wanted = {"grid": self.grid, "numbers": self.numbers, "names": self.names, "labels": self.names}
        wanted |= {"regions": self.names, "notes": False, "avoid": False, "fog": self.veil}
        hidden = frozenset(layer for layer, shown in wanted.items() if not shown)
        return MapStyle(hidden, players=self.players, ink_saving=self.ink_saving, vector=vector)

    def lettering(self, radius: float) -> float:
        """The size of lines and letters on hexes of this many pixels' radius, where 1 is as on screen."""
        if self.numbers and numbers_fit(radius) and radius < NUMBERS_FROM:
            return radius / (NUMBERS_FROM + 0.01)
        return max(1, radius / _LARGEST_RADIUS)


def numbers_fit(radius: float) -> bool:
    return radius >= NUMBERS_FROM * _SMALLEST_LETTERING


class Subject:
    """Each thread needs its own. Unless `vector`, the ground must reach the file only as flat pixels."""

    def __init__(self, world: World, look: Look, cells: Cells | None = None, *, vector: bool = False) -> None:
        self.look, self._source, self._cells = look, world, cells
        if look.players:
            world = public_world(world, as_pixels=not vector)
        self.world = world if cells is None else _cut_out(world, cells)
        self.paper = QColor("white" if look.ink_saving else PAPER)
        self.painter = MapPainter(self.world, look.style(vector=vector))
        self.typesetter = MapPainter(self.world, look.style(vector=True))  # for names as real text

    def paint(self, painter: QPainter, view: View) -> None:
        self.paint_ground(painter, view)
        self.painter.paint_names(painter, view)

    def paint_ground(self, painter: QPainter, view: View) -> None:
        self.painter.paint_ground(painter, view)
        if self._cells is not None and self.world.details.underlay:
            # The picture runs on past the selection, perhaps to ground that is under fog.
            outside = QPainterPath()
            outside.addRect(view.rect.adjusted(-4, -4, 4, 4))
            for ring in self._rings:
                outside.addPolygon(QPolygonF([view.to_pixel(point) for point in ring]))
                outside.closeSubpath()
            painter.fillPath(outside, self.paper)
            painter.strokePath(outside, QPen(self.paper, 4))

    @cached_property
    def _rings(self) -> tuple[tuple[Point, ...], ...]:
        return () if self._cells is None else outline(self._source.grid, self._cells)


def grid_around(grid: Grid, cells: Cells | None) -> Grid:
    """The smallest rectangle of hexes that holds the cells. None is the whole map."""
    if cells is None:
        return grid
    if not len(cells):
        raise UserError("Nothing is selected.")
    rows, columns = np.divmod(cells, grid.columns)
    left, top = int(columns.min()), int(rows.min())
    return grown(grid, -left, -top, int(columns.max()) + 1 - grid.columns, int(rows.max()) + 1 - grid.rows)


def _cut_out(world: World, cells: Cells) -> World:
    """A map of the cells alone. Hexes keep their numbers."""
    part, chosen = world.copy(), world.grid.mask(cells)
    part.layers["terrain"][~chosen] = BLANK
    for way in WAYS:
        bits = part.layers[way]
        bits[~chosen] = 0
        linked = np.flatnonzero(bits)
        bits[linked] = steps_within(world.grid, linked, bits[linked], chosen)
    kept = with_marks(world.details, removed=marks_within(world, ~chosen, regions=False))
    part.details = replace(kept, regions=tuple(_regions_within(world, chosen)))
    apply(part, resized(part, grid_around(world.grid, cells)))
    return part


def _regions_within(world: World, chosen: NDArray[np.bool_]) -> Iterator[Region]:
    for region in world.details.regions:
        cells = area_of(region).cells(world.grid)
        if (inside := chosen[cells]).any():
            yield region if inside.all() else replace(region, rings=outline(world.grid, cells[inside]))
