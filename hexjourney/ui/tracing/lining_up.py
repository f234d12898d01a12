"""What the pointer and keys do while the picture is being lined up."""

from msgspec import Struct
from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from hexjourney.grid.layout import Point
from hexjourney.render.view import View
from hexjourney.ui.desk import Desk
from hexjourney.ui.tools.highlight import BLUE, stroke, stroke_ring
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.tracing.picture import Picture
from hexjourney.ui.tracing.stamps import badge, stamp
from hexjourney.world.features import Underlay
from hexjourney.world.tracing import placing
lazy from hexjourney.ui.tracing.dialogs import DistanceDialog, PinDialog

_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_DOTS_FROM = 11  # pixels of hex radius
_CROSS = 9  # pixels


class _Drag(Struct, frozen=True, eq=False):
    start: Point
    underlay: Underlay


class LiningUp(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, picture: Picture) -> None:
        super().__init__(desk)
        self._desk, self._picture = desk, picture
        self.way = "distance"  # or "pins" or "drag"
        self.points: list[Point] = []  # on the picture, in its pixels
        self._drag: _Drag | None = None
        self.changed.connect(desk.canvas.refresh)

    def choose(self, way: str) -> None:
        self.way = way
        self.drop()

    def drop(self) -> bool:
        had, self.points, self._drag = bool(self.points or self._drag), [], None
        self.changed.emit()
        return had

    def press(self, pointer: Pointer) -> bool:
        self._drag = _Drag(pointer.point, self._picture.underlay) if self.way == "drag" else None
        return self._drag is not None

    def drag(self, pointer: Pointer) -> None:
        if drag := self._drag:
            across, down = pointer.point[0] - drag.start[0], pointer.point[1] - drag.start[1]
            self._picture.place("Move Picture", placing.moved(drag.underlay, across, down), drag)

    def click(self, pointer: Pointer) -> None:
        self.points.append(placing.to_pixel(self._picture.underlay, pointer.point))
        self.changed.emit()
        if len(self.points) == 2:
            try:
                self._ask((self.points[0], self.points[1]))
            finally:
                self.drop()

    def key(self, event: QKeyEvent) -> bool:
        if self.way != "drag" or event.key() not in _ARROWS:
            return False
        pixels = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        across, down = (step * pixels / self._desk.canvas.view.scale for step in _ARROWS[event.key()])
        self._picture.place("Nudge Picture", placing.moved(self._picture.underlay, across, down), "nudge")
        return True

    def adjust(self, factor: float, degrees: float) -> None:
        """About the middle of the view, which is what the GM is looking at."""
        view = self._desk.canvas.view
        underlay = placing.adjusted(self._picture.underlay, view.to_map(view.rect.center()), factor, degrees)
        text = "Turn Picture" if degrees else "Resize Picture"
        self._picture.place(text, underlay, text)

    def paint(self, painter: QPainter, view: View, pointer: Pointer | None) -> None:
        underlay, size, ratio = (
            self._picture.underlay,
            self._picture.size,
            painter.device().devicePixelRatioF(),
        )
        if view.scale >= _DOTS_FROM:
            stamp(painter, view, view.grid.cells_touching(view.box).ravel(), badge("", BLUE, 5, ratio))
        if size:
            stroke_ring(painter, [view.to_pixel(corner) for corner in placing.corners(underlay, size)])
        spots = [view.to_pixel(placing.to_map(underlay, pixel)) for pixel in self.points]
        ends = [*spots, pointer.pixel] if pointer else spots
        if len(ends) > 1:
            stroke(painter, [QLineF(ends[0], ends[1])])
        for number, spot in enumerate(spots, 1):
            stroke(
                painter, [QLineF(spot - arm, spot + arm) for arm in (QPointF(_CROSS, 0), QPointF(0, _CROSS))]
            )
            painter.drawImage(
                QRectF(spot + QPointF(5, -25), QSizeF(20, 20)), badge(str(number), BLUE, 20, ratio)
            )

    def _ask(self, pixels: placing.Pair) -> None:
        placing.check_apart(pixels)
        picture = self._picture
        kind, text = (PinDialog, "Pin Picture") if self.way == "pins" else (DistanceDialog, "Scale Picture")
        dialog = kind(self._desk, self._desk.session.world, picture.underlay, picture.needed_size(), pixels)
        if answer := dialog.ask():
            picture.line_up(text, *answer)
