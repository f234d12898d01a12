"""Idle moments go to the tiles and names that the next move is likely to show."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter, QRegion

from hexjourney.render.view import View
from hexjourney.ui.canvas.tiles import UNHURRIED, Tiles
from hexjourney.ui.jobs import SLICE_SECONDS

_PANS_AHEAD, _FURTHEST_AHEAD = 12, 250  # how far to read ahead of a pan, and the most in pixels


class Foresight:
    """Each of its tasks takes a slice of time, and says whether it is done."""

    def __init__(self) -> None:
        self._ahead = QPointF()  # where the last pan was heading
        self._named = False  # whether the names there are ready

    def note_pan(self, pixels: QPointF) -> None:
        self._ahead = pixels * _FURTHEST_AHEAD / max(pixels.manhattanLength(), _FURTHEST_AHEAD / _PANS_AHEAD)
        self._named = False

    def read_ahead(self, tiles: Tiles, view: View) -> bool:
        """Where the last pan was heading, and then all round."""
        if self._ahead.toPoint().isNull():
            return tiles.work_on(view, SLICE_SECONDS, margin=0.5)
        left, top = view.to_map(self._ahead)
        there, whole = replace(view, left=left, top=top), QRegion(view.rect.toRect())
        if not self._named:
            unseen = whole - whole.translated(-self._ahead.toPoint())
            self._named = _prepare_names(tiles, replace(there, exposed=unseen))
        elif tiles.work_on(there, SLICE_SECONDS):
            self._ahead = QPointF()
        return False

    def prepare_whole_map(self, tiles: Tiles, whole: View) -> bool:
        """It is the view that a GM comes back to most, and a stand-in for any other."""
        tiles.kept_scale = whole.scale
        if done := tiles.work_on(whole, SLICE_SECONDS, block=UNHURRIED) and _prepare_names(tiles, whole):
            tiles.backdrop()
        return done


def _prepare_names(tiles: Tiles, view: View) -> bool:
    nowhere = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(nowhere) as painter:
        painter.scale(tiles.ratio, tiles.ratio)
        return tiles.painter.paint_names(painter, view, SLICE_SECONDS)
