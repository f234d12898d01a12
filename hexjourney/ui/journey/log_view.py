"""A journey's log. Only its latest lines are laid out until more are asked for, so any length is quick."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QResizeEvent, QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from hexjourney.campaign.players import is_public
from hexjourney.rules.log import Entry
from hexjourney.ui.journey.log_text import LogWriter
from hexjourney.ui.theme import colours
from hexjourney.ui.tray.tray import shared_lines

PAGE = 80  # lines
# More new lines or headings than these were played automatically, and only their end is of interest.
_ONE_MOVE, _HEADINGS_A_MOVE = 25, 2
_READ_ALOUD = ("stage", "event", "narration")


class LogView(QTextBrowser):
    log: Sequence[Entry] = ()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Log")
        self.setProperty("role", "log")
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setUndoRedoEnabled(False)
        self._revealed = False
        self._where: Callable[[Entry], str] = lambda entry: ""
        self._zoom, self._colours = 1.0, colours()
        self._first = 0
        self._kept_in_view: int | None = None  # a line; None for the end
        self._following = True  # until the reader scrolls
        self.anchorClicked.connect(self._show_earlier)
        self.verticalScrollBar().actionTriggered.connect(self._stop_following)
        self.verticalScrollBar().rangeChanged.connect(self._scroll)

    def set_zoom(self, zoom: float) -> None:
        if zoom != self._zoom:
            self._zoom = zoom
            self._write_all()

    def show_log(
        self,
        log: Sequence[Entry],
        where: Callable[[Entry], str],
        *,
        revealed: bool = False,
        ended: bool = False,
    ) -> None:
        """`where` gives the hex and day that go under an event's heading. `ended` turns to the last one."""
        shared, before = shared_lines(self.log, log), len(self.log)
        if shared == before == len(log) and revealed == self._revealed:
            return
        only_added = shared == before and revealed == self._revealed
        self.log, self._where, self._revealed = log, where, revealed
        reopened = not shared and any(entry.dice or entry.cards for entry in log)
        fresh: Sequence[int] = (
            range(shared, len(log)) if len(log) - shared <= _ONE_MOVE and not reopened else ()
        )
        headings = [index for index in fresh if log[index].kind in ("stage", "event")]
        if headings and (ended or len(headings) > _HEADINGS_A_MOVE):
            fresh = headings[-1:]
        self._kept_in_view = next((index for index in fresh if log[index].kind in _READ_ALOUD), None)
        self._following = True
        if only_added and len(log) - self._first <= 3 * PAGE:
            self._write(shared)
        else:
            self._first = max(0, len(log) - PAGE)
            self._write_all()

    def is_secret(self, line: int) -> bool:
        entry = self.log[line]
        return not is_public(entry.audience, self._revealed) and entry.hint != entry.text

    def blocks_in_view(self) -> Iterator[tuple[int, QRectF]]:
        """Each line's index in the log, and where it is in the viewport."""
        block = self.cursorForPosition(QPoint(0, 0)).block()
        while block.isValid():
            place = self._place(block).translated(0, -self.verticalScrollBar().value())
            if place.top() > self.viewport().height():
                return
            if block.userState() >= 0:
                yield block.userState(), place
            block = block.next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.log and colours() != self._colours:
            self._write_all()

    def _write_all(self) -> None:
        self._colours = colours()
        self.document().clear()
        self._write(self._first)

    def _write(self, start: int) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        writer = LogWriter(cursor, self._zoom, self._where)
        if start == self._first > 0:
            writer.write_link("Show earlier lines")
        for index in range(start, len(self.log)):
            writer.write(index, self.log[index], secret=self.is_secret(index))
        cursor.endEditBlock()
        self._scroll()

    def _show_earlier(self) -> None:
        self._kept_in_view, self._following = max(0, self._first - 3), True
        self._first = max(0, self._first - 3 * PAGE)
        self._write_all()

    def _stop_following(self) -> None:
        self._following = False

    def _scroll(self) -> None:
        if not self._following:
            return
        block = self.document().lastBlock()
        while self._kept_in_view is not None and block.isValid() and block.userState() != self._kept_in_view:
            block = block.previous()
        bar = self.verticalScrollBar()
        at_end = self._kept_in_view is None or not block.isValid()
        bar.setValue(bar.maximum() if at_end else round(self._place(block).top()) - 2)

    def _place(self, block: QTextBlock) -> QRectF:
        return self.document().documentLayout().blockBoundingRect(block)
