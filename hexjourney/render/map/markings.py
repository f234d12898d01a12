"""What is ruled or washed over the ground: the grid and its numbers, hatching, fog and the frame."""

from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

from hexjourney.grid.hexes import Ints
from hexjourney.render.fonts import INTERFACE, font
from hexjourney.render.map.contours import trace
from hexjourney.render.map.patch import Block, Patch, pixels
from hexjourney.render.map.paths import Flags, Points, path_of_rows, stroking_rows
from hexjourney.render.map.style import HALO, INK, PARCHMENT, MapStyle, faded, mixed
from hexjourney.render.map.washes import paint_block
from hexjourney.render.view import View
from hexjourney.work import Work
from hexjourney.world.map import SEEN, UNKNOWN, World

GRID_FROM, NUMBERS_FROM = 6, 28  # pixels of hex radius
_RULED_AT_ONCE, _HATCHED_AT_ONCE = 1_000, 200  # rows of lines
_INTRICATE = 2_500  # corners, or four for each device pixel across a large picture
_AVOID, _FAR_AVOID = "#a3202c", 0.4
_VEIL = "#3a3947"


def painting_grid(painter: QPainter, patch: Patch, hair: float) -> Work[None]:
    scale = patch.view.scale
    if scale < GRID_FROM:
        return
    # Each hex rules three of its sides, and its neighbours the rest, out to the frame.
    near = np.flatnonzero(patch.inside)
    corners = _corners(patch, near)[:, :4]
    middle = corners[:, 1]
    seen = (abs(middle.real - patch.view.width / 2) < patch.view.width / 2 + 2 * scale) & (
        abs(middle.imag - patch.view.height / 2) < patch.view.height / 2 + 2 * scale
    )
    opacity = min(0.17, 0.05 + (scale - GRID_FROM) * 0.012) / hair**0.6
    # Qt holds up every thread while it writes a path.
    yield from stroking_rows(
        painter, corners[seen], QPen(faded(INK, min(opacity, 0.4)), hair), _RULED_AT_ONCE
    )


def paint_numbers(painter: QPainter, patch: Patch, world: World, dark: Flags) -> None:
    """`dark` is true of the patch's hexes that need a pale number."""
    view, shown = patch.view, patch.showing
    if view.scale < NUMBERS_FROM:
        return
    painter.setFont(_number_font(round(min(14, 4.6 + view.scale * 0.12))))
    metrics, inks = painter.fontMetrics(), (faded(INK, 0.5), faded(HALO, 0.6))
    drop = metrics.ascent() - view.scale * (0.82 if view.grid.flat else 0.68)
    baselines = pixels(view, patch.centres[shown]).imag + drop
    shown = shown[(baselines > -metrics.descent()) & (baselines < view.height + metrics.ascent())]
    for pale, ink in enumerate(inks):
        if not len(chosen := shown[dark[shown] == pale]):
            continue
        painter.setPen(ink)
        spots = pixels(view, patch.centres[chosen]).tolist()
        for at, spot in zip(view.grid.hexes(patch.cells[chosen]), spots, strict=True):
            text = world.number(at)
            painter.drawText(QPointF(spot.real - metrics.horizontalAdvance(text) / 2, spot.imag + drop), text)


@cache
def _number_font(size: int) -> QFont:
    return font(INTERFACE, size)


def painting_avoided(painter: QPainter, patch: Patch, world: World) -> Work[None]:
    shown = patch.showing
    avoided = shown[world.layers["avoid"][patch.cells[shown]] != 0]
    if not len(avoided):
        return
    corners = _corners(patch, avoided)
    _fill(painter, patch.view, path_of_rows(corners), faded(_AVOID, 0.14))
    yield
    # Lines that run parallel to two of the sides meet their fellows in the next hex.
    shares = (0.5,) if patch.view.scale < 9 else (0.25, 0.75)
    ends = [
        corners[:, [a, c]] * (1 - share) + corners[:, [b, d]] * share
        for a, b, c, d in ((0, 1, 3, 2), (0, 5, 3, 4))
        for share in shares
    ]
    pen = QPen(faded(_AVOID, 0.7), max(1, patch.view.scale * 0.05), c=Qt.PenCapStyle.FlatCap)
    yield from stroking_rows(painter, np.stack(ends, axis=1).reshape(-1, 2), pen, _HATCHED_AT_ONCE)


