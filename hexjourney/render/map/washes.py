"""The ground's colours: terrains with soft borders, inked shores, and shaded relief."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexjourney.render.map.contours import trace
from hexjourney.render.map.drawing import round_pen
from hexjourney.render.map.palette import LAND, NOTHING, SEA, Palette
from hexjourney.render.map.patch import Block, Patch
from hexjourney.render.map.paths import chance, image_of
from hexjourney.render.map.style import INK, faded, mixed
from hexjourney.work import Work

RELIEF_REACH = 4  # pixels of a block
_INKED_FROM = 7  # pixels of hex radius
Field = NDArray[np.float32]


def painting_washes(
    painter: QPainter, patch: Patch, values: NDArray[Any], palette: Palette, hair: float
) -> Work[None]:
    """`hair` is the width of the finest line."""
    present = values[patch.inside]
    lowest = int(palette.rank[present].min())
    bed, alone = palette.by_rank[lowest], present.min() == present.max()
    # The lowest land lies under all the rest, so it needs no outline.
    if alone or palette.kind[bed] == LAND:
        painter.fillRect(patch.view.rect, QColor(palette.colours[bed]))
        lowest += 1
    if alone:
        return
    contours, scale = trace(patch, palette.rank[values], lowest=lowest), patch.view.scale
    shapes = [(int(palette.by_rank[rank]), shape) for rank, shape in contours.shapes()]
    yield

    def filling(kind: int) -> Work[None]:
        for value, shape in shapes:
            if palette.kind[value] == kind:
                colour, inked = palette.colours[value], kind == LAND and scale >= _INKED_FROM
                # A rough fill and a fine line round it are as smooth as a smooth fill, and quicker.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                painter.fillPath(shape, QColor(colour))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)
                painter.strokePath(shape, QPen(mixed(colour, INK, 0.2 * inked), hair))
                yield

    yield from filling(LAND)
    if seas := sum(palette.kind[value] == SEA for value, _ in shapes):
        coast = trace(patch, palette.kind[values], lowest=SEA)
        ashore = coast.ranks == SEA
        shore = coast.runs(ashore)
        # One wash under all the seas fills the corners where two of them meet the land.
        if seas > 1:
            painter.fillPath(next(coast.shapes())[1], QColor(palette.shallows))
        yield from filling(SEA)
        gap = max(2.2, scale * 0.17)
        for number, opacity in ((1, 0.3), (2, 0.14))[: 1 + (scale >= _INKED_FROM)]:
            painter.strokePath(coast.runs(ashore, gap * number), QPen(faded(INK, opacity), hair))
            yield
        pen = round_pen(mixed(palette.shallows, INK, 0.8), min(2.2, max(0.999, scale**0.6 * 0.24)))
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        painter.strokePath(shore, pen)
    yield from filling(NOTHING)


def paint_block(painter: QPainter, block: Block, layers: Sequence[NDArray[Any]]) -> None:
    """Pictures of a pixel a hex, lowest first. They are merged, as stretching them is what takes time."""
    if not layers:
        return
    merged, *others = map(image_of, layers)
    for other in others:
        with QPainter(merged) as merger:
            merger.drawImage(0, 0, other)
    across, down = block.pixel_size
    painter.drawImage(QRectF(block.corner, QSizeF(merged.width() * across, merged.height() * down)), merged)


def relief(block: Block, values: NDArray[Any], palette: Palette) -> NDArray[np.uint32]:
    """Light from the north-west on made-up heights, and a watercolour's mottling, as a clear overlay."""
    bumps = chance(block.columns, block.rows[:, None], 1) - 0.5
    broad = _blurred(_blurred(bumps))
    height = _blurred(palette.height.take(values) + palette.rough.take(values) * (bumps + 2 * broad))
    light = broad * 0.2
    light[1:-1, 1:-1] += (height[2:, 2:] - height[:-2, :-2]) * 0.34
    light *= values != 0
    level = (np.clip(light, -0.3, 0.3) * (127 / 0.3) + 128).astype(np.uint8)
    return np.asarray(_TONES.take(level))


def _blurred(field: Field) -> Field:
    """The outermost values are left as they are."""
    result = field.copy()
    result[1:-1] = (field[:-2] + field[2:]) * 0.25 + field[1:-1] * 0.5
    result[:, 1:-1] = (result[:, :-2] + result[:, 2:]) * 0.25 + result[:, 1:-1] * 0.5
    return result


def _tone(level: int) -> int:
    opacity = math.tanh(abs(level - 128) / 100) * 0.27
    red, green, blue = (255, 246, 220) if level > 128 else (58, 32, 24)
    return QColor(*(round(part * opacity) for part in (red, green, blue, 255))).rgba()


_TONES = np.array([_tone(level) for level in range(256)], dtype=np.uint32)
