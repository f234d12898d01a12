"""Bands of text and drawing, and how they fall onto pages."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextLayout, QTextOption

from hexjourney.render.export.faces import Face

_SHORTEST_SPLIT = 130  # a lower band moves whole to the next page
_LEAST_PART = 46  # of a split band, on either page


class Run(NamedTuple):
    text: str
    face: Face
    ink: str


class Mark(NamedTuple):
    """Something that is never split. It paints with its own top at y = 0."""

    top: float
    height: float
    paint: Callable[[QPainter], None]


class Band(Struct):
    above: float = 0  # the gap before it, unless it starts a page
    padding: float = 0  # below its last mark
    keeps: bool = False  # stays on the same page as the next
    behind: Callable[[QPainter, float, float], None] | None = None  # given the gap above and the height
    header: Band | None = None  # repeated if this starts a page
    marks: list[Mark] = []

    @property
    def height(self) -> float:
        return max((mark.top + mark.height for mark in self.marks), default=0) + self.padding

    def write(self, runs: Sequence[Run], left: float, top: float, width: float, align: float = 0) -> float:
        """Add wrapped text, in the leading of its last run, and return where it ends."""
        layout, face = _laid_out(runs, width), runs[-1].face
        for index in range(layout.lineCount()):
            line = layout.lineAt(index)
            at = QPointF(left + (width - line.naturalTextWidth()) * align, face.baseline - line.ascent())
            self.marks.append(Mark(top, face.leading, partial(_draw_line, layout, index, at, runs[-1].ink)))
            top += face.leading
        return top

    def split(self, room: float) -> tuple[Band, Band]:
        limit = min(room, self.height - _LEAST_PART) - self.padding
        fitting = [mark for mark in self.marks if mark.top + mark.height <= limit]
        rest = [mark for mark in self.marks if mark.top + mark.height > limit]
        rise = min(mark.top for mark in rest) - self.padding
        moved = [mark._replace(top=mark.top - rise) for mark in rest]
        return replace(self, marks=fitting), replace(self, marks=moved)


class Placed(NamedTuple):
    band: Band
    top: float
    gap: float


def paginate(bands: Iterable[Band], height: float) -> list[list[Placed]]:
    pages: list[list[Placed]] = [[]]
    waiting, y = list(bands)[::-1], 0.0

    def put(band: Band) -> None:
        nonlocal y
        gap = band.above if pages[-1] else 0
        pages[-1].append(Placed(band, y + gap, gap))
        y += gap + band.height

    while waiting:
        if pages[-1] and y + _least_room(waiting, height) > height:
            pages.append([])
            y = 0
            if waiting[-1].header:
                put(waiting[-1].header)
        band = waiting.pop()
        if y + band.above + band.height > height and _splits(band):
            band, rest = band.split(height - y - band.above)
            waiting.append(rest)
            put(band)
            y = height
        else:
            put(band)
    return pages


def paint_page(painter: QPainter, page: Sequence[Placed]) -> None:
    for band, top, gap in page:
        if band.behind:
            painter.translate(0, top)
            band.behind(painter, gap, band.height)
            painter.translate(0, -top)
    for band, top, _ in page:
        for mark in band.marks:
            painter.translate(0, top + mark.top)
            mark.paint(painter)
            painter.translate(0, -top - mark.top)


def _splits(band: Band) -> bool:
    return band.height > _SHORTEST_SPLIT and all(mark.height < _LEAST_PART for mark in band.marks)


def _least_room(waiting: Sequence[Band], page_height: float) -> float:
    """For the next band, and those that it must stay with."""
    room = 0.0
    for band in reversed(waiting):
        if _splits(band) and not band.keeps:
            return room + band.above + _LEAST_PART + 2 * band.padding
        room += band.above + band.height
        if not band.keeps or room > page_height / 2:
            break
    return room


def _laid_out(runs: Sequence[Run], width: float) -> QTextLayout:
    texts = ["\u2028".join(run.text.splitlines()).replace("\t", " ") for run in runs]
    layout = QTextLayout("".join(texts), runs[-1].face.font)
    formats, start = [], 0
    for run, text in zip(runs[:-1], texts, strict=False):
        span, lettering = QTextLayout.FormatRange(), QTextCharFormat()
        lettering.setFont(run.face.font)
        lettering.setForeground(QColor(run.ink))
        # Qt counts in UTF-16.
        span.start, span.length, span.format = start, len(text.encode("utf-16-le", "replace")) // 2, lettering
        formats.append(span)
        start += span.length
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout


def _draw_line(layout: QTextLayout, index: int, at: QPointF, ink: str, painter: QPainter) -> None:
    painter.setPen(QColor(ink))
    layout.lineAt(index).draw(painter, at)
