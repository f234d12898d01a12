"""What all writers of files share."""

import base64
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from hexjourney.bundled import bundled
from hexjourney.errors import UserError
from hexjourney.phrases import listed
from hexjourney.render.fonts import BOOK, CAPITALS

_JPEG_QUALITY = 92
_FACES = {
    "Alegreya-Regular": (BOOK, "normal", "normal"),
    "Alegreya-Bold": (BOOK, "bold", "normal"),
    "Alegreya-Italic": (BOOK, "normal", "italic"),
    "AlegreyaSC-Bold": (CAPITALS, "bold", "normal"),
}


def ending_of(path: Path, known: Collection[str]) -> str:
    if path.suffix.lower() not in known:
        raise UserError(f"“{path.name}” must end in {listed(known, 'or')}.")
    return path.suffix.lower()


def jpeg_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(_JPEG_QUALITY)
    if not writer.write(image):
        raise UserError("The picture could not be made into a JPEG.")
    return bytes(buffer.data().data())


def data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def font_faces() -> str:
    """CSS that carries the book's typefaces to a machine without them."""
    return "\n".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; font-style: {slant}; '
        f"src: url({data_address('font/ttf', bundled('resources', 'fonts', f'{name}.ttf').read_bytes())}); }}"
        for name, (family, weight, slant) in _FACES.items()
    )
