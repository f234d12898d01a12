"""Pages as they will print, one under another. Only those in sight are painted."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from hexjourney.render.export.pages import Pages
from hexjourney.ui.theme import colours

_GAP = 18
_LARGEST_ZOOM = 1.25
_KEPT = 6  # pictures of pages


class Preview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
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
                painter.drawImage(corner, self._picture(self.pages, index))

    def _page_size(self, pages: Pages) -> QSizeF:
        # The same with a scroll bar as without, or its coming could make it needless.
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _GAP
        return (pages.size * min(_LARGEST_ZOOM, room / pages.size.width())).toSize().toSizeF()

    def _fit(self) -> None:
        self._pictures.clear()
        pages, shown = self.pages, self.viewport().height()
        whole = len(pages.painters) * (self._page_size(pages).height() + _GAP) + _GAP if pages else 0
        self.verticalScrollBar().setRange(0, max(0, round(whole) - shown))
        self.verticalScrollBar().setPageStep(shown)
        self.viewport().update()

    def _picture(self, pages: Pages, index: int) -> QImage:
        if index not in self._pictures:
            ratio = self.devicePixelRatioF()
            picture = QImage((self._page_size(pages) * ratio).toSize(), QImage.Format.Format_RGB32)
            picture.fill(QColor("white"))
            with QPainter(picture) as painter:
                pages.paint(painter, index, picture.width() / pages.size.width())
            picture.setDevicePixelRatio(ratio)
            self._pictures = dict([*self._pictures.items(), (index, picture)][-_KEPT:])
        return self._pictures[index]
