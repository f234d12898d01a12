"""Drawing for a page or a vector file. A kind of painter that knows a better way registers its own."""

from collections.abc import Callable, Hashable
from functools import singledispatch
from itertools import product

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from hexjourney.render.map.style import HALO, faded

PIECE, OVERLAP = 304, 16  # pixels, in whole blocks of a JPEG


def draw_at(painter: QPainter, at: QPointF, draw: Callable[[QPainter], None]) -> None:
    painter.save()
    painter.translate(at)
    draw(painter)
    painter.restore()


@singledispatch
def stamp(painter: QPainter, key: Hashable, at: QPointF, draw: Callable[[QPainter], None]) -> None:
    """`draw_at`, for something that recurs. Those with the same key look the same."""
    draw_at(painter, at, draw)


@singledispatch
def lay_piece(painter: QPainter, place: QRectF, picture: QImage) -> None:
    painter.drawImage(place, picture)


def lay_on_paper(painter: QPainter, corner: QPointF, picture: QImage, fineness: float) -> None:
    """In pieces, as Qt holds up every thread while it encodes one. They overlap, to show no seam."""
    tops, lefts = (range(0, max(1, side - OVERLAP), PIECE) for side in (picture.height(), picture.width()))
    for y, x in product(tops, lefts):
        part = QRect(x, y, PIECE + OVERLAP, PIECE + OVERLAP) & picture.rect()
        place = QRectF(corner + QPointF(x, y) / fineness, part.size().toSizeF() / fineness)
        lay_piece(painter, place, picture.copy(part))


def halo_ink(painter: QPainter, opacity: float) -> QColor:
    """Solid in a PDF, where Qt writes a see-through line as a shape of many times the size."""
    return faded(HALO, 1 if painter.paintEngine().type() == QPaintEngine.Type.Pdf else opacity)
