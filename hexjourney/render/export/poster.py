"""The map on paper: one page, or a poster of overlapping sheets with a guide to joining them."""

import math
from collections.abc import Iterable
from functools import partial
from string import ascii_uppercase

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.grid.layout import SPACING, Box, Grid
from hexjourney.phrases import counted
from hexjourney.render.export.faces import Face, write_line
from hexjourney.render.export.legend import Legend
from hexjourney.render.export.pages import MILLIMETRE, Pages, paper_size
from hexjourney.render.export.subject import Subject
from hexjourney.render.fonts import BOOK, CAPITALS, INTERFACE
from hexjourney.render.map.drawing import smooth_painter
from hexjourney.render.map.markings import GRID_FROM, painting_grid
from hexjourney.render.map.paper import lay_on_paper
from hexjourney.render.map.patch import Patch
from hexjourney.render.map.scale_bar import paint_scale_bar
from hexjourney.render.map.style import HALO, INK, faded
from hexjourney.render.view import View
from hexjourney.work import finish

MARGIN, OVERLAP = 13 * MILLIMETRE, 10 * MILLIMETRE
_TITLE, _PROSE, _SMALL = Face(CAPITALS, 26, 32), Face(BOOK, 14, 19), Face(INTERFACE, 10, 14)
_SHEET_NAME = Face(INTERFACE, 13, 16, bold=True)
_HEAD = 34  # pixels, for the title
_FINEST = 3  # of the ground's pixels to one of the page's
_SMALL_LETTERING, _FULL_LETTERING_FROM = 0.68, 16  # paper takes finer print than a screen
_STEPS = (
    "1. Print at actual size, and not “fit to page”.",
    "2. Cut each sheet along the dashed lines at its top and left.",
    "3. Starting from A1, paste each sheet over its neighbours so that the crosses meet.",
)


class Tiling(Struct, frozen=True):
    """How a map falls onto sheets."""

    paper: QSizeF
    scale: float  # pixels a map unit
    whole: QSizeF

    @classmethod
    def of(cls, grid: Grid, paper: str, hex_millimetres: float) -> Tiling:
        """A hex is measured from side to side. The paper is turned if that takes fewer sheets."""
        scale, upright = hex_millimetres * MILLIMETRE / SPACING, paper_size(paper)
        ways = (cls(size, scale, _extent(grid.bounds()) * scale) for size in (upright, upright.transposed()))
        return min(ways, key=lambda tiling: tiling.columns * tiling.rows)

    @property
    def area(self) -> QSizeF:
        return self.paper - QSizeF(2 * MARGIN, 2 * MARGIN)

    @property
    def columns(self) -> int:
        return max(1, math.ceil((self.whole.width() - OVERLAP) / (self.area.width() - OVERLAP)))

    @property
    def rows(self) -> int:
        return max(1, math.ceil((self.whole.height() - OVERLAP) / (self.area.height() - OVERLAP)))

    def part(self, column: int, row: int) -> QRectF:
        """Of the whole poster."""
        corner = QPointF(column * (self.area.width() - OVERLAP), row * (self.area.height() - OVERLAP))
        return QRectF(corner, self.area) & QRectF(QPointF(), self.whole)


