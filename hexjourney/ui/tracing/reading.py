"""A picture's file and its pixels. The slow parts run off the window's thread."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.render.images import decode_image
from hexjourney.render.map.style import PAPER
from hexjourney.render.map.underlay import pyramid
from hexjourney.work import Measured
from hexjourney.world.edits import Edit
from hexjourney.world.features import Underlay
from hexjourney.world.tracing.filling import Lesson, fill_in
from hexjourney.world.tracing.looks import FINEST_RADIUS
from hexjourney.world.tracing.placing import Size

# The campaign that holds it must still be small enough to open.
MOST_BYTES = limits.FILE_BYTES * 2 // 3


def load(path: Path) -> Measured[tuple[bytes, Size]]:
    """The file's bytes and the picture's size, once it is ready to be drawn."""
    try:
        if not path.is_file():
            raise UserError(f"There is no picture called {path.name} in {path.parent}.")
        if path.stat().st_size > MOST_BYTES:
            raise UserError(f"{path.name} is larger than {MOST_BYTES // 2**20} MB. Try a JPEG copy of it.")
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}.") from error
    if data.startswith(b"%PDF"):
        raise UserError(f"{path.name} is a PDF. Save its map page as a PNG or JPEG picture, and choose that.")
    yield 0
    # A picture that cannot be read has no pyramid, and decoding it raises the reason.
    image = (pyramid(data) or [decode_image(data)])[0]
    return data, (image.width(), image.height())


def size_of(data: bytes) -> Size | None:
    return next(((level.width(), level.height()) for level in pyramid(data)), None)


def trace(lesson: Lesson, data: bytes, underlay: Underlay) -> Measured[list[Edit]]:
    levels = pyramid(data)
    width = max(round(levels[0].width() * min(FINEST_RADIUS * underlay.scale, 1)), 1)
    image = next(level for level in reversed(levels) if level.width() >= width)
    image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
    yield 0
    if image.hasAlphaChannel():
        clear, image = image, QImage(image.size(), QImage.Format.Format_RGB32)
        image.fill(PAPER)
        with QPainter(image) as painter:
            painter.drawImage(0, 0, clear)
    image.convertTo(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    shrunk = replace(underlay, scale=underlay.scale * levels[0].width() / width)
    return (yield from fill_in(lesson, pixels[..., 2::-1], shrunk))
