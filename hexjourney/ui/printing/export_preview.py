"""An export before it is made: the whole picture, and a part at its true size."""

from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexjourney.render.export.framing import Framing
from hexjourney.render.export.pictures import paint_rows
from hexjourney.render.export.subject import Subject
from hexjourney.render.map.drawing import smooth_painter
from hexjourney.ui.sketcher import Sketcher
from hexjourney.ui.theme import Colours, colours
from hexjourney.ui.worker import Worker

_GAP, _CAPTION = 18, 28
_WHOLE_SHARE = 0.62  # of the height
_HOW = "At full size. Click the map to see another part."


class ExportPreview(QWidget):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._shown: tuple[Subject, Framing] | None = None
        self._sheet: _Sheet | None = None
        self._picture = QImage()
        self._spot = QPointF(0.5, 0.5)  # of the part, as shares of the picture
        self._sketched = QPointF()  # the spot last asked for
        self._sketcher = Sketcher(self, worker)
        self._sketcher.ready.connect(self._keep)
        self.setAccessibleName("Preview")
        self.setMinimumSize(420, 320)

    def show_export(self, subject: Subject, framing: Framing) -> None:
        if self._shown and self._shown[0].look.players != subject.look.players:
            self._picture = QImage()  # the GM's version must not pass for the players', even briefly
        self._shown = subject, framing
        self._start_afresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._start_afresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._sheet and (place := self._sheet.place).contains(event.position().toPoint()):
            inside = event.position() - place.topLeft()
            self._spot = QPointF(inside.x() / place.width(), inside.y() / place.height())
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().sunken))
            painter.drawImage(0, 0, self._picture)
        if self._shown and not self._sketcher.busy and (self._sheet is None or self._spot != self._sketched):
            self._sheet = self._sheet or _Sheet(*self._shown, self.size(), self.devicePixelRatioF())
            self._sketched = self._spot
            self._sketcher.start(partial(self._sheet.picture, self._spot, colours(), self.font()))

    def _start_afresh(self) -> None:
        self._sheet = None
        self._sketcher.cancel()
        self.update()

    def _keep(self, picture: QImage) -> None:
        self._picture = picture
        self.update()


class _Sheet:
    """What the preview shows at one size."""

    def __init__(self, subject: Subject, framing: Framing, size: QSize, ratio: float) -> None:
        self._subject, self._framing, self._size, self._ratio = subject, framing, size, ratio
        room = QSize(size.width() - 2 * _GAP, round(size.height() * _WHOLE_SHARE))
        fitted = QSize(framing.width, framing.height).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self.place = QRect(QPoint((size.width() - fitted.width()) // 2, _GAP), fitted.expandedTo(QSize(1, 1)))
        self._shrink = self.place.width() / framing.width

    def picture(self, spot: QPointF, inks: Colours, lettering: QFont) -> QImage:
        framing, width, top = self._framing, self._size.width(), self.place.bottom() + _CAPTION + 6
        part = self._part(spot, QSize(width - 2 * _GAP, self._size.height() - _GAP - top))
        corner = framing.corner[0] + part.x() / framing.across, framing.corner[1] + part.y() / framing.down
        near = replace(framing, width=part.width(), height=part.height(), corner=corner)
        picture = QImage(self._size * self._ratio, QImage.Format.Format_RGB32)
        picture.setDevicePixelRatio(self._ratio)
        picture.fill(QColor(inks.sunken))
        with QPainter(picture) as painter:
            painter.drawImage(self.place, self._whole)
            painter.drawImage(QPoint((width - part.width()) // 2, top), _painted(self._subject, near, 1))
            painter.setPen(QPen(QColor(inks.accent), 2))
            frame = QRectF(part.topLeft().toPointF() * self._shrink, part.size().toSizeF() * self._shrink)
            painter.drawRect(frame.translated(self.place.topLeft()))
            painter.setPen(QColor(inks.muted))
            painter.setFont(lettering)
            painter.drawText(QRect(0, top - _CAPTION, width, _CAPTION), Qt.AlignmentFlag.AlignCenter, _HOW)
        return picture

    @cached_property
    def _whole(self) -> QImage:
        framing = replace(self._framing, width=self.place.width(), height=self.place.height())
        framing = replace(framing, across=framing.across * self._shrink, down=framing.down * self._shrink)
        return _painted(self._subject, framing, self._ratio)

    def _part(self, spot: QPointF, room: QSize) -> QRect:
        width, height = self._framing.width, self._framing.height
        size = room.boundedTo(QSize(width, height))
        x = min(max(0, spot.x() * width - size.width() / 2), width - size.width())
        y = min(max(0, spot.y() * height - size.height() / 2), height - size.height())
        return QRect(QPoint(round(x), round(y)), size)


def _painted(subject: Subject, framing: Framing, ratio: float) -> QImage:
    image = QImage(QSize(framing.width, framing.height) * ratio, QImage.Format.Format_RGB32)
    with smooth_painter(image) as painter:
        painter.scale(ratio, ratio)
        paint_rows(subject, framing, 0, framing.height, painter)
    return image
