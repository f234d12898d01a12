"""A document as the pages of a book."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from hexjourney.render.export.faces import Face, write_line
from hexjourney.render.export.pages import Pages, paper_size
from hexjourney.render.fonts import BOOK, CAPITALS, INTERFACE
from hexjourney.render.summary import document as parts
from hexjourney.render.summary.flow import Band, Mark, Placed, Run, paginate, paint_page
from hexjourney.render.summary.inks import COLOUR, SAVING, Inks
from hexjourney.render.summary.route_map import route_picture
from hexjourney.render.summary.timeline import PROSE, SMALL, SMALL_BOLD, TimelineSetter
from hexjourney.render.summary.tokens import CARD_HEIGHT, paint_card, regular
from hexjourney.rules.log import CardRow

_SIDE, _TOP, _BOTTOM = 66, 56, 72  # margins
_MAP_SHAPE = 0.6  # height over width
_EDITION, _HEADING = Face(CAPITALS, 13, 18), Face(CAPITALS, 21, 27)
_TITLES = (Face(CAPITALS, 42, 48), Face(CAPITALS, 32, 37), Face(CAPITALS, 24, 28))
_SUBTITLE, _CAPTION = Face(BOOK, 16, 21, italic=True), Face(BOOK, 13, 17, italic=True)
_NAME = Face(BOOK, 15, 18, bold=True)
_VALUE, _CELL = Face(INTERFACE, 12, 18, bold=True), Face(INTERFACE, 11, 18)
_GAP = 14  # between columns
_NOTE_LINE = 26


def typeset(document: parts.Document, paper: str, *, ink_saving: bool = False) -> Pages:
    size, inks = paper_size(paper), SAVING if ink_saving else COLOUR
    setter, height = _Setter(size.width() - 2 * _SIDE, inks), size.height() - _TOP - _BOTTOM
    bands = [setter.title(document), *(band for block in document.blocks for band in setter.bands(block))]
    pages = paginate(bands, height)
    if parts.Notes() in document.blocks[-1:]:
        setter.rule_to_foot(pages[-1], height)
    painters = [
        partial(_paint, page, document.title, f"Page {number} of {len(pages)}", size, inks)
        for number, page in enumerate(pages, 1)
    ]
    return Pages(document.title, size, painters)


def _paint(page: list[Placed], title: str, number: str, size: QSizeF, inks: Inks, painter: QPainter) -> None:
    painter.translate(_SIDE, _TOP)
    paint_page(painter, page)
    width, y = size.width() - 2 * _SIDE, size.height() - _TOP - 54
    painter.fillRect(QRectF(0, y, width, 0.7), QColor(inks.rule))
    write_line(painter, title, _CAPTION, inks.muted, QPointF(0, y + 16), room=width - 120)
    write_line(painter, number, SMALL, inks.muted, QPointF(width, y + 16), align=1)


class _Setter:
    def __init__(self, width: float, inks: Inks) -> None:
        self._width, self._inks = width, inks

    def title(self, document: parts.Document) -> Band:
        band, inks, width = Band(), self._inks, self._width
        face = next((each for each in _TITLES if each.width(document.title) <= width), _TITLES[-1])
        y = band.write([Run(document.edition, _EDITION, inks.muted)], 0, 0, width, 0.5)
        y = band.write([Run(document.title, face, inks.accent)], 0, y, width, 0.5)
        band.marks.append(Mark(y, 16, self._paint_ornament))
        y += 17
        for subtitle, face in zip(document.subtitles, (_SUBTITLE, _CELL), strict=False):
            y = band.write([Run(subtitle, face, inks.text)], 0, y, width, 0.5)
        return band

    def bands(self, block: parts.Block) -> Iterator[Band]:
        match block:
            case parts.Heading():
                yield self._heading(block.text)
            case parts.Paragraph():
                yield self._paragraph(block)
            case parts.RouteMap():
                yield self._map(block)
            case parts.Figures():
                yield from self._figures(block)
            case parts.Roster():
                yield from self._roster(block)
            case parts.Table():
                yield from self._table(block)
            case parts.Timeline():
                yield from TimelineSetter(self._width, self._inks).bands(block)
            case CardRow():
                yield from self._cards(block)
            case parts.Notes():
                yield self._heading("Notes")
                yield Band(padding=4 * _NOTE_LINE, behind=self._paint_ruling)

    def rule_to_foot(self, page: list[Placed], height: float) -> None:
        page[-1].band.padding = height - page[-1].top

    def _heading(self, text: str) -> Band:
        band = Band(above=17, padding=5, keeps=True, behind=self._paint_underline)
        band.write([Run(text, _HEADING, self._inks.accent)], 0, 0, self._width)
        return band

    def _paragraph(self, block: parts.Paragraph) -> Band:
        inset = 10 * block.caution
        band = Band(above=4, padding=inset / 2, behind=self._paint_caution if block.caution else None)
        band.write([Run(block.text, PROSE, self._inks.text)], inset, inset / 2, self._width - 2 * inset)
        return band

    def _map(self, block: parts.RouteMap) -> Band:
        place = QRectF(4, 4, self._width - 8, self._width * _MAP_SHAPE)
        picture = route_picture(block, place.width(), place.height(), ink_saving=self._inks.saving)
        band = Band(above=12, marks=[Mark(0, place.bottom() + 4, partial(self._paint_map, picture, place))])
        band.write([Run(block.caption, _CAPTION, self._inks.muted)], 0, band.height + 3, self._width, 0.5)
        return band

    def _figures(self, block: parts.Figures) -> Iterator[Band]:
        inks, figures = self._inks, block.figures
        labels = min(self._width * 0.3, max(96, *(_NAME.width(each.label) + 1 for each in figures)))
        explained = [_VALUE.width(each.value) + 1 for each in figures if each.explanation]
        values = min(self._width * 0.34, max([80, *explained]))
        for index, figure in enumerate(figures):
            band = Band(above=0 if index else 2, padding=3, behind=self._paint_row)
            band.keeps = index in (0, len(figures) - 2) and len(figures) > 1
            band.write([Run(figure.label, _NAME, inks.text)], 0, 3, labels)
            left = labels + _GAP
            band.write(
                [Run(figure.value, _VALUE, inks.text)],
                left,
                3,
                values if figure.explanation else self._width - left,
            )
            if figure.explanation:
                left += values + _GAP
                band.write([Run(figure.explanation, _CELL, inks.muted)], left, 3, self._width - left)
            yield band

    def _roster(self, block: parts.Roster) -> Iterator[Band]:
        count = len(block.members)
        across = min((5, 4, 3), key=lambda n: (-(-count // n), n)) if count > 2 else 3
        width = self._width / across
        for first in range(0, count, across):
            band = Band(above=4)
            for column, (name, about) in enumerate(block.members[first : first + across]):
                y = band.write([Run(name, _NAME, self._inks.text)], column * width, 0, width - 8)
                band.write([Run(about, SMALL, self._inks.muted)], column * width, y, width - 8)
            yield band

    def _table(self, block: parts.Table) -> Iterator[Band]:
        inks = self._inks
        room = self._width * (0.78 if block.for_notes else 1)
        widths = _column_widths(block, room)
        lefts = [sum(widths[:index]) + 6 for index in range(len(widths))]
        header = Band(above=3, padding=4, keeps=True, behind=self._paint_header)
        for title, left, width in zip(block.columns, lefts, widths, strict=True):
            header.write([Run(title, SMALL_BOLD, inks.accent)], left, 4, width - 10)
        if block.for_notes:
            header.write([Run("Notes", SMALL_BOLD, inks.accent)], room + 8, 4, self._width - room)
        yield header
        behind = partial(self._paint_noted_row, room) if block.for_notes else self._paint_row
        for index, row in enumerate(block.rows):
            band = Band(padding=3, behind=behind, header=header, keeps=index == len(block.rows) - 2)
            for column, (cell, left, width) in enumerate(zip(row, lefts, widths, strict=False)):
                face = _cell_face(block, column)
                band.write([Run(cell, face, inks.text)], left, 3, width - 10)
            if block.for_notes:
                band.padding += max(0, 40 - band.height)
            yield band
        yield Band(padding=8)

    def _cards(self, row: CardRow) -> Iterator[Band]:
        title = Band(above=8, keeps=True)
        title.write([Run(row.label, _NAME, self._inks.text)], 0, 0, self._width)
        yield title
        across = 10
        width = self._width / across
        for first in range(0, len(row.cards), across):
            band = Band(above=3)
            for column, card in enumerate(row.cards[first : first + across]):
                at = QPointF((column + 0.5) * width, CARD_HEIGHT / 2)
                band.marks.append(
                    Mark(0, CARD_HEIGHT, partial(paint_card, card=card, at=at, inks=self._inks))
                )
                for caption in row.captions[first + column : first + column + 1]:
                    band.write(
                        [Run(caption, SMALL, self._inks.muted)],
                        column * width + 2,
                        CARD_HEIGHT,
                        width - 4,
                        0.5,
                    )
            yield band

    def _paint_ornament(self, painter: QPainter) -> None:
        middle, inks = self._width / 2, self._inks
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(inks.rule))
        for side in (-1, 1):
            taper = ((30, 6.9), (middle * 0.8, 8), (30, 9.1))
            painter.drawPolygon(QPolygonF([QPointF(middle + side * x, y) for x, y in taper]))
        painter.setPen(QPen(QColor(inks.accent), 1))
        for x, radius in ((-17, 3.5), (0, 6.5), (17, 3.5)):
            painter.setBrush(QColor(inks.tint if x or inks.saving else inks.accent))
            painter.drawPolygon(
                QPolygonF([QPointF(middle + x + dx, 8 + dy) for dx, dy in regular(6, radius)])
            )

    def _paint_map(self, picture: QImage, place: QRectF, painter: QPainter) -> None:
        painter.drawImage(place, picture)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for out, ink, width in ((0, self._inks.text, 1), (3.5, self._inks.rule, 1)):
            painter.setPen(QPen(QColor(ink), width, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(place.adjusted(-out, -out, out, out))

    def _paint_underline(self, painter: QPainter, _gap: float, height: float) -> None:
        taper = ((0, height - 5), (self._width, height - 4.3), (self._width, height - 4), (0, height - 3.3))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._inks.rule if self._inks.saving else self._inks.accent))
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in taper]))

    def _paint_caution(self, painter: QPainter, _gap: float, height: float) -> None:
        painter.fillRect(QRectF(0, 0, self._width, height), QColor(self._inks.tint))
        painter.fillRect(QRectF(0, 0, 2.5, height), QColor(self._inks.bad))

    def _paint_header(self, painter: QPainter, gap: float, height: float) -> None:
        painter.fillRect(QRectF(0, 0, self._width, height), QColor(self._inks.tint))
        self._paint_row(painter, gap, height)

    def _paint_row(self, painter: QPainter, _gap: float, height: float) -> None:
        painter.setPen(QPen(QColor(self._inks.rule), 0.5))
        painter.drawLine(QPointF(0, height), QPointF(self._width, height))

    def _paint_noted_row(self, left: float, painter: QPainter, gap: float, height: float) -> None:
        self._paint_row(painter, gap, height)
        painter.drawLine(QPointF(left, 0), QPointF(left, height))

    def _paint_ruling(self, painter: QPainter, gap: float, height: float) -> None:
        for line in range(1, int(height // _NOTE_LINE) + 1):
            self._paint_row(painter, gap, line * _NOTE_LINE)


def _cell_face(table: parts.Table, column: int) -> Face:
    if table.for_notes:
        return SMALL if column else SMALL_BOLD
    return _CELL if column else _NAME


def _column_widths(table: parts.Table, room: float) -> Sequence[float]:
    """Narrow columns get what they need, and wide ones share the rest."""
    wanted = []
    for column, title in enumerate(table.columns):
        lines = {
            line for row in table.rows for cell in row[column : column + 1] for line in cell.splitlines()
        }
        wanted.append(max([SMALL_BOLD.width(title), *map(_cell_face(table, column).width, lines)]) + _GAP)
    widths = [0.0] * len(wanted)
    for done, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[column] = min(wanted[column], (room - sum(widths)) / (len(wanted) - done))
    spare = (room - sum(widths)) / len(widths)
    return [width + spare for width in widths]
