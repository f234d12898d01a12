"""A Tiled map, with a sheet of the terrains' pictures."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter, QPainter

from hexjourney.formats.tmx_export import SHEET_COLUMNS, Sheet, sheet_size, tile_size, write_tmx
from hexjourney.grid.layout import Cells
from hexjourney.render.map.drawing import clear_image
from hexjourney.render.map.symbols import terrain_swatch
from hexjourney.world.map import World


def export_tmx(world: World, path: Path, cells: Cells | None = None) -> None:
    """Writes all that is in `world`: for the players, pass their version of it. Raises UserError."""
    write_tmx(world, path, cells, _sheet(world))


def _sheet(world: World) -> Sheet:
    width, height = tile = tile_size(world.grid)
    side = max(tile) + 2  # a swatch leaves a margin around its hex
    image = clear_image(*sheet_size(world, tile))
    with QPainter(image) as painter:
        for number, terrain in enumerate(world.details.terrains):
            row, column = divmod(number, SHEET_COLUMNS)
            swatch = terrain_swatch(terrain, world.details.images, side, world.grid.orientation)
            cropped = swatch.copy((side - width) // 2, (side - height) // 2, width, height)
            painter.drawImage(column * width, row * height, cropped)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return Sheet(bytes(buffer.data().data()), tile)
