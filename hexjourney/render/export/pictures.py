"""The map as a picture file."""

import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from hexjourney.errors import UserError
from hexjourney.formats.atomic import writing
from hexjourney.grid.layout import Cells
from hexjourney.render.export.framing import Framing, by_width, usual_width
from hexjourney.render.export.headless import ensure_application
from hexjourney.render.export.output import ending_of
from hexjourney.render.export.pages import INCH, Pages, write_pdf
from hexjourney.render.export.streams import STRIP_PIXELS, STRIP_ROWS, JpegStream, PngStream
from hexjourney.render.export.subject import Look, Subject, grid_around
from hexjourney.render.export.svg import write_svg
from hexjourney.render.map.drawing import smooth_painter
from hexjourney.work import Progress, unwatched
from hexjourney.world.map import World

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".svg", ".pdf")
_TALLEST_STRIP = 512
_LARGEST_PAGE = 200 * INCH  # that PDF readers take
_LEAST_BYTES_A_PIXEL = 0.05


def export_map(
    world: World, path: Path, *, width: int | None = None, players: bool = False, cells: Cells | None = None
) -> None:
    """The path's ending chooses the format."""
    grid = grid_around(world.grid, cells)
    framing = by_width(grid, usual_width(grid) if width is None else width)
    export_picture(world, path, framing, Look(players), cells)


def export_picture(
    world: World,
    path: Path,
    framing: Framing,
    look: Look,
    cells: Cells | None,
    progress: Progress = unwatched,
) -> None:
    ending = ending_of(path, PICTURE_ENDINGS)
    framing.check()
    ensure_application()
    subject = Subject(world, look, cells, vector=ending in (".svg", ".pdf"))
    if ending == ".svg":
        _write_svg(subject, framing, path, progress)
    elif ending == ".pdf":
        write_pdf(_as_page(subject, framing), path, progress)
    else:
        _write_strips(subject, framing, path, PngStream if ending == ".png" else JpegStream, progress)


def paint_rows(subject: Subject, framing: Framing, top: int, rows: int, painter: QPainter) -> None:
    lettering = subject.look.lettering(framing.across)
    painter.fillRect(QRectF(0, 0, framing.width, rows), subject.paper)
    painter.scale(*framing.stretch(lettering))
    subject.paint(painter, framing.view(lettering, top, rows))


def _write_strips(
    subject: Subject, framing: Framing, path: Path, kind: type[PngStream | JpegStream], progress: Progress
) -> None:
    """One strip is compressed while the next is painted."""
    rows = min(_TALLEST_STRIP, STRIP_PIXELS // (framing.width + 16) // STRIP_ROWS * STRIP_ROWS)
    with writing(path, progress) as file, ThreadPoolExecutor(1, "compress") as compressor:
        if shutil.disk_usage(file.name).free < framing.width * framing.height * _LEAST_BYTES_A_PIXEL:
            raise UserError(f"{path.name} could not be saved: there is too little room on the disk.")
        stream = kind(file, framing.width, framing.height)
        last: Future[None] | None = None
        strip = spare = QImage()
        for top in range(0, framing.height, rows):
            progress(top / framing.height)
            # Two strips take turns, as fresh memory is slow to come by.
            strip, spare, size = spare, strip, QSize(framing.width, min(rows, framing.height - top))
            strip = strip if strip.size() == size else QImage(size, QImage.Format.Format_RGB32)
            with smooth_painter(strip) as painter:
                paint_rows(subject, framing, top, strip.height(), painter)
            if last:
                last.result()
            last = compressor.submit(stream.add, strip)
        if last:
            last.result()
        stream.finish()


def _as_page(subject: Subject, framing: Framing) -> Pages:
    shrink = min(1, _LARGEST_PAGE / max(framing.width, framing.height))

    def paint(painter: QPainter) -> None:
        painter.scale(shrink, shrink)
        paint_rows(subject, framing, 0, framing.height, painter)

    return Pages(subject.world.details.name, QSizeF(framing.width, framing.height) * shrink, [paint])


def _write_svg(subject: Subject, framing: Framing, path: Path, progress: Progress) -> None:
    with writing(path, progress) as file:
        draw = partial(paint_rows, subject, framing, 0, framing.height)
        write_svg(file, subject.world.details.name, QSize(framing.width, framing.height), draw)
