"""A label of markup, as wide as the page."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QLabel

_USUAL_WIDTH = 356  # pixels, on a card in the side panel


class RichLabel(QLabel):
    """Layouts ask its height dozens of times after each change, and Qt would set the text afresh for each."""

    def __init__(self, name: str) -> None:
        self._heights: dict[int, int] = {}
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAccessibleName(name)

    def setText(self, markup: str) -> None:
        if markup != self.text():
            self._heights.clear()
            super().setText(markup)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._heights.clear()
        super().changeEvent(event)

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        """Layouts go by `heightForWidth`, so the text need not be set for this too."""
        return QSize(_USUAL_WIDTH, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())
