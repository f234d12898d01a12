"""A key to what is on a printed map."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from hexjourney.grid.hexes import Hex, line
from hexjourney.grid.layout import Grid
from hexjourney.render.export.faces import Face, write_line
from hexjourney.render.export.subject import Subject
from hexjourney.render.fonts import BOOK
from hexjourney.render.map.lettering import Emblem
from hexjourney.render.map.palette import Palette
from hexjourney.render.map.style import INK, MapStyle
from hexjourney.render.map.symbols import PLACE_SYMBOLS, symbol_of, terrain_swatch
from hexjourney.render.map.ways import painting_ways
from hexjourney.render.view import View
from hexjourney.work import finish
from hexjourney.world.edits import apply, link
from hexjourney.world.map import WAYS, Details, Way, World
from hexjourney.world.terrain import Terrain

_NAME = Face(BOOK, 12, 15)
_ROW, _COLUMN, _SYMBOL = 21, 138, 22  # pixels
_MARKS = {"rumoured": "Rumoured", "secret": "Secret"}
Item = tuple[str, Callable[[QPainter], None]]  # a name, and what paints its symbol about the origin


class Legend:
    def __init__(self, subject: Subject, width: float, most_rows: int) -> None:
        """With too little room, the rarest terrains are left out."""
        self._columns = int(width // _COLUMN)
        self._width = width / self._columns
        room = self._columns * most_rows
        terrains, others = (
            _terrains(subject),
            (_ways(subject.world) + _places(subject.world))[: room * 2 // 3],
        )
        if len(terrains) + len(others) > room:
            kept = room - len(others) - 1
            terrains[kept:] = [(f"and {len(terrains) - kept} rarer terrains", lambda _: None)]
        self._items = terrains + others
        self._rows = math.ceil(len(self._items) / self._columns)
        self.height = self._rows * _ROW

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        for index, (name, paint_symbol) in enumerate(self._items):
            column, row = divmod(index, self._rows)
            at = corner + QPointF(column * self._width + _SYMBOL / 2, (row + 0.5) * _ROW)
            painter.save()
            painter.translate(at)
            paint_symbol(painter)
            painter.restore()
            write_line(painter, name, _NAME, INK, at + QPointF(15, 4), room=self._width - _SYMBOL - 6)


def _terrains(subject: Subject) -> list[Item]:
    world = subject.world
    counts = world.terrain_counts()
    palette = Palette(world.details, subject.painter.style)
    colours = dict(zip(world.details.terrains, palette.colours[1:], strict=True))
    return [
        (terrain.name, partial(_paint_terrain, world, replace(terrain, colour=colours[terrain])))
        for terrain in sorted(counts, key=lambda terrain: -counts[terrain])
    ]


def _ways(world: World) -> list[Item]:
    return [(way.capitalize(), partial(_paint_way, way)) for way in WAYS if world.layers[way].any()]


def _places(world: World) -> list[Item]:
    places = world.details.places
    used, seen = {symbol_of(place) for place in places}, {place.visibility for place in places}
    emblems = [(title, Emblem(symbol, 8)) for symbol, title in PLACE_SYMBOLS.items() if symbol in used]
    emblems += [(title, Emblem("site", 8, visibility=mark)) for mark, title in _MARKS.items() if mark in seen]
    emblems += [("Has water", Emblem("site", 8, water=True))] * any(place.water for place in places)
    return [(title, emblem.draw) for title, emblem in emblems]


def _paint_terrain(world: World, terrain: Terrain, painter: QPainter) -> None:
    swatch = terrain_swatch(terrain, world.details.images, 80, world.grid.orientation)
    painter.drawImage(QRectF(-10, -10, 20, 20), swatch)


def _paint_way(way: Way, painter: QPainter) -> None:
    """A stretch from a map of three hexes, so that it is drawn just as on the real one."""
    world = World.blank(Grid(3, 1), Details("", ()))
    apply(world, [link(world, way, line(Hex(0, 0), Hex(2, 0)))])
    view = View(world.grid, 12, 0.8, -0.5, _SYMBOL, 12)
    painter.translate(-view.rect.center())
    painter.setClipRect(view.rect)
    finish(painting_ways(painter, view, world, MapStyle(vector=True), world.layers["terrain"] == 0, 0.5))
