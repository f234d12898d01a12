"""The timeline on paper: days, dice and cards in the margin, and the tale beside a long rule."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hexjourney.render.export.faces import Face
from hexjourney.render.fonts import BOOK, CAPITALS, INTERFACE
from hexjourney.render.summary.document import SECRET_KEY, Moment, Timeline
from hexjourney.render.summary.flow import Band, Mark, Run
from hexjourney.render.summary.inks import Inks
from hexjourney.render.summary.tokens import (
    CARD_HEIGHT,
    DIE_SIDE,
    paint_card,
    paint_die,
    paint_numeral,
    regular,
)
from hexjourney.rules.log import Die

PROSE, SMALL, SMALL_BOLD = Face(BOOK, 15, 19), Face(INTERFACE, 10, 14), Face(INTERFACE, 10, 14, bold=True)
_STAGE, _EVENT, _DAY = (
    Face(CAPITALS, 20, 24),
    Face(BOOK, 18, 22, bold=True),
    Face(INTERFACE, 11, 15, bold=True),
)
_EFFECT, _NOTE = Face(INTERFACE, 11, 16), Face(BOOK, 15, 19, italic=True)
_RULE, _TEXT = 108, 128  # from the left
_MARGIN = _RULE - 16
_IN_MARGIN = 4  # dice or cards to a row


class TimelineSetter:
    def __init__(self, width: float, inks: Inks) -> None:
        self._width, self._inks = width, inks

    def bands(self, timeline: Timeline) -> Iterator[Band]:
        if any(moment.secret for moment in timeline.moments):
            key = Band(above=2, keeps=True, marks=[Mark(0, 14, partial(self._paint_secret, 4, 7))])
            key.write([Run(SECRET_KEY, SMALL, self._inks.muted)], 13, 0, self._width)
            yield key
        for moment, after in zip(timeline.moments, (*timeline.moments[1:], None), strict=True):
            if moment.is_heading:
                yield self._heading(moment, keeps=after is not None)
                continue
            if moment.day:
                yield self._new_day(moment)
            yield self._narration(moment) if moment.entry.kind == "narration" else self._line(moment)

    def _heading(self, moment: Moment, *, keeps: bool) -> Band:
        inks, stage = self._inks, moment.entry.kind == "stage"
        band = Band(above=16 if stage else 11, keeps=keeps, behind=self._paint_rule)
        run = (
            Run(moment.entry.text, _STAGE, inks.accent)
            if stage
            else Run(moment.entry.text, _EVENT, inks.text)
        )
        band.write([Run(moment.day, _DAY, inks.text)], 0, 5, _MARGIN, align=1)
        band.write([Run(moment.date, SMALL, inks.muted)], -12, 21, _MARGIN + 12, align=1)
        bottom = band.write([run], _TEXT, 0, self._width - _TEXT - 14)
        band.write([Run(moment.where, SMALL, inks.muted)], _TEXT, bottom - 1, self._width - _TEXT)
        band.marks.append(Mark(0, 24, partial(self._paint_node, moment.number)))
        self._mark_secret(band, moment, self._width - 4, 12)
        return band

    def _new_day(self, moment: Moment) -> Band:
        band = Band(above=9, keeps=True, behind=self._paint_rule, marks=[Mark(0, 15, self._paint_dot)])
        band.write([Run(moment.day, _DAY, self._inks.text)], 0, 0, _MARGIN, align=1)
        band.write([Run(moment.date, SMALL, self._inks.muted)], _TEXT, 0.7, self._width - _TEXT)
        return band

    def _narration(self, moment: Moment) -> Band:
        band = Band(above=5, padding=5, behind=self._paint_panel)
        band.write([Run(moment.entry.text, PROSE, self._inks.text)], _TEXT + 10, 5, self._width - _TEXT - 20)
        self._mark_secret(band, moment, _RULE, 14)
        return band

    def _line(self, moment: Moment) -> Band:
        band, entry = Band(above=4, behind=self._paint_rule), moment.entry
        tokens: list[Die | int] = [*entry.dice, *entry.cards]
        in_margin = 0 < len(tokens) <= 2 * _IN_MARGIN
        tall = CARD_HEIGHT if entry.cards else DIE_SIDE
        runs, width = self._runs(moment), self._width - _TEXT
        leading = runs[-1].face.leading
        bottom = band.write(runs, _TEXT, 0, width)
        # A single line stands level with its dice.
        drop = (tall - leading) / 2 if in_margin and bottom < tall else 0
        band.marks = [mark._replace(top=mark.top + drop) for mark in band.marks]
        across = _IN_MARGIN if in_margin else int(width // DIE_SIDE)
        for index, token in enumerate(tokens):
            row, column = divmod(index, across)
            left = _MARGIN + 5 - DIE_SIDE * min(len(tokens), across) if in_margin else _TEXT
            at = QPointF(left + DIE_SIDE * (column + 0.5), tall / 2)
            top = row * tall + (0 if in_margin else bottom + 2)
            band.marks.append(Mark(top, tall, partial(self._paint_token, token, at)))
        self._mark_secret(band, moment, _RULE, drop + leading / 2)
        return band

    def _runs(self, moment: Moment) -> list[Run]:
        entry, inks = moment.entry, self._inks
        tone = {True: inks.good, False: inks.bad, None: inks.text}[entry.good]
        if entry.kind == "roll":
            reckoning, verdict = moment.verdict
            if not verdict:
                return [Run(reckoning, SMALL, inks.muted)]
            return [Run(reckoning, SMALL, inks.muted), Run(verdict, SMALL_BOLD, tone)]
        if moment.lead:
            face = _NOTE if entry.kind == "note" else _EFFECT
            return [Run(f"{moment.lead}  ", SMALL_BOLD, inks.accent), Run(entry.text, face, inks.text)]
        return [Run(moment.sign, SMALL, tone), Run(entry.text, _EFFECT, tone)]

    def _mark_secret(self, band: Band, moment: Moment, x: float, y: float) -> None:
        if moment.secret:
            band.marks.append(Mark(0, y + 4, partial(self._paint_secret, x, y)))

    def _paint_token(self, token: Die | int, at: QPointF, painter: QPainter) -> None:
        if isinstance(token, Die):
            paint_die(painter, token, at, self._inks)
        else:
            paint_card(painter, token, at, self._inks)

    def _paint_rule(self, painter: QPainter, gap: float, height: float) -> None:
        painter.setPen(QPen(QColor(self._inks.rule), 1))
        painter.drawLine(QPointF(_RULE, -min(gap, 16)), QPointF(_RULE, height))

    def _paint_panel(self, painter: QPainter, gap: float, height: float) -> None:
        self._paint_rule(painter, gap, height)
        painter.fillRect(QRectF(_TEXT, 0, self._width - _TEXT, height), QColor(self._inks.tint))
        painter.fillRect(QRectF(_TEXT, 0, 1.5, height), QColor(self._inks.rule))

    def _paint_node(self, number: int, painter: QPainter) -> None:
        inks, at = self._inks, QPointF(_RULE, 12)
        ink = inks.text if number else inks.accent
        painter.setPen(QPen(QColor(ink), 1.2))
        painter.setBrush(QColor("white" if inks.saving else ink))
        if number:
            painter.drawEllipse(at, 9, 9)
            paint_numeral(painter, str(number), at, 11, inks.text if inks.saving else "white")
        else:
            painter.drawPolygon(QPolygonF([at + QPointF(x, y) for x, y in regular(6, 7)]))

    def _paint_dot(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(self._inks.muted), 1))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(QPointF(_RULE, 7.5), 3, 3)

    def _paint_secret(self, x: float, y: float, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._inks.secret))
        painter.drawPolygon(QPolygonF([QPointF(x + dx, y + dy) for dx, dy in regular(4, 3.8)]))
