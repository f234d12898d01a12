"""The one map painter, for the screen, the players, images and paper."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexjourney.grid.layout import SPACING, Grid
from hexjourney.render.map.ground import Ground
from hexjourney.render.map.markings import paint_frame, sheet
from hexjourney.render.map.names import Names
from hexjourney.render.map.paper import OVERLAP, PIECE, lay_on_paper
from hexjourney.render.map.style import LAYERS, PAPER, MapStyle
from hexjourney.render.view import View
from hexjourney.work import Work, finish
from hexjourney.world.map import Details, World

__all__ = ["LAYERS", "MapPainter", "MapStyle"]

VECTOR_HEXES = 20_000  # with more in view, the ground goes on paper as a picture
_PICTURE_PIXELS = 16_000_000
_SHEET = 3 * PIECE  # pixels of such a picture that are painted at a time
_PIECE = 2048  # device pixels; Qt draws wide lines faster in several small pieces than in one large one
_STANDARD = MapStyle()


class MapPainter:
    """Paints the map as it is at each call, and nothing outside its edge but the ends of names.

    Keep one for all the tiles or strips of a picture. Each thread needs its own. Sizes of lettering and
    lines suit about 96 pixels an inch: for a finer device, scale the QPainter and not the view.
    """

    def __init__(self, world: World, style: MapStyle = _STANDARD) -> None:
        self.world, self.style = world, style
        self._names = Names(style)
        self._ground: tuple[Grid, Details, Ground] | None = None

    def paint(self, painter: QPainter, view: View) -> None:
        self.paint_ground(painter, view)
        self.paint_names(painter, view)

    def paint_ground(self, painter: QPainter, view: View) -> None:
        """Terrain, the picture, grid, ways and fog."""
        finish(self.painting_ground(painter, view))

    def painting_ground(self, painter: QPainter, view: View) -> Work[None]:
        """Drop it if the map changes meanwhile."""
        shown = sheet(view) & view.rect
        if shown.isEmpty():
            return
        hexes = shown.width() * shown.height() / (1.5 * SPACING * view.scale**2)
        # Fog laid over a picture in a PDF could be lifted off again.
        fogged = self.style.players and self.world.details.underlay and self.world.layers["fog"].any()
        if self.style.vector and (fogged or hexes > VECTOR_HEXES):
            with _clipped(painter, shown):
                self._paint_as_pictures(painter, view, shown)
        elif self.style.vector:
            with _clipped(painter, shown):
                painter.translate(shown.topLeft())
                yield from self.ground.painting(painter, _part(view, shown), 3, vector=True)
        else:
            yield from self._painting_pieces(painter, view)
        with _clipped(painter, view.rect):
            paint_frame(painter, view)

    def paint_names(self, painter: QPainter, view: View, seconds: float = math.inf) -> bool:
        """Places and their names, labels, regions' names and note marks.

        Given a time limit, it may leave the least important for a later call, and then returns False.
        """
        # A part of a screen is clipped already, and Qt takes long to clip it again.
        with _clipped(painter, view.rect if view.exposed is None else None):
            ratio = 0 if self.style.vector else _ratio(painter)
            return self._names.paint(painter, view, self.world.details, ratio, seconds)

    def names_under(self, view: View, part: QRectF) -> float:
        """The area that something drawn there would hide."""
        return self._names.area_within(view, self.world.details, part)

    def _paint_as_pictures(self, painter: QPainter, view: View, shown: QRectF) -> None:
        zoom = min(3.0, math.sqrt(_PICTURE_PIXELS / (shown.width() * shown.height())))
        whole = QRect(0, 0, math.ceil(shown.width() * zoom), math.ceil(shown.height() * zoom))
        for y, x in product(range(0, whole.height(), _SHEET), range(0, whole.width(), _SHEET)):
            pixels = QRect(x, y, _SHEET + OVERLAP, _SHEET + OVERLAP) & whole
            place = QRectF(shown.topLeft() + QPointF(x, y) / zoom, pixels.size().toSizeF() / zoom)
            picture = QImage(pixels.size(), QImage.Format.Format_RGB32)
            picture.fill(QColor(PAPER))
            with QPainter(picture) as other:
                other.scale(zoom, zoom)
                finish(self._painting_pieces(other, _part(view, place)))
            lay_on_paper(painter, place.topLeft(), picture, zoom)

    def _painting_pieces(self, painter: QPainter, view: View) -> Work[None]:
        ground, ratio, edge = self.ground, _ratio(painter), sheet(view)
        # Whole device pixels, so that no seam shows between pieces.
        left, top, right, bottom = (
            math.floor(side * ratio + 0.5001)
            for side in (edge.left(), edge.top(), edge.right(), edge.bottom())
        )
        left, right = max(left, 0), min(right, math.ceil(view.width * ratio))
        top, bottom = max(top, 0), min(bottom, math.ceil(view.height * ratio))
        for y in range(top, bottom, _PIECE):
            for x in range(left, right, _PIECE):
                pixels = QRect(x, y, min(_PIECE, right - x), min(_PIECE, bottom - y)).toRectF()
                piece = QRectF(pixels.topLeft() / ratio, pixels.size() / ratio)
                with _clipped(painter, piece):
                    painter.translate(piece.topLeft())
                    yield from ground.painting(painter, _part(view, piece), ratio)

    @property
    def ground(self) -> Ground:
        grid, details = self.world.grid, self.world.details
        if self._ground:
            old_grid, old, ground = self._ground
            if old_grid == grid and old.terrains is details.terrains and old.images is details.images:
                ground.world = self.world
                return ground
        self._ground = grid, details, Ground(self.world, self.style)
        return self._ground[2]


def _ratio(painter: QPainter) -> float:
    """Device pixels to one of the painter's own."""
    transform = painter.deviceTransform()
    return math.hypot(transform.m11(), transform.m12())


def _part(view: View, rect: QRectF) -> View:
    left, top = view.to_map(rect.topLeft())
    return replace(view, left=left, top=top, width=rect.width(), height=rect.height())


@contextmanager
def _clipped(painter: QPainter, rect: QRectF | None) -> Iterator[None]:
    painter.save()
    try:
        # A clip that is set while antialiasing takes Qt's slow path.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if rect is not None:
            painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        yield
    finally:
        painter.restore()
