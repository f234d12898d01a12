"""Painting places, names, labels and note marks."""

import math
from functools import partial
from time import perf_counter

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from hexjourney.grid.layout import Box
from hexjourney.render.map.crowd import SPILL, Option
from hexjourney.render.map.lettering import Emblem, Words, turned
from hexjourney.render.map.name_layout import Layout, Roll
from hexjourney.render.map.paper import draw_at, stamp
from hexjourney.render.map.sprites import Sprites
from hexjourney.render.map.style import MapStyle
from hexjourney.render.view import View
from hexjourney.world.map import Details

_LARGEST_SPRITE, _QUICK_SPRITE = 700_000, 40_000  # device pixels
_MEGABYTES = 14
# Sprites past this many bytes in one frame would push out others that it needs, and it would never finish.
_MOST_IN_A_FRAME = (_MEGABYTES - 4) * 2**20
_SCALES_KEPT = 8
_MOST_STRETCH = 3
Piece = Words | Emblem


class Names:
    def __init__(self, style: MapStyle) -> None:
        self._style = style
        self._sprites = Sprites(megabytes=_MEGABYTES)
        self._roll: Roll | None = None
        self._layouts: dict[float, Layout] = {}
        self._latest: dict[Piece, Piece] = {}  # the size at which each last had a sprite made

    def showing(self, view: View, details: Details, deadline: float = math.inf) -> tuple[list[Option], bool]:
        """What is in view, most important first, and whether there was time to lay it all out."""
        layout = self._layout(view, details)
        around = _from_origin(view, view.rect + QMarginsF(SPILL, SPILL, SPILL, SPILL))
        complete = layout.crowd.settle(around, layout.options, deadline)
        return layout.crowd.showing(_from_origin(view, part) for part in view.exposed_parts()), complete

    def area_within(self, view: View, details: Details, part: QRectF) -> float:
        """How much of a part of the view they take up, or would if it were in view."""
        layout, box = self._layout(view, details), _from_origin(view, part)
        layout.crowd.settle(box, layout.options, math.inf)
        return layout.crowd.area_within(box)

    def paint(self, painter: QPainter, view: View, details: Details, ratio: float, seconds: float) -> bool:
        """`ratio` is device pixels a pixel, or 0 to draw with no bitmaps. False if time ran out."""
        corner, start = complex(view.left, view.top) * view.scale, perf_counter()
        options, complete = self.showing(view, details, start + seconds * 0.6)
        stamps, made, find = [], 0, self._sprites.find
        used, room = set[int](), _MOST_IN_A_FRAME
        for piece, at in (each for option in options for each in option.pieces):
            sprite, stretch = find((piece, ratio)), 1.0
            if sprite is None and view.fleeting:
                (sprite, stretch), complete = self._stand_in(piece, ratio), False
            if sprite is None:
                pixels = _area(piece) * ratio**2
                if view.fleeting and pixels > _QUICK_SPRITE:
                    continue
                if not ratio or room < 0 or pixels > _LARGEST_SPRITE:
                    _draw(painter, piece, at - corner)
                    continue
                if made and perf_counter() > start + seconds:
                    complete = False
                    continue
                sprite, made = self._sprites.get((piece, ratio), partial(piece.sprite, ratio)), made + 1
                self._latest[_any_size(piece)] = piece
            if id(sprite) not in used:
                used.add(id(sprite))
                room -= sprite.sizeInBytes()
            stamps.append((sprite, stretch, (at - corner) * ratio))
        if stamps:
            painter.scale(1 / ratio, 1 / ratio)
            painter.setRenderHints(painter.renderHints(), False)
        for sprite, stretch, spot in reversed(stamps):
            _put(painter, sprite, stretch, spot)
        return complete

    def _layout(self, view: View, details: Details) -> Layout:
        if self._roll is None or self._roll.marks != details.marks or self._roll.grid != view.grid:
            self._roll, self._layouts, self._latest = Roll(view.grid, details, self._style), {}, {}
        layout = self._layouts.pop(view.scale, None) or Layout(self._roll, view.scale, self._style)
        self._layouts = dict(list(self._layouts.items())[1 - _SCALES_KEPT :]) | {view.scale: layout}
        return layout

    def _stand_in(self, piece: Piece, ratio: float) -> tuple[QImage | None, float]:
        """Its sprite at another size, if there is one, and how far to stretch that."""
        other = self._latest.get(_any_size(piece))
        stretch = _size(piece) / _size(other) if other else math.inf
        sprite = self._sprites.find((other, ratio)) if 1 / _MOST_STRETCH < stretch < _MOST_STRETCH else None
        return sprite, stretch if sprite is not None else 1


def _from_origin(view: View, part: QRectF) -> Box:
    """A part of the view, in pixels from the map's origin."""
    x, y = view.left * view.scale, view.top * view.scale
    return part.left() + x, part.top() + y, part.right() + x, part.bottom() + y


def _size(piece: Piece) -> float:
    return piece.size if isinstance(piece, Words) else piece.radius


def _any_size(piece: Piece) -> Piece:
    return piece._replace(size=0) if isinstance(piece, Words) else piece._replace(radius=0)


def _put(painter: QPainter, sprite: QImage, stretch: float, middle: complex) -> None:
    x, y = math.floor(middle.real + 0.5001), math.floor(middle.imag + 0.5001)
    if stretch == 1:
        painter.drawImage(x - sprite.width() // 2, y - sprite.height() // 2, sprite)
    else:
        half = QPointF(sprite.width(), sprite.height()) * stretch / 2
        painter.drawImage(QRectF(-half, half).translated(x, y), sprite)


def _draw(painter: QPainter, piece: Piece, at: complex) -> None:
    if isinstance(piece, Emblem):
        stamp(painter, piece, QPointF(at.real, at.imag), piece.draw)
    else:
        draw_at(painter, QPointF(at.real, at.imag), piece.draw)


def _area(piece: Piece) -> float:
    across, down = turned(*piece.extent, piece.angle if isinstance(piece, Words) else 0)
    return 4 * across * down