class OnePage:
    """The title, the map as large as fits, and the legend, on whichever of the papers suits."""

    def __init__(self, subject: Subject, papers: Iterable[QSizeF], *, legend: bool, below: float = 0) -> None:
        self._subject, grid = subject, subject.world.grid
        choices = []
        for size in papers:
            width = size.width() - 2 * MARGIN
            key = Legend(subject, width, 9 if size.height() > size.width() else 6) if legend else None
            height = size.height() - 2 * MARGIN - _HEAD - below - (key.height + 8 if key else 0)
            choices.append((View.fitting(grid, grid.bounds(), width, height).scale, size, key))
        self.scale, self.size, self._legend = max(choices, key=lambda choice: choice[0])
        extent = _extent(grid.bounds()) * self.scale
        self.place = QRectF(QPointF((self.size.width() - extent.width()) / 2, MARGIN + _HEAD), extent)
        self._below = below

    def pages(self) -> Pages:
        return Pages(self._subject.world.details.name, self.size, [self.paint])

    def paint(self, painter: QPainter) -> None:
        subject, width = self._subject, self.size.width() - 2 * MARGIN
        details, y = subject.world.details, MARGIN + 22
        about = f"1 hex is {counted(details.miles_per_hex, 'mile')}"
        about += "" if subject.look.players else " · GM’s copy"
        write_line(painter, details.name, _TITLE, INK, QPointF(MARGIN, y), room=width - 200)
        write_line(painter, about, _SMALL, INK, QPointF(MARGIN + width, y), align=1)
        _paint_map(painter, subject, self.place, self.scale, QPointF(), scale_bar=True)
        if self._legend:
            self._legend.paint(painter, QPointF(MARGIN, self.place.bottom() + 8 + self._below))


def one_page(subject: Subject, paper: str, *, legend: bool) -> OnePage:
    return OnePage(subject, (paper_size(paper), paper_size(paper).transposed()), legend=legend)


def poster(subject: Subject, paper: str, hex_millimetres: float, *, legend: bool) -> Pages:
    tiling = Tiling.of(subject.world.grid, paper, hex_millimetres)
    if (count := tiling.columns * tiling.rows) > limits.POSTER_SHEETS:
        raise UserError(
            f"That poster would take {count:,} sheets, and the most is {limits.POSTER_SHEETS}. "
            "Choose smaller hexes, or select part of the map."
        )
    guide = OnePage(subject, [tiling.paper], legend=legend, below=len(_STEPS) * _PROSE.leading + 8)
    spots = [(column, row) for row in range(tiling.rows) for column in range(tiling.columns)]
    painters = [partial(_paint_guide, guide, tiling, spots)]
    painters += [partial(_paint_sheet, subject, tiling, *spot) for spot in spots]
    return Pages(subject.world.details.name, tiling.paper, painters)


def sheet_name(column: int, row: int) -> str:
    laps, letter = divmod(column, 26)
    return f"{ascii_uppercase[laps - 1] if laps else ''}{ascii_uppercase[letter]}{row + 1}"


def _paint_guide(guide: OnePage, tiling: Tiling, spots: list[tuple[int, int]], painter: QPainter) -> None:
    guide.paint(painter)
    shrink = guide.scale / tiling.scale
    # With many sheets, smaller names leave the map in sight.
    tag = min(1, max(0.5, tiling.area.width() * shrink / 70))
    for spot in spots:
        part = tiling.part(*spot)
        box = QRectF(guide.place.topLeft() + part.topLeft() * shrink, part.size() * shrink)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(INK), 0.8))
        painter.drawRect(box)
        name = sheet_name(*spot)
        painter.save()
        plate = QRectF(0, 0, _SHEET_NAME.width(name) + 8, 18)
        # The last column or row may be too thin for its name.
        furthest = guide.place.bottomRight() - plate.bottomRight() * tag
        painter.translate(min(box.left(), furthest.x()), min(box.top(), furthest.y()))
        painter.scale(tag, tag)
        painter.fillRect(plate, QColor(INK))
        write_line(painter, name, _SHEET_NAME, "white", QPointF(4, 14))
        painter.restore()
    for number, step in enumerate(_STEPS, 1):
        write_line(
            painter, step, _PROSE, INK, QPointF(MARGIN, guide.place.bottom() + 3 + number * _PROSE.leading)
        )


