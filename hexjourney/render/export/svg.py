"""SVG, with each recurring symbol written once and cloned."""

import re
from collections.abc import Callable, Hashable
from typing import BinaryIO

import shiboken6
from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from hexjourney.render.export.output import data_address, font_faces, jpeg_bytes
from hexjourney.render.export.pages import INCH
from hexjourney.render.map.paper import lay_piece, stamp

Drawing = Callable[[QPainter], None]
# Qt cannot write a clone, so a circle holds its place, with the original's number for a radius.
_PLACE_HOLDER = re.compile(rb'<circle cx="([^"]+)" cy="([^"]+)" r="(\d+)"/>')
_CLIP_NAME = re.compile(rb'(?:id="|url\(#)(?=clip)')


class _Cloner(QPainter):
    def __init__(self, originals: dict[Hashable, bytes]) -> None:
        super().__init__()
        self._originals, self._numbers = originals, dict[Hashable, int]()

    def clone(self, key: Hashable, at: QPointF, original: Callable[[int], bytes]) -> None:
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self._numbers) + 1
            self._originals[key] = b'<g id="s%d">%b</g>\n' % (number, original(number))
        self.drawEllipse(at, number, number)


def write_svg(file: BinaryIO, title: str, size: QSize, draw: Drawing) -> None:
    originals: dict[Hashable, bytes] = {}
    text = _generated(_Cloner(originals), draw, title, size)
    whole, written = memoryview(text), text.indexOf(b"<defs>") + len(b"<defs>")  # type: ignore[arg-type]
    file.writelines((whole[:written], f"\n<style>{font_faces()}</style>\n".encode(), *originals.values()))
    for holder in _PLACE_HOLDER.finditer(whole, written):
        clone = b'<use x="%b" y="%b" xlink:href="#s%b"/>' % holder.groups()
        file.writelines((whole[written : holder.start()], clone))
        written = holder.end()
    file.write(whole[written:])


@stamp.register
def _stamp(painter: _Cloner, key: Hashable, at: QPointF, draw: Drawing) -> None:
    def original(number: int) -> bytes:
        # At its final size, so that a GM's own picture has pixels enough.
        zoom = painter.transform().m11()

        def enlarged(other: QPainter) -> None:
            other.scale(zoom, zoom)
            draw(other)

        text = bytes(_generated(QPainter(), enlarged, "", QSize(1, 1)).data())
        body = _CLIP_NAME.sub(rb"\g<0>s%d" % number, text[text.index(b"<defs>") : text.rindex(b"</svg>")])
        return b'<g transform="scale(%g)">%b</g>' % (1 / zoom, body)

    painter.clone(key, at, original)


@lay_piece.register
def _lay_piece(painter: _Cloner, place: QRectF, picture: QImage) -> None:
    """As a JPEG, as in a PDF. Qt's PNG takes twenty times as long."""
    size, address = f'width="{place.width():g}" height="{place.height():g}"', _jpeg_address(picture)
    image = f'<image {size} preserveAspectRatio="none" xlink:href="{address}"/>'
    painter.clone(object(), place.topLeft(), lambda _: image.encode())


def _jpeg_address(picture: QImage) -> str:
    return data_address("image/jpeg", jpeg_bytes(picture))


def _generated(painter: QPainter, draw: Drawing, title: str, size: QSize) -> QByteArray:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(INCH)
    generator.setSize(size)
    generator.setViewBox(QRectF(QPointF(), size.toSizeF()))
    generator.setTitle(title)
    generator.setDescription("Drawn with HexJourney")
    painter.begin(generator)
    try:
        draw(painter)
    finally:
        shiboken6.delete(painter)  # unlike end(), it lets other threads run while the text is put together
    return buffer.data()
