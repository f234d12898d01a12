"""Pages as they will print, one under another. Only those in sight are painted."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from hexjourney.render.export.pages import Pages
from hexjourney.ui.sketcher import Sketcher
from hexjourney.ui.theme import colours
from hexjourney.ui.worker import Worker

_GAP = 18
_LARGEST_ZOOM = 1.25
_SPARE = 3  # pictures of pages that are kept out of sight


class Preview(QAbstractScrollArea):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._sketcher, self._sketched = Sketcher(self, worker), 0  # and the page that it is on
        self._sketcher.ready.connect(self._keep)
        self.pages: Pages | None = None
        self._pictures: dict[int, QImage] = {}
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumSize(420, 320)
        self.verticalScrollBar().setSingleStep(40)

    def show_pages(self, pages: Pages | None) -> None:
        self.pages = pages
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours().sunken))
            if self.pages is None:
                return
            size, scrolled = self._page_size(self.pages), self.verticalScrollBar().value()
            pitch = size.height() + _GAP
            last = min(len(self.pages.painters) - 1, int((scrolled + self.viewport().height()) // pitch))
            for index in range(int(scrolled // pitch), last + 1):
                corner = QPointF(
                    (self.viewport().width() - size.width()) // 2, _GAP + index * pitch - scrolled
                )
                for spread in (1, 2, 3):
                    shade = QRectF(corner, size).adjusted(-spread, 1 - spread, spread, spread + 1)
                    painter.fillRect(shade, QColor(0, 0, 0, 14))
                if index in self._pictures:
                    painter.drawImage(corner, self._pictures[index])
                    continue
                painter.fillRect(QRectF(corner, size), QColor("white"))
                if not self._sketcher.busy:
                    self._sketched = index
                    self._sketcher.start(partial(_picture, self.pages, index, size, self.devicePixelRatioF()))

    def _page_size(self, pages: Pages) -> QSizeF:
        # The same with a scroll bar as without, or its coming could make it needless.
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _GAP
        return (pages.size * min(_LARGEST_ZOOM, room / pages.size.width())).toSize().toSizeF()

    def _fit(self) -> None:
        self._pictures.clear()
        self._sketcher.cancel()
        pages, shown = self.pages, self.viewport().height()
        whole = len(pages.painters) * (self._page_size(pages).height() + _GAP) + _GAP if pages else 0
        self.verticalScrollBar().setRange(0, max(0, round(whole) - shown))
        self.verticalScrollBar().setPageStep(shown)
        self.viewport().update()

    def _keep(self, picture: QImage) -> None:
        in_sight = int(self.viewport().height() / picture.deviceIndependentSize().height()) + 2
        self._pictures = dict([*self._pictures.items(), (self._sketched, picture)][-in_sight - _SPARE :])
        self.viewport().update()


def _picture(pages: Pages, index: int, size: QSizeF, ratio: float) -> QImage:
    picture = QImage((size * ratio).toSize(), QImage.Format.Format_RGB32)
    picture.fill(QColor("white"))
    with QPainter(picture) as painter:
        pages.paint(painter, index, picture.width() / pages.size.width())
    picture.setDevicePixelRatio(ratio)
    return picture
