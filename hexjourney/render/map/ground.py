"""Everything that lies flat on the map, in order."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexjourney.grid.layout import Cells, Grid
from hexjourney.render.map import markings
from hexjourney.render.map.palette import Palette
from hexjourney.render.map.patch import MARGIN, Block, Patch, centres, known, outlined
from hexjourney.render.map.paths import Flags, path_of_rows
from hexjourney.render.map.regions import paint_borders
from hexjourney.render.map.scatter import Scatter
from hexjourney.render.map.style import MapStyle
from hexjourney.render.map.underlay import paint_underlay
from hexjourney.render.map.washes import RELIEF_REACH, paint_block, painting_washes, relief
from hexjourney.render.map.ways import painting_ways
from hexjourney.render.view import View
from hexjourney.work import Work
from hexjourney.world.features import Place
from hexjourney.world.map import Layer, Way, World

_CLEARED: tuple[Way, ...] = ("road", "trail")
_COLOURING: tuple[Layer, ...] = ("terrain", "fog", "avoid")


def influence(grid: Grid, scale: float) -> float:
    """How far from a hex, in map units, a change to it can show."""
    return MARGIN + 2.5 if outlined(grid, scale) else (RELIEF_REACH + 2) * 1.75 * _stride(scale)


def _stride(scale: float) -> int:
    return max(1, math.ceil(0.85 / scale))


class Ground:
    def __init__(self, world: World, style: MapStyle) -> None:
        self.world, self._style = world, style
        self._palette = Palette(world.details, style)
        self._scatter = Scatter(self._palette)
        self._dark = np.array([QColor(colour).lightnessF() < 0.42 for colour in self._palette.colours])
        self._places: tuple[tuple[Place, ...], Flags] | None = None

    def painting(self, painter: QPainter, view: View, ratio: float, *, vector: bool = False) -> Work[None]:
        """`ratio` is device pixels a pixel. The caller clips to the view and the map."""
        world, style = self.world, self._style
        # Qt is far quicker with lines of no more than a device pixel.
        hair = 0.5 if vector else 0.999 / ratio
        block = Block(view, _stride(view.scale), RELIEF_REACH + 1)
        patch = Patch(view) if outlined(view.grid, view.scale) else None
        rough = known(world, "terrain", block.cells, players=style.players)
        values = known(world, "terrain", patch.cells, players=style.players) if patch else rough
        if patch:
            yield from painting_washes(painter, patch, values, self._palette, hair)
        layers = [] if patch else [self._palette.pixels.take(values)]
        if style.shows("relief") and not (vector or style.ink_saving or style.grades):
            layers.append(relief(block, rough, self._palette))
        yield
        paint_block(painter, block, layers)
        yield
        if patch and style.shows("symbols"):
            yield from self._scatter.painting(
                painter, patch, values, self._taken(patch), 0 if vector else ratio
            )
        if style.shows("picture"):
            paint_underlay(painter, view, world.details, ratio)
        if patch and style.shows("grid") and not style.players:
            yield from markings.painting_grid(painter, patch, hair)
        if style.shows("regions"):
            paint_borders(painter, view, world.details.regions)
        yield
        yield from painting_ways(painter, view, world, style, self._place_cells(), hair)
        if not patch:
            markings.paint_far_marks(painter, block, world, style)
            return
        if style.shows("avoid"):
            yield from markings.painting_avoided(painter, patch, world)
        if style.shows("fog"):
            yield from markings.painting_fog(painter, patch, world, style, hair)
        if style.shows("grid") and style.players:
            # Over the fog, so that players can count hexes into the unknown.
            yield from markings.painting_grid(painter, patch, hair)
        if style.shows("numbers"):
            markings.paint_numbers(painter, patch, world, self._dark[values])

    def rough_shapes(self, cells: Cells) -> Iterator[tuple[QPainterPath, QColor]]:
        """Plain hexagons in map units, which stand in for changed hexes until they are painted."""
        grid, layers = self.world.grid, self.world.layers
        hexagons = centres(grid, cells)[:, None] + [complex(*corner) for corner in grid.corners()]
        states = np.stack([layers[name][cells] for name in _COLOURING])
        for state in set(zip(*states.tolist(), strict=True)):
            value, fog, avoided = state
            shape = path_of_rows(hexagons[np.equal(states.T, state).all(axis=1)])
            yield shape, markings.plain_colour(self._palette.colours[value], fog, avoided, self._style)

    def _taken(self, patch: Patch) -> Flags:
        """Hexes where a terrain symbol would get in the way."""
        taken = self._place_cells()[patch.cells] & self._style.shows("places")
        for way in _CLEARED if self._style.shows("roads") else ():
            taken |= known(self.world, way, patch.cells, players=self._style.players) != 0
        return taken

    def _place_cells(self) -> Flags:
        places, grid = self.world.details.places, self.world.grid
        if self._places is None or self._places[0] is not places:
            cells = np.zeros(grid.size + 1, dtype=bool)  # the extra entry answers for OFF_MAP
            cells[grid.cells_of(place.hex for place in places)] = True
            self._places = places, cells
        return self._places[1]
