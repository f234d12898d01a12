"""How each kind of line is set in the log. The words go in as plain text, never as markup."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor

from hexjourney.render.fonts import BOOK, CAPITALS, INTERFACE, font
from hexjourney.rules.log import Entry
from hexjourney.ui.theme import colours

NO_LINE = -1  # a block's state is its line's index in the log, or this
MARGIN = 16  # pixels, where secrets are marked
_SAME_PARAGRAPH = "\u2028"


class _Style(Struct, frozen=True):
    family: str
    pixels: float
    ink: str  # a field of the theme's colours
    above: int = 3
    bold: bool = False
    italic: bool = False
    lead: str = ""


_STYLES = {
    "stage": _Style(CAPITALS, 18, "accent", above=14),
    "event": _Style(BOOK, 18, "text", above=12, bold=True),
    "narration": _Style(BOOK, 16, "text", above=4),
    "roll": _Style(INTERFACE, 11.5, "muted", above=4),
    "effect": _Style(INTERFACE, 12.5, "text", above=4, bold=True),
    "reminder": _Style(INTERFACE, 12.5, "text", above=4, lead="Reminder  "),
    "note": _Style(BOOK, 16, "text", above=4, italic=True, lead="Note  "),
}
_HINT = _Style(BOOK, 16, "text", above=4, italic=True, lead="Read aloud  ")
_SMALL_PRINT = _Style(INTERFACE, 11, "muted", above=0)
_SIGNS = {True: "▲ ", False: "▼ ", None: ""}  # so that colour is not the only sign


class LogWriter:
    def __init__(self, cursor: QTextCursor, zoom: float, where: Callable[[Entry], str]) -> None:
        self._cursor, self._zoom, self._where = cursor, zoom, where
        self._colours = colours()
        self._fonts: dict[_Style, QFont] = {}

    def write(self, index: int, entry: Entry, *, secret: bool) -> None:
        style, ink = _STYLES[entry.kind], ""
        if entry.kind in ("effect", "roll") and entry.good is not None:
            ink = "good" if entry.good else "bad"
        self._paragraph(index, style)
        if entry.kind == "roll":
            # Only the verdict, which is the last sentence, takes the colour.
            reckoning, stop, verdict = entry.text.rpartition(". ")
            self._words(reckoning + stop, style)
            self._words(verdict, style, ink)
        else:
            self._words(_SIGNS[entry.good] * (entry.kind == "effect") + entry.text, style, ink)
        if entry.kind == "event" and (where := self._where(entry)):
            self._words("\n" + where, _SMALL_PRINT)
        if secret and entry.hint and entry.kind not in ("roll", "stage", "event"):
            self._paragraph(NO_LINE, _HINT)
            self._words(entry.hint, _HINT)

    def write_link(self, text: str) -> None:
        self._paragraph(NO_LINE, _SMALL_PRINT)
        lettering = self._lettering(_SMALL_PRINT, "accent")
        lettering.setAnchor(True)
        lettering.setAnchorHref("earlier")
        lettering.setFontUnderline(True)
        self._cursor.insertText(text, lettering)

    def _paragraph(self, state: int, style: _Style) -> None:
        block = QTextBlockFormat()
        block.setTopMargin(style.above * self._zoom)
        block.setLeftMargin(MARGIN)
        if self._cursor.atStart():
            self._cursor.setBlockFormat(block)
        else:
            self._cursor.insertBlock(block)
        self._cursor.block().setUserState(state)
        if style.lead:
            self._words(style.lead, _Style(INTERFACE, 11, "accent", bold=True))

    def _words(self, text: str, style: _Style, ink: str = "") -> None:
        self._cursor.insertText(_SAME_PARAGRAPH.join(text.splitlines()), self._lettering(style, ink))

    def _lettering(self, style: _Style, ink: str) -> QTextCharFormat:
        if style not in self._fonts:
            pixels = style.pixels * self._zoom
            self._fonts[style] = font(style.family, pixels, bold=style.bold, italic=style.italic)
        lettering = QTextCharFormat()
        lettering.setFont(self._fonts[style])
        lettering.setForeground(QColor(getattr(self._colours, ink or style.ink)))
        return lettering
