"""The log as the GM has it: secrets marked in the margin, and a way back to any line."""

from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QToolTip

from hexjourney.ui.icons import icon
from hexjourney.ui.journey.log_text import MARGIN, NO_LINE
from hexjourney.ui.journey.log_view import LogView
from hexjourney.ui.widgets import icon_button

_MARK = 12  # pixels


class GmLog(LogView):
    step_back_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        keys = Qt.TextInteractionFlag
        self.setTextInteractionFlags(keys.TextBrowserInteraction | keys.TextSelectableByKeyboard)
        self._hovered = NO_LINE
        self._back = icon_button("step-back", "Step back to just before this line", self._step_back)
        self._back.setParent(self.viewport())
        self._back.setProperty("role", "floating")
        self._back.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._back.setCursor(Qt.CursorShape.ArrowCursor)
        self._back.hide()
        self.verticalScrollBar().valueChanged.connect(self._back.hide)
        self.textChanged.connect(self._back.hide)

    @property
    def chosen_line(self) -> int:
        """The line with the text cursor, or NO_LINE."""
        return self.textCursor().block().userState()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        mark = icon("eye-off", QPalette.ColorRole.PlaceholderText)
        with QPainter(self.viewport()) as painter:
            for line, place in self.blocks_in_view():
                if self.is_secret(line):
                    drop = 6 if self.log[line].kind in ("stage", "event", "narration", "note") else 1
                    mark.paint(painter, QRect(3, round(place.top()) + drop, _MARK, _MARK))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        y = event.position().y()
        for line, place in self.blocks_in_view():
            if place.top() <= y <= place.bottom():
                self._hovered = line
                self._back.move(
                    self.viewport().width() - self._back.sizeHint().width(), max(0, round(place.top()))
                )
                self._back.show()
                if event.position().x() < MARGIN and self.is_secret(line):
                    QToolTip.showText(event.globalPosition().toPoint(), "Players do not see this line", self)

    def leaveEvent(self, event: QEvent) -> None:
        self._back.hide()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        line = self.cursorForPosition(event.pos()).block().userState() if by_mouse else self.chosen_line
        menu = self.createStandardContextMenu()
        menu.addSeparator()
        back = menu.addAction("Step Back to Just Before This Line", partial(self.step_back_wanted.emit, line))
        back.setEnabled(line != NO_LINE)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def _step_back(self) -> None:
        self.step_back_wanted.emit(self._hovered)
