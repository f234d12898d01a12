"""Tracks that stay as they are while a tool moves over them, kept as small pictures of where they run."""

import math
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from hexjourney.render.map.drawing import clear_image, smooth_painter
from hexjourney.render.map.sprites import trimmed
from hexjourney.render.track import Track, paint_way, way_extent
from hexjourney.render.view import View
from hexjourney.ui.jobs import Job
from hexjourney.work import Work

_SIDE = 128  # device pixels
_MOST_SQUARES = 200  # past this, the pictures would not be worth their memory
_STILL_MS = 60


class StillTracks:
    def __init__(self, parent: QObject) -> None:
        self._job = Job(parent)
        self._subject: tuple[View, float, list[Track]] | None = None
        self._pieces: list[tuple[QRectF, QImage]] | None = None

    def paint(self, painter: QPainter, view: View, tracks: list[Track]) -> None:
        subject = replace(view, exposed=None, fleeting=False), painter.device().devicePixelRatioF(), tracks
        if subject != self._subject:
            self._subject, self._pieces = subject, None
            self._job.start_after(_STILL_MS, self._picturing(*subject))
        if self._pieces is None:
            for track in tracks:
                paint_way(painter, view, track)
            return
        for place, picture in self._pieces:
            if view.exposes(place):
                painter.drawImage(place.topLeft(), picture)

    def _picturing(self, view: View, ratio: float, tracks: list[Track]) -> Work[None]:
        side, squares, pieces = _SIDE / ratio, set[tuple[int, int]](), []
        for track in tracks:
            for box in filter(None, (box & view.rect for box in way_extent(view, track).values())):
                across = range(int(box.left() // side), math.ceil(box.right() / side))
                squares.update(product(across, range(int(box.top() // side), math.ceil(box.bottom() / side))))
            yield
        if len(squares) > _MOST_SQUARES:
            return
        for column, row in squares:
            square = QRectF(column * side, row * side, side, side)
            picture = trimmed(_picture(view, square, ratio, tracks))
            picture.setDevicePixelRatio(ratio)
            corner = square.center() + picture.offset().toPointF() / ratio
            pieces.append((QRectF(corner, picture.deviceIndependentSize()), picture))
            yield
        self._pieces = pieces


def _picture(view: View, square: QRectF, ratio: float, tracks: list[Track]) -> QImage:
    picture = clear_image(_SIDE, _SIDE)
    picture.setDevicePixelRatio(ratio)
    with smooth_painter(picture) as painter:
        painter.translate(-square.topLeft())
        part = replace(view, exposed=QRegion(square.toAlignedRect()))
        for track in tracks:
            paint_way(painter, part, track)
    return picture