def painting_fog(painter: QPainter, patch: Patch, world: World, style: MapStyle, hair: float) -> Work[None]:
    fog = world.layers["fog"][patch.cells]
    present = fog[patch.inside]
    for level, colour in _fog_washes(style).items():
        if present.min() >= level:
            painter.fillRect(patch.view.rect, colour)
        elif present.max() >= level:
            contours = trace(patch, fog >= level, lowest=1, swell=0.12)
            _fill(painter, patch.view, next(contours.shapes())[1], colour)
            yield
            if level == UNKNOWN:
                painter.strokePath(contours.runs(), QPen(faded(INK, 0.4), hair))
        yield
    if style.players and world.details.underlay:
        # A soft edge would leave corners of the picture showing.
        hidden = np.flatnonzero(patch.inside & (fog == UNKNOWN))
        _fill(painter, patch.view, path_of_rows(_corners(patch, hidden, 2)), _fog_washes(style)[UNKNOWN])


@lru_cache(maxsize=256)
def plain_colour(colour: str, fog: int, avoided: int, style: MapStyle) -> QColor:
    """How a colour looks from afar under a hex's fog and hatching."""
    result = mixed(colour, _AVOID, _FAR_AVOID * bool(avoided and style.shows("avoid")))
    for level, wash in _fog_washes(style).items():
        if fog >= level and style.shows("fog"):
            result = mixed(result, wash, wash.alphaF())
    return result


def paint_far_marks(painter: QPainter, block: Block, world: World, style: MapStyle) -> None:
    """Fog and avoided hexes, at a pixel a hex."""
    layers = []
    if style.shows("avoid") and (avoided := world.layers["avoid"].take(block.cells) != 0).any():
        layers.append(avoided * np.uint32(_premultiplied(faded(_AVOID, _FAR_AVOID))))
    if style.shows("fog") and (fog := world.layers["fog"].take(block.cells)).any():
        for level, colour in _fog_washes(style).items():
            covered = fog >= level
            if style.players and world.details.underlay:
                for axis in (0, 1):
                    covered = covered | np.roll(covered, 1, axis) | np.roll(covered, -1, axis)
            layers.append(covered * np.uint32(_premultiplied(colour)))
    paint_block(painter, block, layers)


def sheet(view: View) -> QRectF:
    """The whole map, in the view's pixels."""
    left, top, right, bottom = view.grid.bounds()
    return QRectF(view.to_pixel((left, top)), view.to_pixel((right, bottom)))


def paint_frame(painter: QPainter, view: View) -> None:
    edge = sheet(view)
    left, top, width, height = edge.x(), edge.y(), edge.width(), edge.height()
    for x, y, across, down in (
        (left, top, width, 1.5),
        (left, top + height - 1.5, width, 1.5),
        (left, top, 1.5, height),
        (left + width - 1.5, top, 1.5, height),
    ):
        if not (side := QRectF(x, y, across, down) & view.rect).isEmpty():
            painter.fillRect(side, mixed(INK, PARCHMENT, 0.2))


def _fill(painter: QPainter, view: View, shape: QPainterPath, colour: QColor) -> None:
    """Qt takes ten times as long to fill an intricate shape smoothly."""
    across = max(view.width, view.height) * painter.deviceTransform().m11()
    painter.save()
    painter.setRenderHint(
        QPainter.RenderHint.Antialiasing, shape.elementCount() < max(_INTRICATE, 4 * across)
    )
    painter.fillPath(shape, colour)
    painter.restore()


def _fog_washes(style: MapStyle) -> dict[int, QColor]:
    """Each is laid over every hex with at least that much fog."""
    if style.players:
        paper = "white" if style.ink_saving else PARCHMENT
        return {SEEN: faded(paper, 0.3), UNKNOWN: QColor(paper)}
    strength = 0.4 if style.ink_saving else 1
    return {SEEN: faded(_VEIL, 0.17 * strength), UNKNOWN: faded(_VEIL, 0.33 * strength)}


def _premultiplied(colour: QColor) -> int:
    opaque = mixed("black", colour, colour.alphaF())
    return opaque.rgb() & 0xFFFFFF | colour.alpha() << 24


def _corners(patch: Patch, hexes: Ints, grown: float = 0) -> Points:
    corners = np.array([complex(*corner) for corner in patch.view.grid.corners()])
    return np.asarray(
        pixels(patch.view, patch.centres[hexes])[:, None] + corners * (patch.view.scale + grown)
    )
