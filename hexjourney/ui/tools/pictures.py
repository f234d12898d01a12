"""Small pictures of terrains, places, ways and fog, for lists of them."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from hexjourney.caches import campaign_cache
from hexjourney.grid.layout import Grid
from hexjourney.phrases import counted
from hexjourney.render.map.style import INK, PAPER
from hexjourney.render.map.symbols import place_icon, terrain_swatch
from hexjourney.render.view import View
from hexjourney.ui.tools.options import PICTURE, Pictured
from hexjourney.world.map import Details, Way
from hexjourney.world.terrain import GRADE_NAMES, Terrain

WAY_COLOURS: dict[Way, str] = {"road": "#8a4b2a", "trail": "#7a5c3a", "river": "#3f86ad", "lane": "#5d6470"}
_SIDE = 2 * PICTURE


def terrain_choices(details: Details) -> list[Pictured]:
    return [
        Pictured(each.id, each.name, terrain_picture(each, details.images), _about(each))
        for each in details.terrains
    ]


def terrain_picture(terrain: Terrain, images: Mapping[str, bytes], side: int = _SIDE) -> QIcon:
    return _terrain_picture(terrain, images.get(terrain.image), side)


@campaign_cache(128)
def _terrain_picture(terrain: Terrain, image: bytes | None, side: int) -> QIcon:
    return _untinted(QPixmap(terrain_swatch(terrain, {} if image is None else {terrain.image: image}, side)))


def place_picture(symbol: str) -> QIcon:
    return _untinted(QPixmap(place_icon(symbol, _SIDE)))


def layout_picture(grid: Grid) -> QIcon:
    """A few hexes, with those that are pushed over tinted."""
    side = 96
    pixmap, view = QPixmap(side, side), View.fitting(grid, grid.bounds(), side - 2, side - 2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(1, 1)
        painter.setPen(QPen(QColor(INK), 2))
        for at in map(grid.hex_of, range(grid.size)):
            pushed = (at.q if grid.flat else at.r) % 2 == (grid.parity == "odd")
            painter.setBrush(QColor("#d99a62" if pushed else PAPER))
            painter.drawPolygon(view.hexagon(at))
    return _untinted(pixmap)


def hex_picture(colour: str, veil: QBrush | None = None) -> QIcon:
    return _untinted(_hexagon(colour, veil))


def way_picture(way: Way) -> QIcon:
    pixmap, curve = _hexagon(PAPER), QPainterPath(QPointF(5, 32))
    curve.cubicTo(22, 8, 30, 44, 47, 20)
    dashes = {"trail": Qt.PenStyle.DashLine, "lane": Qt.PenStyle.DotLine}.get(way, Qt.PenStyle.SolidLine)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(curve, QPen(QColor(WAY_COLOURS[way]), 3 if way == "trail" else 4.5, dashes))
    return _untinted(pixmap)


def _about(terrain: Terrain) -> str:
    cost = counted(terrain.cost, "movement point") + " a mile" + " (stand-in)" * terrain.stand_in
    return f"{terrain.name}\n{GRADE_NAMES[terrain.grade]}, {cost}"


def _hexagon(colour: str, veil: QBrush | None = None) -> QPixmap:
    pixmap, half = QPixmap(_SIDE, _SIDE), _SIDE / 2
    pixmap.fill(Qt.GlobalColor.transparent)
    corners = [QPointF(half + x * (half - 1), half + y * (half - 1)) for x, y in Grid(1, 1).corners()]
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour).darker(140), 1.5))
        for brush in (QBrush(QColor(colour)), veil or QBrush()):
            painter.setBrush(brush)
            painter.drawPolygon(QPolygonF(corners))
    return pixmap


def _untinted(pixmap: QPixmap) -> QIcon:
    """A list would otherwise wash the chosen picture with the accent colour."""
    picture = QIcon(pixmap)
    picture.addPixmap(pixmap, QIcon.Mode.Selected)
    return picture
