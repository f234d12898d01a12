"""Which part of the map is shown, and how large."""

from collections.abc import Hashable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF
from PySide6.QtGui import QPolygonF, QRegion

from hexjourney.grid.hexes import Floats, Hex
from hexjourney.grid.layout import Box, Grid, Point

# The pixels that each piece of a drawing may touch. A piece keeps its key only while it is just the same.
Extent = dict[Hashable, QRectF]
_MOST_PARTS = 8


def parts_of(region: QRegion) -> list[QRect]:
    return list(region)  # type: ignore[call-overload, no-any-return]  # the stub lacks a region's iterator


def few_parts(region: QRegion) -> list[QRect]:
    """They cover it, and perhaps more."""
    return parts_of(region) if region.rectCount() <= _MOST_PARTS else [region.boundingRect()]


class View(Struct, frozen=True):
    """Maps map units to a painter's logical pixels."""

    grid: Grid
    scale: float  # pixels a map unit, which is a hex's radius
    left: float  # the map position at pixel (0, 0)
    top: float
    width: float  # in pixels
    height: float
    # On a screen, the only part that is being painted afresh. Anything else may be skipped.
    exposed: QRegion | None = None
    fleeting: bool = False  # the ground is only a stand-in, and a better frame is coming

    @classmethod
    def fitting(cls, grid: Grid, box: Box, width: float, height: float) -> View:
        """The largest view of the whole box, centred."""
        left, top, right, bottom = box
        scale = min(width / (right - left), height / (bottom - top))
        return cls(
            grid,
            scale,
            (left + right - width / scale) / 2,
            (top + bottom - height / scale) / 2,
            width,
            height,
        )

    @property
    def box(self) -> Box:
        return self.left, self.top, self.left + self.width / self.scale, self.top + self.height / self.scale

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def exposes(self, part: QRectF) -> bool:
        if self.exposed is None:
            return part.intersects(self.rect)
        return self.exposed.intersects(part.toAlignedRect())

    def exposed_parts(self) -> list[QRectF]:
        """A few that cover what is exposed."""
        return [self.rect] if self.exposed is None else list(map(QRectF, few_parts(self.exposed)))

    def exposes_near(self, points: Floats, pixels: float) -> NDArray[np.bool_]:
        """For each row of x and y in map units, whether anything within so many pixels may be exposed."""
        parts = [self.box_of(part + QMarginsF(*[pixels] * 4)) for part in self.exposed_parts()]
        (x, y), (left, top, right, bottom) = points.T, np.reshape(parts, (-1, 4)).T[:, :, None]
        return np.asarray(((x > left) & (x < right) & (y > top) & (y < bottom)).any(axis=0))

    def box_of(self, part: QRectF) -> Box:
        """Some pixels, in map units."""
        return *self.to_map(part.topLeft()), *self.to_map(part.bottomRight())

    def to_pixel(self, point: Point) -> QPointF:
        return QPointF((point[0] - self.left) * self.scale, (point[1] - self.top) * self.scale)

    def to_map(self, pixel: QPointF) -> Point:
        return self.left + pixel.x() / self.scale, self.top + pixel.y() / self.scale

    def centre(self, at: Hex) -> QPointF:
        return self.to_pixel(self.grid.centre(at))

    def hexagon(self, at: Hex) -> QPolygonF:
        centre = self.centre(at)
        return QPolygonF([centre + QPointF(x, y) * self.scale for x, y in self.grid.corners()])
