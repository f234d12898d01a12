"""PNG and JPEG, written a strip at a time. Qt's writers need the whole picture, and its PNG is slow."""

import struct
from typing import BinaryIO

import numpy as np
from isal import isal_zlib
from PySide6.QtGui import QImage

from hexjourney.render.export.output import jpeg_bytes

# Every strip but the last is a multiple of this many rows, and has no more than so many pixels,
# which keeps it within the 65,535 blocks that JPEG allows between restarts.
STRIP_ROWS, STRIP_PIXELS = 16, 4_100_000
_RGB, _UP_FILTER = 2, 2
_FRAME, _SCAN = 0xC0, 0xDA
_BATCH = 32  # rows, few enough to stay in the processor's cache


class PngStream:
    def __init__(self, file: BinaryIO, width: int, height: int) -> None:
        self._file = file
        self._deflate = isal_zlib.compressobj(2)
        self._above = np.zeros(3 * width, dtype=np.uint8)
        file.write(b"\x89PNG\r\n\x1a\n")
        self._chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, _RGB, 0, 0, 0))

    def add(self, strip: QImage) -> None:
        packed = []
        for top in range(0, strip.height(), _BATCH):
            batch = strip.copy(0, top, strip.width(), min(_BATCH, strip.height() - top))
            batch.convertTo(QImage.Format.Format_RGB888)
            rows = np.frombuffer(batch.constBits(), np.uint8).reshape(batch.height(), -1)
            rows = rows[:, : len(self._above)]
            lines = np.empty((len(rows), 1 + rows.shape[1]), dtype=np.uint8)
            lines[:, 0] = _UP_FILTER
            np.subtract(rows[0], self._above, out=lines[0, 1:])
            np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
            self._above = rows[-1].copy()
            packed.append(self._deflate.compress(lines.data))
        self._chunk(b"IDAT", b"".join(packed))

    def finish(self) -> None:
        self._chunk(b"IDAT", self._deflate.flush())
        self._chunk(b"IEND", b"")

    def _chunk(self, kind: bytes, data: bytes) -> None:
        check = isal_zlib.crc32(data, isal_zlib.crc32(kind))
        self._file.writelines((struct.pack(">I", len(data)), kind, data, struct.pack(">I", check)))


class JpegStream:
    """Qt encodes every strip with the same tables, so restart markers can join them into one picture."""

    def __init__(self, file: BinaryIO, width: int, height: int) -> None:
        self._file, self._width, self._height = file, width, height
        self._strips = 0

    def add(self, strip: QImage) -> None:
        data = jpeg_bytes(strip)
        starts, at = {}, 2
        while _SCAN not in starts:
            starts[data[at + 1]] = at
            at += 2 + int.from_bytes(data[at + 2 : at + 4])
        if self._strips:
            self._file.write(bytes((0xFF, 0xD0 + (self._strips - 1) % 8)))
        else:
            frame, scan = starts[_FRAME], starts[_SCAN]
            across, down = (8 * factor for factor in divmod(data[frame + 11], 16))
            blocks = -(-self._width // across) * -(-strip.height() // down)
            self._file.write(data[: frame + 5] + self._height.to_bytes(2) + data[frame + 7 : scan])
            self._file.write(b"\xff\xdd\x00\x04" + blocks.to_bytes(2) + data[scan:at])
        self._file.write(data[at:-2])
        self._strips += 1

    def finish(self) -> None:
        self._file.write(b"\xff\xd9")