def _paint_sheet(subject: Subject, tiling: Tiling, column: int, row: int, painter: QPainter) -> None:
    part = tiling.part(column, row)
    place = QRectF(QPointF(MARGIN, MARGIN), part.size())
    _paint_map(
        painter, subject, place, tiling.scale, part.topLeft(), scale_bar=(column, row) == (0, tiling.rows - 1)
    )

    # Crosses lie in the middle of each overlap, at the same spot of the map on both sheets.
    xs = [place.left() + OVERLAP / 2] * (column > 0) + [place.right() - OVERLAP / 2] * (
        column < tiling.columns - 1
    )
    ys = [place.top() + OVERLAP / 2] * (row > 0) + [place.bottom() - OVERLAP / 2] * (row < tiling.rows - 1)
    crosses = [QPointF(x, place.top() + place.height() * share) for x in xs for share in (0.2, 0.8)]
    crosses += [QPointF(place.left() + place.width() * share, y) for y in ys for share in (0.2, 0.8)]
    arms = [QLineF(at - arm, at + arm) for at in crosses for arm in (QPointF(6, 0), QPointF(0, 6))]
    for pen in (QPen(faded(HALO, 0.85), 2.4), QPen(QColor(INK), 0.7)):
        painter.setPen(pen)
        painter.drawLines(arms)
    painter.setPen(QPen(QColor(INK), 0.6, Qt.PenStyle.DashLine))
    if column:
        painter.drawLine(QLineF(MARGIN - 0.3, 0, MARGIN - 0.3, tiling.paper.height()))
    if row:
        painter.drawLine(QLineF(0, MARGIN - 0.3, tiling.paper.width(), MARGIN - 0.3))

    beside = {"left": (-1, 0), "above": (0, -1), "right": (1, 0), "below": (0, 1)}
    joins = (
        f"{sheet_name(column + x, row + y)} {side}"
        for side, (x, y) in beside.items()
        if 0 <= column + x < tiling.columns and 0 <= row + y < tiling.rows
    )
    y = tiling.paper.height() - MARGIN + 17
    write_line(painter, sheet_name(column, row), _SHEET_NAME, INK, QPointF(MARGIN + 4, y))
    write_line(painter, " · ".join(joins), _SMALL, INK, QPointF(MARGIN + 48, y))
    corner = QPointF(tiling.paper.width() - MARGIN, y)
    write_line(painter, subject.world.details.name, _SMALL, INK, corner, room=300, align=1)


def _paint_map(
    painter: QPainter, subject: Subject, place: QRectF, scale: float, offset: QPointF, *, scale_bar: bool
) -> None:
    """The ground is one flat picture, which any printer takes quickly. The names over it are real text."""
    grid = subject.world.grid
    lettering = min(subject.look.lettering(scale), max(_SMALL_LETTERING, scale / _FULL_LETTERING_FROM))
    left, top = grid.bounds()[0] + offset.x() / scale, grid.bounds()[1] + offset.y() / scale
    view = View(grid, scale / lettering, left, top, place.width() / lettering, place.height() / lettering)
    fineness = min(_FINEST, painter.deviceTransform().m11())
    size = place.size() * fineness
    ground = QImage(math.ceil(size.width()), math.ceil(size.height()), QImage.Format.Format_RGB32)
    ground.fill(subject.paper)
    with smooth_painter(ground) as other:
        other.scale(fineness * lettering, fineness * lettering)
        subject.paint_ground(other, view)
        if subject.look.grid and view.scale >= GRID_FROM:
            _thicken_grid(other, view, fineness * lettering)
    painter.save()
    painter.translate(place.topLeft())
    lay_on_paper(painter, QPointF(), ground, fineness)
    painter.scale(lettering, lettering)
    subject.typesetter.paint_names(painter, view)
    if scale_bar and view.width > 240:
        paint_scale_bar(painter, view, subject.world.details.miles_per_hex)
    painter.restore()


def _thicken_grid(painter: QPainter, view: View, ratio: float) -> None:
    """One hairline is too faint for a printer, and a second beside it is far quicker than a wide one."""
    hair = 0.999 / ratio
    painter.translate(hair * 0.7, hair * 0.7)
    finish(painting_grid(painter, Patch(view), hair))


def _extent(box: Box) -> QSizeF:
    return QSizeF(box[2] - box[0], box[3] - box[1])
