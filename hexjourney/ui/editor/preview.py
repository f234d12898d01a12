"""A small picture of a whole map, for a dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QLabel

from hexjourney.grid.layout import Box
from hexjourney.render.map.drawing import clear_image
from hexjourney.render.map.painter import MapPainter, MapStyle
from hexjourney.render.view import View
from hexjourney.ui.canvas.map_view import Overlay
from hexjourney.ui.sketcher import Sketcher
from hexjourney.ui.worker import Worker
from hexjourney.world.map import World

_STYLE = MapStyle(hidden=frozenset({"numbers", "names", "labels", "regions", "notes"}))
Maker = Callable[[], World]


class MapPreview(QLabel):
    def __init__(self, width: int, height: int, worker: Worker) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedSize(width, height)
        self._sketcher = Sketcher(self, worker)
        self._sketcher.ready.connect(self._show)

    def show_map(self, make: Maker, box: Box | None = None, over: Overlay | None = None) -> None:
        """`make` and `over` are called on another thread."""
        self._sketcher.start(partial(_picture, make, box, over, self.size(), self.devicePixelRatio()))

    def show_text(self, text: str) -> None:
        self._sketcher.cancel()
        self.setText(text)

    def _show(self, picture: QImage) -> None:
        self.setPixmap(QPixmap.fromImage(picture))


def _picture(make: Maker, box: Box | None, over: Overlay | None, size: QSize, ratio: float) -> QImage:
    world = make()
    left, top, right, bottom = box or world.grid.bounds()
    margin = max(right - left, bottom - top) / 80
    framed = (left - margin, top - margin, right + margin, bottom + margin)
    view = View.fitting(world.grid, framed, size.width(), size.height())
    picture = clear_image(round(size.width() * ratio), round(size.height() * ratio))
    picture.setDevicePixelRatio(ratio)
    with QPainter(picture) as painter:
        MapPainter(world, _STYLE).paint(painter, view)
        if over:
            over(painter, view)
    return picture
