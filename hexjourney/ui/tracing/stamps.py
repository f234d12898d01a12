"""Small pictures laid on many hexes at once."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hexjourney.grid.layout import Cells
from hexjourney.render.fonts import INTERFACE, font
from hexjourney.render.map.drawing import clear_image, smooth_painter
from hexjourney.render.map.style import HALO
from hexjourney.render.view import View

MOST_STAMPED = 5_000  # in one frame; more would lie on top of each other
_SMALLEST_LETTERED, _OVERHANG = 11, 12  # pixels


def in_view(view: View, cells: Cells) -> Cells:
    """Or near enough for a mark to reach it. The cells must be in order."""
    near = view.box_of(view.rect + QMarginsF(*[_OVERHANG + view.scale] * 4))
    (rows, columns), width = view.grid.window(near), view.grid.columns
    cells = cells[slice(*np.searchsorted(cells, [rows.start * width, rows.stop * width]))]
    if columns.start == 0 and columns.stop >= width:
        return cells
    column = cells % width
    return cells.compress((column >= columns.start) & (column < columns.stop))


def thinned(cells: Cells) -> Cells:
    return cells[:: len(cells) // MOST_STAMPED + 1]


def stamp(painter: QPainter, view: View, cells: Cells, image: QImage, raised: int = 0) -> None:
    """Centre the image, which is in device pixels, so many pixels above each of the cells."""
    ratio, middles = painter.device().devicePixelRatioF(), np.stack(view.grid.centres(cells), axis=1)
    middles[:, 1] -= raised / view.scale
    middles = middles[view.exposes_near(middles, image.width() / ratio / 2 + 1)]
    corners = (middles - (view.left, view.top)) * view.scale * ratio - image.width() / 2
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    for left, top in np.floor(corners + 0.5001).astype(int).tolist():
        painter.drawImage(left, top, image)
    painter.restore()


@lru_cache(maxsize=8)
def badge(text: str, colour: str, pixels: int, ratio: float) -> QImage:
    """A disc with a pale rim, which shows on any picture."""
    side = round(pixels * ratio)
    image, rim = clear_image(side, side), max(side / 12, 0.8)
    with smooth_painter(image) as painter:
        painter.setPen(QPen(QColor(HALO), rim))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(QPointF(side / 2, side / 2), (side - rim) / 2, (side - rim) / 2)
        if pixels >= _SMALLEST_LETTERED:
            painter.setFont(font(INTERFACE, side * 0.68, bold=True))
            painter.drawText(QRectF(image.rect()), Qt.AlignmentFlag.AlignCenter, text)
    return image
