"""Pages, whether they go to a preview, a PDF or a printer. Lengths are pixels, at 96 to the inch."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import shiboken6
from msgspec import Struct
from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from hexjourney.errors import UserError
from hexjourney.formats.atomic import writing
from hexjourney.work import Progress, unwatched

INCH = 96
MILLIMETRE = INCH / 25.4
PAPERS = {"a4": "A4", "letter": "Letter", "a3": "A3", "tabloid": "Tabloid"}
_MILLIMETRES = {"a4": (210, 297), "letter": (215.9, 279.4), "a3": (297, 420), "tabloid": (279.4, 431.8)}
_LETTER_LANDS = {"US", "CA", "MX", "PH", "PR", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE", "BZ"}
_CHARACTER_LIST = re.compile(rb"> \[(?:<[0-9A-F]{4}> )+\]")  # what each glyph of a font stands for


class Pages(Struct, frozen=True):
    title: str
    size: QSizeF
    painters: Sequence[Callable[[QPainter], None]]  # one for each page

    def paint(self, painter: QPainter, index: int, zoom: float) -> None:
        painter.save()
        try:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(zoom, zoom)
            self.painters[index](painter)
        finally:
            painter.restore()


def usual_paper() -> str:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_LANDS else "a4"


def paper_size(paper: str) -> QSizeF:
    """Upright."""
    return QSizeF(*_MILLIMETRES[paper]) * MILLIMETRE


def fit_paper(device: QPagedPaintDevice, size: QSizeF) -> None:
    layout = device.pageLayout()
    wide = size.width() > size.height()
    layout.setMode(layout.Mode.FullPageMode)
    layout.setPageSize(QPageSize((size.transposed() if wide else size) / INCH, QPageSize.Unit.Inch))
    layout.setOrientation(layout.Orientation.Landscape if wide else layout.Orientation.Portrait)
    layout.setMargins(QMarginsF())
    device.setPageLayout(layout)


def send(pages: Pages, device: QPagedPaintDevice, chosen: Iterable[int], progress: Progress) -> None:
    """Pages keep their true size, unless the device's paper is smaller."""
    indexes, painter = list(chosen), QPainter()
    if not painter.begin(device):
        raise UserError("The printer could not be started. Check that it is on and connected.")
    try:
        room = min(device.width() / pages.size.width(), device.height() / pages.size.height())
        true_size = device.logicalDpiX() / INCH
        # Paper sizes are rounded to whole points.
        zoom = true_size if room > 0.995 * true_size else room
        for done, index in enumerate(indexes):
            progress(done / len(indexes))
            if done:
                device.newPage()
            pages.paint(painter, index, zoom)
        progress(1)
    finally:
        # This ends the painting too. Unlike end(), it lets other threads run while a PDF is compressed.
        shiboken6.delete(painter)


def write_pdf(pages: Pages, path: Path, progress: Progress = unwatched) -> None:
    with writing(path, progress) as file:
        # By way of memory, as Qt would not say if the disk filled up.
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(pages.title)
        writer.setCreator("HexJourney")
        fit_paper(writer, pages.size)
        send(pages, writer, range(len(pages.painters)), lambda share: progress(0.9 * share))
        file.write(_CHARACTER_LIST.sub(_as_typed, buffer.data().data()))


def _as_typed(characters: re.Match[bytes]) -> bytes:
    """Where characters share a glyph Qt names the first, so copied text would have tabs for spaces."""
    return characters[0].replace(b"<0009>", b"<0020>").replace(b"<02BC>", b"<2019>")
