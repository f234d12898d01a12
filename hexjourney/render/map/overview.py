"""A quick small picture of a whole map, for the minimap and previews."""

from PySide6.QtGui import QImage

from hexjourney.render.map.drawing import clear_image, smooth_painter
from hexjourney.render.map.painter import MapPainter
from hexjourney.render.map.style import MapStyle
from hexjourney.render.view import View
from hexjourney.world.map import World

_PLAIN = MapStyle(hidden=frozenset({"numbers", "regions", "avoid", "lanes"}))


def overview(world: World, width: int, height: int, style: MapStyle = _PLAIN) -> QImage:
    """The ground alone, as large as fits the size. The image covers exactly the grid's bounds."""
    left, top, right, bottom = world.grid.bounds()
    scale = min(width / (right - left), height / (bottom - top))
    image = clear_image(round((right - left) * scale), round((bottom - top) * scale))
    with smooth_painter(image) as painter:
        view = View(world.grid, scale, left, top, image.width(), image.height())
        MapPainter(world, style).paint_ground(painter, view)
    return image
