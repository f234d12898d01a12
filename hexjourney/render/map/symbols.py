"""Terrain and place symbols: what there is to choose from, and each one drawn at any size."""

import math
import random
from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from hexjourney.caches import campaign_cache
from hexjourney.errors import UserError
from hexjourney.grid.layout import Grid, Orientation
from hexjourney.render.images import decode_image
from hexjourney.render.map.drawing import (
    TerrainArt,
    clear_image,
    draw,
    draw_halo,
    place_art,
    place_inks,
    smooth_painter,
    terrain_art,
    terrain_inks,
)
from hexjourney.render.map.style import INK, mixed
from hexjourney.world.features import Place
from hexjourney.world.terrain import Terrain

TERRAIN_SYMBOLS = {name: art.title for name, art in terrain_art().items() if name != "unknown"}
PLACE_SYMBOLS = {name: art.title for name, art in place_art().items() if art.title}
# Lighter is easier, so that the grades also read in greyscale.
GRADE_COLOURS = {1: "#d8ebc0", 2: "#e9d78c", 3: "#dfa96f", 4: "#b47870", 5: "#6a4a6c"}

VARIANTS = 6
_LARGEST_TERRAIN_IMAGE = 512
_STATURE = (1.0, 0.82, 1.14, 0.88, 1.06, 0.76)
_SPOTS = {1: ((0, 0),), 2: ((-0.24, -0.3), (0.24, 0.32)), 3: ((0.02, -0.42), (-0.4, 0.16), (0.38, 0.34))}


def art_of(terrain: Terrain) -> TerrainArt | None:
    """The placeholder stands in for a symbol that this release lacks, and for a missing image."""
    if not terrain.symbol and not terrain.image:
        return None
    return terrain_art().get(terrain.symbol, terrain_art()["unknown"])


def own_image(terrain: Terrain, images: Mapping[str, bytes]) -> QImage | None:
    return small_image(images[terrain.image]) if terrain.image in images else None


def draw_terrain_symbol(
    painter: QPainter, art: TerrainArt, colour: str, variant: int, at: QPointF, radius: float, *, far: bool
) -> None:
    """One hex's worth, or with `far` a single bold motif."""
    chance = random.Random(variant)
    nib = max(0.62, radius**0.72 * 0.125)
    for index, (x, y) in enumerate(_SPOTS[1 if far else art.count]):
        spot = QPointF(x * (-1) ** variant + chance.uniform(-0.07, 0.07), y + chance.uniform(-0.07, 0.07))
        size = (art.far if far else art.size) * _STATURE[(variant + index) % VARIANTS]
        motif = art.motifs[(variant + index * (1 + variant // 3)) % len(art.motifs)]
        draw(painter, motif, terrain_inks(colour), at + spot * radius, size * radius, nib)


def draw_own_image(painter: QPainter, image: QImage, at: QPointF, radius: float, *, flat: bool) -> None:
    """As large as fits the hex's height or width, and cut to its shape."""
    shape = QPainterPath()
    shape.addPolygon(_hexagon(at, radius, "flat" if flat else "pointy"))
    size = image.size().toSizeF().scaled(2 * radius, 2 * radius, Qt.AspectRatioMode.KeepAspectRatio)
    painter.save()
    painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
    pixels = max(1, math.ceil(size.width() * abs(painter.deviceTransform().m11())))
    fitted = image.scaledToWidth(min(pixels, image.width()), Qt.TransformationMode.SmoothTransformation)
    painter.drawImage(QRectF(at - QPointF(size.width(), size.height()) / 2, size), fitted)
    painter.restore()


def terrain_swatch(
    terrain: Terrain, images: Mapping[str, bytes], side: int, orientation: Orientation = "pointy"
) -> QImage:
    """One hex of the terrain, `side` pixels square."""
    swatch, middle, radius = clear_image(side, side), QPointF(side / 2, side / 2), side / 2 - 0.75
    with smooth_painter(swatch) as painter:
        painter.setBrush(QColor(terrain.colour))
        painter.setPen(QPen(mixed(terrain.colour, INK, 0.45), max(1, side / 48)))
        painter.drawPolygon(_hexagon(middle, radius, orientation))
        if (image := own_image(terrain, images)) is not None:
            draw_own_image(painter, image, middle, radius, flat=orientation == "flat")
        elif art := art_of(terrain):
            fitted = radius * min(0.9, 0.74 / (art.size + 0.18 * (art.count - 1)))
            draw_terrain_symbol(painter, art, terrain.colour, 0, middle, fitted, far=False)
    return swatch


def symbol_of(place: Place) -> str:
    return next((name for name in (place.symbol, place.kind) if name in PLACE_SYMBOLS), "site")


def draw_place_symbol(painter: QPainter, symbol: str, at: QPointF, radius: float, *, halo: bool) -> None:
    drawing, nib = place_art().get(symbol, place_art()["site"]).drawing, max(0.85, radius**0.8 * 0.15)
    if halo:
        draw_halo(painter, drawing, at, radius, nib + 2)
    draw(painter, drawing, place_inks(), at, radius, nib)


def place_icon(symbol: str, side: int) -> QImage:
    """A key of PLACE_SYMBOLS, which holds every kind of place, `side` pixels square."""
    icon = clear_image(side, side)
    with smooth_painter(icon) as painter:
        draw_place_symbol(painter, symbol, QPointF(side / 2, side / 2), side * 0.44, halo=True)
    return icon


def _hexagon(at: QPointF, radius: float, orientation: Orientation) -> QPolygonF:
    return QPolygonF([at + QPointF(x, y) * radius for x, y in Grid(1, 1, orientation).corners()])


@campaign_cache(64)
def small_image(data: bytes) -> QImage | None:
    try:
        image = decode_image(data)
    except UserError:
        return None
    side = min(_LARGEST_TERRAIN_IMAGE, max(image.width(), image.height()))
    return image.scaled(
        side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
