"""Where a picture lies on the map. Points are worked as complex numbers, so one product scales and turns."""

import cmath
import math

import numpy as np
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.grid.hexes import Floats
from hexjourney.grid.layout import SPACING, Box, Grid, Point
from hexjourney.world.features import Underlay

Size = tuple[int, int]  # of a picture, in pixels
Pair = tuple[Point, Point]

_CLOSEST_PIXELS = 4
_SLIVER = 0.15  # map units; a click that is a little off must not add a row of half hexes
_NARROWEST = 1.0  # map units across the picture


def to_map(underlay: Underlay, pixel: Point) -> Point:
    return _point(complex(*underlay.origin) + complex(*pixel) * _step(underlay))


def to_pixel(underlay: Underlay, point: Point) -> Point:
    return _point((complex(*point) - complex(*underlay.origin)) / _step(underlay))


def to_pixels(underlay: Underlay, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    pixels = (x + 1j * y - complex(*underlay.origin)) / _step(underlay)
    return np.real(pixels), np.imag(pixels)


def corners(underlay: Underlay, size: Size) -> list[Point]:
    width, height = size
    return [to_map(underlay, pixel) for pixel in ((0, 0), (width, 0), (width, height), (0, height))]


def bounds(underlay: Underlay, size: Size) -> Box:
    x, y = zip(*corners(underlay, size), strict=True)
    return min(x), min(y), max(x), max(y)


def fitted(underlay: Underlay, size: Size, box: Box) -> Underlay:
    """Upright, and as large as fits in the middle of the box."""
    left, top, right, bottom = box
    scale = min((right - left) / size[0], (bottom - top) / size[1])
    origin = (left + right - scale * size[0]) / 2, (top + bottom - scale * size[1]) / 2
    return replace(underlay, origin=origin, scale=scale, angle=0.0)


def moved(underlay: Underlay, across: float, down: float) -> Underlay:
    return replace(underlay, origin=(underlay.origin[0] + across, underlay.origin[1] + down))


def adjusted(underlay: Underlay, about: Point, factor: float = 1, degrees: float = 0) -> Underlay:
    """Enlarged and turned clockwise about a point on the map."""
    change, pivot = cmath.rect(factor, math.radians(degrees)), complex(*about)
    return _with(underlay, pivot + (complex(*underlay.origin) - pivot) * change, _step(underlay) * change)


def miles_between(underlay: Underlay, pixels: Pair, miles_per_hex: float) -> float:
    return math.dist(*pixels) * underlay.scale / SPACING * miles_per_hex


def measured(underlay: Underlay, pixels: Pair, miles: float, miles_per_hex: float) -> Underlay:
    """Scaled so that two of its pixels lie so many miles apart. The first stays where it is."""
    check_apart(pixels)
    factor = miles / miles_between(underlay, pixels, miles_per_hex)
    return adjusted(underlay, to_map(underlay, pixels[0]), factor)


def pinned(underlay: Underlay, pixels: Pair, points: Pair) -> Underlay:
    """Moved, scaled and turned so that two of its pixels lie on two points of the map."""
    check_apart(pixels)
    if points[0] == points[1]:
        raise UserError("The two points need two different hexes.")
    first, second, start, end = (complex(*each) for each in (*pixels, *points))
    step = (end - start) / (second - first)
    return _with(underlay, start - first * step, step)


def check_apart(pixels: Pair) -> None:
    if math.dist(*pixels) < _CLOSEST_PIXELS:
        raise UserError("Those two points are too close together. The further apart, the better the fit.")


def check_span(underlay: Underlay, size: Size) -> None:
    span = max(size) * underlay.scale
    if span < _NARROWEST:
        raise UserError("That would make the whole picture smaller than one hex.")
    if span > limits.MAP_SIDE * SPACING:
        raise UserError(f"That would make the picture more than {limits.MAP_SIDE:,} hexes across.")


def covering(like: Grid, box: Box) -> Grid:
    """The smallest grid that has every hex whose centre is well inside the box."""
    left, top, right, bottom = box[0] + _SLIVER, box[1] + _SLIVER, box[2] - _SLIVER, box[3] - _SLIVER
    across, down = (1.5, SPACING) if like.flat else (SPACING, 1.5)
    push = 0.5 if like.parity == "odd" else -0.5

    def span(low: float, high: float, pushed: float) -> tuple[int, int]:
        first = math.ceil(low - max(pushed, 0))
        return first, max(math.floor(high - min(pushed, 0)) - first + 1, 1)

    column, columns = span(left / across, right / across, 0 if like.flat else push)
    row, rows = span(top / down, bottom / down, push if like.flat else 0)
    limits.check_map_size(columns, rows)
    return replace(like, columns=columns, rows=rows, left=column, top=row)


def _step(underlay: Underlay) -> complex:
    """The move on the map for one pixel rightwards."""
    return cmath.rect(underlay.scale, math.radians(underlay.angle))


def _with(underlay: Underlay, origin: complex, step: complex) -> Underlay:
    angle = round(math.degrees(cmath.phase(step)), 9)
    return replace(underlay, origin=_point(origin), scale=abs(step), angle=angle)


def _point(number: complex) -> Point:
    return number.real, number.imag
