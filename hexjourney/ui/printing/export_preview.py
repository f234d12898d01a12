"""An export before it is made: the whole picture, and a part at its true size."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexjourney.render.export.framing import Framing
from hexjourney.render.export.pictures import paint_rows
from hexjourney.render.export.subject import Subject
from hexjourney.render.map.drawing import smooth_painter
from hexjourney.ui.theme import colours

_GAP, _CAPTION = 18, 28
_WHOLE_SHARE = 0.62  # of the height


class ExportPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Subject, Framing] | None = None
        self._whole: QImage | None = None
        self._spot = QPointF(0.5, 0.5)  # of the part, as shares of the picture
        self.setAccessibleName("Preview")
        self.setMinimumSize(420, 320)

    def show_export(self, subject: Subject, framing: Framing) -> None:
        self._shown, self._whole = (subject, framing), None
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._whole = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._shown and (place := self._whole_place(self._shown[1])).contains(event.position().toPoint()):
            inside = event.position() - place.topLeft()
            self._spot = QPointF(inside.x() / place.width(), inside.y() / place.height())
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().sunken))
            if self._shown is None:
                return
            subject, framing = self._shown
            place, ratio = self._whole_place(framing), self.devicePixelRatioF()
            shrink = place.width() / framing.width
            if self._whole is None:
                small = replace(framing, width=place.width(), height=place.height())
                small = replace(small, across=framing.across * shrink, down=framing.down * shrink)
                self._whole = _painted(subject, small, ratio)
            painter.drawImage(place, self._whole)

            top = place.bottom() + _CAPTION + 6
            part = self._part(framing, QSize(self.width() - 2 * _GAP, self.height() - _GAP - top))
            corner = (
                framing.corner[0] + part.x() / framing.across,
                framing.corner[1] + part.y() / framing.down,
            )
            near = replace(framing, width=part.width(), height=part.height(), corner=corner)
            painter.drawImage(QPoint((self.width() - part.width()) // 2, top), _painted(subject, near, 1))
            painter.setPen(QPen(QColor(colours().accent), 2))
            painter.drawRect(
                QRectF(part.topLeft().toPointF() * shrink + place.topLeft(), part.size().toSizeF() * shrink)
            )
            painter.setPen(QColor(colours().muted))
            caption = QRect(0, top - _CAPTION, self.width(), _CAPTION)
            painter.drawText(
                caption, Qt.AlignmentFlag.AlignCenter, "At full size. Click the map to see another part."
            )

    def _whole_place(self, framing: Framing) -> QRect:
        room = QSize(self.width() - 2 * _GAP, round(self.height() * _WHOLE_SHARE))
        size = QSize(framing.width, framing.height).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        return QRect(QPoint((self.width() - size.width()) // 2, _GAP), size.expandedTo(QSize(1, 1)))

    def _part(self, framing: Framing, room: QSize) -> QRect:
        size = room.boundedTo(QSize(framing.width, framing.height))
        x = min(max(0, self._spot.x() * framing.width - size.width() / 2), framing.width - size.width())
        y = min(max(0, self._spot.y() * framing.height - size.height() / 2), framing.height - size.height())
        return QRect(QPoint(round(x), round(y)), size)


def _painted(subject: Subject, framing: Framing, ratio: float) -> QImage:
    image = QImage(QSize(framing.width, framing.height) * ratio, QImage.Format.Format_RGB32)
    with smooth_painter(image) as painter:
        painter.scale(ratio, ratio)
        paint_rows(subject, framing, 0, framing.height, painter)
    return image
