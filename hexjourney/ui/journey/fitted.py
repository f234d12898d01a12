"""A scrolling area that is only as high as what it holds."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget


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

    def hold(self, content: QWidget) -> None:
        # A button in the old content may be the very one whose click led here.
        if old := self.takeWidget():
            old.setParent(self)
            old.deleteLater()
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self._refit()

    def sizeHint(self) -> QSize:
        content = self.widget()
        if content is None:
            return QSize(0, 0)
        wrapped = content.heightForWidth(self.width())
        return QSize(0, wrapped if wrapped >= 0 else content.sizeHint().height())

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
