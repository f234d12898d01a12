"""A GM's own pictures, from the bytes of their files."""

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageReader

from hexjourney import limits
from hexjourney.errors import UserError

_MOST_BYTES_A_PIXEL = 8


def decode_image(data: bytes) -> QImage:
    """The picture the right way up, in a format that paints quickly."""
    # Past its own limit, in megabytes, Qt gives a null image.
    QImageReader.setAllocationLimit(limits.IMAGE_PIXELS * _MOST_BYTES_A_PIXEL // 2**20 + 1)
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    try:
        image = _read(reader)
    finally:
        # The TIFF reader touches its buffer as it closes, and crashes if the buffer has gone first.
        reader.setDevice(None)  # type: ignore[arg-type]
    if image.isNull():
        raise UserError("That picture cannot be read. Try a PNG or JPEG copy of it.")
    kinds = QImage.Format
    image.convertTo(kinds.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else kinds.Format_RGB32)
    image.setDevicePixelRatio(1)
    return image


def _read(reader: QImageReader) -> QImage:
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > limits.IMAGE_PIXELS:
        raise UserError(
            f"A picture of {size.width():,} by {size.height():,} pixels is too large. "
            f"The most is {limits.IMAGE_PIXELS // 10**6} million pixels."
        )
    return reader.read()
