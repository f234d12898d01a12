"""Painting places, names, labels and note marks."""

import math
from functools import partial
from time import perf_counter

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexjourney.render.map.crowd import Option
from hexjourney.render.map.lettering import Emblem, Words, turned
from hexjourney.render.map.name_layout import Layout, Roll
from hexjourney.render.map.paper import draw_at, stamp
from hexjourney.render.map.sprites import Sprites
from hexjourney.render.map.style import MapStyle
from hexjourney.render.view import View
from hexjourney.world.map import Details

_LARGEST_SPRITE = 700_000  # device pixels
_MEGABYTES = 14
# Sprites past this many bytes in one frame would push out others that it needs, and it would never finish.
_MOST_IN_A_FRAME = (_MEGABYTES - 4) * 2**20
_SPILL = 40  # pixels that a halo or a letter's tail may pass its box
_SCALES_KEPT = 8


class Names:
    def __init__(self, style: MapStyle) -> None:
        self._style = style
        self._sprites = Sprites(megabytes=_MEGABYTES)
        self._roll: Roll | None = None
        self._layouts: dict[float, Layout] = {}

    def showing(self, view: View, details: Details, deadline: float = math.inf) -> tuple[list[Option], bool]:
        """What is in view, most important first, and whether there was time to lay it all out."""
        if self._roll is None or self._roll.details is not details or self._roll.grid != view.grid:
            self._roll, self._layouts = Roll(view.grid, details, self._style), {}
        layout = self._layouts.pop(view.scale, None) or Layout(self._roll, view.scale, self._style)
        self._layouts = dict(list(self._layouts.items())[1 - _SCALES_KEPT :]) | {view.scale: layout}
        x, y = view.left * view.scale, view.top * view.scale
        box = x - _SPILL, y - _SPILL, x + view.width + _SPILL, y + view.height + _SPILL
        complete = layout.crowd.settle(box, layout.options, deadline)
        parts = ((a + x, b + y, c + x, d + y) for a, b, c, d in view.exposed_boxes(_SPILL))
        return layout.crowd.showing(parts), complete

    def paint(self, painter: QPainter, view: View, details: Details, ratio: float, seconds: float) -> bool:
        """`ratio` is device pixels a pixel, or 0 to draw with no bitmaps. False if time ran out."""
        corner, start = complex(view.left, view.top) * view.scale, perf_counter()
        options, complete = self.showing(view, details, start + seconds * 0.6)
        stamps, made, find = [], 0, self._sprites.find
        used: dict[int, int] = {}  # bytes, by sprite
        for option in options:
            for piece, at in option.pieces:
                if (sprite := find((piece, ratio))) is None:
                    full = sum(used.values()) > _MOST_IN_A_FRAME
                    if not ratio or full or _area(piece) * ratio**2 > _LARGEST_SPRITE:
                        _draw(painter, piece, at - corner)
                        continue
                    if made and perf_counter() > start + seconds:
                        complete = False
                        continue
                    sprite, made = self._sprites.get((piece, ratio), partial(piece.sprite, ratio)), made + 1
                used[id(sprite)] = sprite.sizeInBytes()
                stamps.append((sprite, (at - corner) * ratio + (0.5001 + 0.5001j)))
        if stamps:
            painter.scale(1 / ratio, 1 / ratio)
        for sprite, spot in reversed(stamps):
            x, y = math.floor(spot.real) - sprite.width() // 2, math.floor(spot.imag) - sprite.height() // 2
            painter.drawImage(x, y, sprite)
        return complete


def _draw(painter: QPainter, piece: Words | Emblem, at: complex) -> None:
    if isinstance(piece, Emblem):
        stamp(painter, piece, QPointF(at.real, at.imag), piece.draw)
    else:
        draw_at(painter, QPointF(at.real, at.imag), piece.draw)


def _area(piece: Words | Emblem) -> float:
    across, down = turned(*piece.extent, piece.angle if isinstance(piece, Words) else 0)
    return 4 * across * down
