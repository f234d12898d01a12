"""Zoom and layers in the View menu, the scale bar, the minimap and the hex in the status bar."""

import math
from functools import lru_cache, partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtWidgets import QMenu, QSizePolicy

from hexjourney.grid.hexes import Hex
from hexjourney.render.fonts import BOOK, font
from hexjourney.render.map.drawing import clear_image, smooth_painter
from hexjourney.render.map.painter import LAYERS, MapStyle
from hexjourney.render.map.scale_bar import paint_scale_bar
from hexjourney.render.map.style import HALO, INK, faded
from hexjourney.render.map.symbols import GRADE_COLOURS
from hexjourney.render.view import View
from hexjourney.ui.canvas.map_canvas import ZOOM_STEP
from hexjourney.ui.canvas.minimap import Minimap
from hexjourney.ui.canvas.status import describe
from hexjourney.ui.desk import Desk
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.widgets import label
from hexjourney.world.terrain import GRADE_NAMES

_FURNITURE_HEIGHT = 90
_FURNITURE_WIDTH, _BAR_ROOM, _KEY_ROOM = 320, 38, 112  # pixels, with the longest scale bar
_DESCRIBING_MS = 40
_LAYER_KEYS = {"grid": ("Ctrl+'",)}


class ViewMenu:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._canvas = desk, desk.canvas
        self.minimap = Minimap(desk.canvas)
        self.status = label(role="muted", wrap=False)
        self._pointed_at: Hex | None = None
        # The map is drawn first, and nobody can read a line that changes at every frame.
        self._describing = QTimer(desk, singleShot=True, interval=_DESCRIBING_MS)
        self._describing.timeout.connect(self._describe)
        self._add_zoom()
        layers = desk.commands.submenu("View/layers", "Layers")
        for name, title in LAYERS.items():
            self._add_switch(
                name, layers, title, f"Show or hide: {title.lower()}", *_LAYER_KEYS.get(name, ())
            )
        tip = "Colour each hex by how hard it is to cross"
        self._add_switch("grades", "View/layers", "Colour by Grade", tip, "Ctrl+G", default=False)
        self._add_switch("scale", "View/layers", "Scale Bar", "Show a bar of miles in the map's corner")
        self._add_switch("minimap", "View/layers", "Minimap", "Show the whole map in a corner when zoomed in")
        self._apply()

        self.status.setAccessibleName("Hex under the pointer")
        self.status.setIndent(6)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        desk.statusBar().addWidget(self.status, 1)
        desk.canvas.hovered.connect(self._point_at)
        desk.canvas.add_overlay(self._paint_furniture, _FURNITURE_HEIGHT)
        desk.canvas.fixtures.append(self._furniture)
        desk.session.map_changed.connect(lambda _: self._map_changed())
        desk.session.opened.connect(self.minimap.forget)

    def _add_zoom(self) -> None:
        add, canvas = self._desk.commands.add, self._canvas
        closer, further = (partial(canvas.zoom_step, ZOOM_STEP**notches) for notches in (1.5, -1.5))
        add("zoom.in", "View/zoom", "Zoom In", "Look closer", closer, "+", "=", "Ctrl++", "Ctrl+=")
        add("zoom.out", "View/zoom", "Zoom Out", "See more of the map", further, "-", "Ctrl+-")
        add(
            "zoom.whole",
            "View/zoom",
            "Whole Map",
            "Fit the map to the window",
            canvas.show_whole_map,
            "0",
            "Ctrl+0",
        )

    def _add_switch(
        self, name: str, place: str | QMenu, title: str, tip: str, *keys: str, default: bool = True
    ) -> None:
        desk, key = self._desk, f"show.{name}"

        def keep(shown: bool) -> None:
            desk.settings.set(key, shown)
            self._apply()

        action = desk.commands.add(
            key, place, title, tip, lambda: None, *keys, checked=desk.settings.get(key, default)
        )
        action.toggled.connect(keep)

    def _shows(self, name: str) -> bool:
        return self._desk.commands[f"show.{name}"].isChecked()

    def _apply(self) -> None:
        hidden = frozenset(name for name in LAYERS if not self._shows(name))
        self._canvas.set_map_style(MapStyle(hidden, grades=self._shows("grades")))
        self.minimap.forget()
        self.minimap.set_wanted(self._shows("minimap"))
        self._canvas.refresh()

    def _point_at(self, pointer: Pointer | None) -> None:
        if (at := pointer.hex if pointer else None) != self._pointed_at:
            self._pointed_at = at
            self._describe_soon()

    def _map_changed(self) -> None:
        self.minimap.forget_soon()
        self._describe_soon()

    def _describe_soon(self) -> None:
        if not self._describing.isActive():
            self._describing.start()

    def _describe(self) -> None:
        self.status.setText(
            "" if self._pointed_at is None else describe(self._desk.session.world, self._pointed_at)
        )

    def _furniture(self) -> QRect:
        height = _BAR_ROOM + _KEY_ROOM * self._shows("grades")
        return QRect(0, self._canvas.viewport().height() - height, _FURNITURE_WIDTH, height)

    def _paint_furniture(self, painter: QPainter, view: View) -> None:
        if not view.exposes(place := QRectF(self._furniture())):
            return
        ratio, miles = painter.device().devicePixelRatioF(), self._canvas.world.details.miles_per_hex
        corner = replace(view, left=0, top=0, width=place.width(), height=place.height(), exposed=None)
        picture = _furniture_picture(corner, ratio, miles * self._shows("scale"), self._shows("grades"))
        painter.drawImage(place.topLeft(), picture)


@lru_cache(maxsize=1)
def _furniture_picture(view: View, ratio: float, miles_per_hex: float, grades: bool) -> QImage:
    """Each step of a pan shows it again. With no miles, it has no scale bar."""
    picture = clear_image(math.ceil(view.width * ratio), math.ceil(view.height * ratio))
    picture.setDevicePixelRatio(ratio)
    with smooth_painter(picture) as painter:
        if miles_per_hex:
            paint_scale_bar(painter, view, miles_per_hex)
        if grades:
            _paint_grade_key(painter, view)
    return picture


def _paint_grade_key(painter: QPainter, view: View) -> None:
    plate = QRectF(13, round(view.height) - 148, 100, 106)
    painter.setPen(QPen(faded(INK, 0.3), 1))
    painter.setBrush(faded(HALO, 0.88))
    painter.drawRoundedRect(plate, 5, 5)
    painter.setFont(font(BOOK, 14, bold=True))
    painter.setPen(QColor(INK))
    for grade, name in GRADE_NAMES.items():
        corner = plate.topLeft() + QPointF(9.5, 19 * grade - 10.5)
        painter.setBrush(QColor(GRADE_COLOURS[grade]))
        painter.drawRect(QRectF(corner, corner + QPointF(13, 12)))
        painter.drawText(corner + QPointF(20, 11), name)
