"""The whole map, very small: the stand-in of last resort for a tile that is not yet painted."""

from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from hexjourney.render.map.drawing import smooth_painter
from hexjourney.render.map.markings import sheet
from hexjourney.render.map.overview import overview
from hexjourney.render.map.painter import MapPainter
from hexjourney.render.view import View, few_parts, parts_of

_SIDE, _HIDDEN = 420, frozenset({"roads", "rivers", "lanes", "symbols"})
_BLUR = 3  # pixels


class Backdrop:
    def __init__(self, painter: MapPainter) -> None:
        world, style = painter.world, painter.style
        side = min(_SIDE, 2 * max(world.grid.columns, world.grid.rows))
        self._picture = overview(world, side, side, replace(style, hidden=style.hidden | _HIDDEN))

    def draw(self, painter: QPainter, view: View, bare: QRegion, ratio: float, surround: QColor) -> None:
        """The painter and the region are in device pixels."""
        # It is a blur anyway, and smoothing costs by the pixel.
        coarse = round(_BLUR * ratio)
        for part in few_parts(bare):
            blur = QImage(part.size() / coarse + QSize(1, 1), QImage.Format.Format_RGB32)
            blur.fill(surround)
            with smooth_painter(blur) as small:
                small.scale(1 / coarse, 1 / coarse)
                small.translate(-part.topLeft())
                small.scale(ratio, ratio)
                small.drawImage(sheet(view), self._picture)
            draw_within(painter, bare & part, QRect(part.topLeft(), blur.size() * coarse), blur)


def draw_within(painter: QPainter, region: QRegion, place: QRect, image: QImage) -> None:
    """A rectangle at a time, as Qt stretches a picture twice as fast within one."""
    for part in parts_of(region):
        painter.setClipRect(part)
        painter.drawImage(place, image)
