"""Terrain symbols, spread over the ground."""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from hexjourney.render.map.drawing import clear_image, smooth_painter
from hexjourney.render.map.palette import LAND, SEA, Palette
from hexjourney.render.map.paper import stamp
from hexjourney.render.map.patch import Patch, pixels, within
from hexjourney.render.map.paths import Flags, chance
from hexjourney.render.map.sprites import Sprites, trimmed
from hexjourney.render.map.symbols import VARIANTS, draw_own_image, draw_terrain_symbol
from hexjourney.work import Work

_ONE_A_HEX = 6.5  # pixels of hex radius; below it, one symbol stands for three hexes
_DETAILED = 10  # and below this, a symbol is a single motif
_LARGEST_SPRITE = 110  # pixels of radius; larger symbols are few, and are drawn as they are
_OVERHANG = 1.6  # symbol radii


class Scatter:
    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        self._sprites = Sprites(megabytes=6)

    def painting(
        self, painter: QPainter, patch: Patch, values: NDArray[Any], taken: Flags, ratio: float
    ) -> Work[None]:
        """`taken` hexes are left clear. `ratio` is device pixels a pixel, or 0 to draw with no bitmaps."""
        palette, view = self._palette, patch.view
        chosen, radius = patch.on_map & ~taken, view.scale
        if view.scale < _ONE_A_HEX:
            chosen &= (patch.q - patch.r) % 3 == 0
            radius *= 1.45
        found = np.flatnonzero(chosen | patch.on_map & palette.pictured[values])
        found = found[within(view, patch.centres[found], _OVERHANG * radius / view.scale + 0.8)]
        q, r, terrains = patch.q[found], patch.r[found], values[found]
        covered = chance(q, r, 2) < palette.cover[terrains]
        found = found[covered]
        # Waves keep clear of the shore.
        afloat = np.flatnonzero((palette.kind[values[found]] == SEA) & ~palette.pictured[values[found]])
        ashore = (palette.kind[values[found[afloat, None] + patch.steps]] == LAND).any(axis=1)
        found = np.delete(found, afloat[ashore])
        q, r, value = patch.q[found], patch.r[found], values[found].astype(np.intp)
        stray = (chance(q, r, 3) - 0.5 + 1j * (chance(q, r, 4) - 0.5)) * ~palette.pictured[value]
        spots = pixels(view, patch.centres[found]) + stray * radius * (0.75 if radius > view.scale else 0.42)
        keys = (
            value * VARIANTS
            + (chance(q, r, 5) * (VARIANTS - 0.01)).astype(np.intp) * ~palette.pictured[value]
        )
        # Nearer symbols overlap those behind them.
        order = np.argsort(patch.centres[found].imag.round(3), kind="stable")
        spots, keys = spots[order], keys[order]
        # Sizes go in steps, so that sprites outlast a small zoom.
        radius = 2 ** (round(math.log2(radius) * 6) / 6)
        sizes = radius, view.scale if palette.pictured.any() else 0
        if not ratio or radius * ratio > _LARGEST_SPRITE:
            for key, spot in zip(keys.tolist(), spots.tolist(), strict=True):
                draw = partial(self._draw, key, sizes, view.grid.flat)
                stamp(painter, (key, sizes), QPointF(spot.real, spot.imag), draw)
                yield
            return
        kinds, which = np.unique(keys, return_inverse=True)
        sprites = []
        for key in kinds.tolist():
            sprites.append(self._sprite(key, sizes, ratio, flat=view.grid.flat))
            yield
        corners = np.array([complex(*sprite.offset().toTuple()) for sprite in sprites], dtype=complex)
        spots = spots * ratio + corners[which] + (0.5001 + 0.5001j)
        x, y = (np.floor(part).astype(np.intp).tolist() for part in (spots.real, spots.imag))
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        put = painter.drawImage
        for left, top, index in zip(x, y, which.tolist(), strict=True):
            put(left, top, sprites[index])
        painter.restore()

    def _sprite(self, key: int, sizes: tuple[float, float], ratio: float, *, flat: bool) -> QImage:
        def make() -> QImage:
            half = math.ceil(sizes[0] * _OVERHANG * ratio)
            sprite = clear_image(2 * half, 2 * half)
            with smooth_painter(sprite) as painter:
                painter.translate(half, half)
                painter.scale(ratio, ratio)
                self._draw(key, sizes, flat, painter)
            return trimmed(sprite)

        return self._sprites.get((key, sizes, ratio, flat), make)

    def _draw(self, key: int, sizes: tuple[float, float], flat: bool, painter: QPainter) -> None:
        (value, variant), (radius, hex_radius), at = divmod(key, VARIANTS), sizes, QPointF()
        if (image := self._palette.images[value]) is not None:
            draw_own_image(painter, image, at, hex_radius, flat=flat)
        elif art := self._palette.arts[value]:
            colour = self._palette.colours[value]
            draw_terrain_symbol(painter, art, colour, variant, at, radius, far=radius < _DETAILED)
