"""A scrolling area that is only as high as what it holds."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from hexjourney.ui.widgets import clear, column, frame


class Fitted(QScrollArea):
    """It scrolls only when the page has no more room to give."""

    def __init__(self, least: int) -> None:
        super().__init__()
        self._least = least
        self.setWidgetResizable(True)
        self.setProperty("role", "fitted")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._layout = column()
        self.holder = frame(self._layout)
        self.setWidget(self.holder)
        self.holder.setAutoFillBackground(False)

    def hold(self, content: QWidget) -> None:
        clear(self._layout)
        self._layout.addWidget(content)
        content.show()
        self.verticalScrollBar().setValue(0)
        self._refit()

    def sizeHint(self) -> QSize:
        wrapped = self.holder.heightForWidth(self.width())
        return QSize(0, wrapped if wrapped >= 0 else self.holder.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self._least, self.sizeHint().height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._refit()
        return super().eventFilter(watched, event)

    def _refit(self) -> None:
        self.updateGeometry()
        # Left to Qt, a bar that showed for a moment would narrow the text, and so stay needed.
        policy, cramped = Qt.ScrollBarPolicy, self.height() < self.sizeHint().height()
        self.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded if cramped else policy.ScrollBarAlwaysOff)
