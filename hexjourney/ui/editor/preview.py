"""A small picture of a whole map, for a dialog."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QLabel

from hexjourney.grid.layout import Box
from hexjourney.render.map.painter import MapPainter, MapStyle
from hexjourney.render.view import View
from hexjourney.world.map import World

_STYLE = MapStyle(hidden=frozenset({"numbers", "names", "labels", "regions", "notes"}))


class MapPreview(QLabel):
    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedSize(width, height)

    def show_map(
        self, world: World, box: Box | None = None, over: Callable[[QPainter, View], None] | None = None
    ) -> None:
        left, top, right, bottom = box or world.grid.bounds()
        margin = max(right - left, bottom - top) / 80
        framed = (left - margin, top - margin, right + margin, bottom + margin)
        view = View.fitting(world.grid, framed, self.width(), self.height())
        picture = QPixmap(self.size() * self.devicePixelRatio())
        picture.setDevicePixelRatio(self.devicePixelRatio())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            MapPainter(world, _STYLE).paint(painter, view)
            if over:
                over(painter, view)
        self.setPixmap(picture)
