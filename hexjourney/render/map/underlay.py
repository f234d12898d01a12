"""The GM's picture, lined up with the grid."""

import math
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from hexjourney.errors import UserError
from hexjourney.render.images import decode_image
from hexjourney.render.view import View
from hexjourney.world.map import Details

_SMALLEST_LEVEL, _STRIP = 256, 64
_HEAVY = 64 * 2**20  # bytes; a larger picture is kept at three bytes a pixel, though that paints more slowly


def paint_underlay(painter: QPainter, view: View, details: Details, ratio: float) -> None:
    """A picture that is missing or damaged is left out, and the terrain shows instead."""
    underlay = details.underlay
    levels = pyramid(details.images[underlay.image]) if underlay and underlay.image in details.images else []
    if not underlay or not levels:
        return
    zoom = underlay.scale * view.scale
    image = levels[min(len(levels) - 1, max(0, math.floor(0.3 - math.log2(zoom * ratio))))]
    origin = view.to_pixel(underlay.origin)
    placing = QTransform().translate(origin.x(), origin.y()).rotate(underlay.angle)
    placing.scale(zoom * levels[0].width() / image.width(), zoom * levels[0].height() / image.height())
    wanted = placing.inverted()[0].mapRect(view.rect).adjusted(-2, -2, 2, 2) & QRectF(image.rect())
    if wanted.isEmpty():
        return
    part = wanted.toAlignedRect()
    painter.save()
    painter.setOpacity(underlay.opacity)
    painter.setTransform(placing, combine=True)
    painter.drawImage(part.topLeft(), image.copy(part))
    painter.restore()


# Two, so that trying another picture, or undoing that, does not decode the first again.
@lru_cache(maxsize=2)
def pyramid(data: bytes) -> list[QImage]:
    """The picture at full size, then halved again and again. Empty if it cannot be read."""
    try:
        levels = [decode_image(data)]
    except UserError:
        return []
    while min((last := levels[-1]).width(), last.height()) > _SMALLEST_LEVEL:
        levels.append(_halved(last))
    if not levels[0].hasAlphaChannel() and levels[0].sizeInBytes() > _HEAVY:
        levels[0] = _packed(levels[0])
    return levels


def _halved(image: QImage) -> QImage:
    """In strips, for the same reason as `_packed`."""
    half = QImage(image.size() / 2, image.format())
    stretch, smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    with QPainter(half) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        for top in range(0, image.height(), 2 * _STRIP):
            strip = image.copy(0, top, image.width(), min(2 * _STRIP, image.height() - top))
            rows = (strip.height() + 1) // 2
            painter.drawImage(0, top // 2, strip.scaled(half.width(), rows, stretch, smooth))
    return half


def _packed(image: QImage) -> QImage:
    """In strips, as converting it in one call would hold up every other thread."""
    packed = QImage(image.size(), QImage.Format.Format_RGB888)
    with QPainter(packed) as painter:
        for top in range(0, image.height(), _STRIP):
            painter.drawImage(0, top, image, 0, top, image.width(), _STRIP)
    return packed
