"""The app's icon in each system's format, with every size drawn afresh from the vector original."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SIZES = (16, 24, 32, 48, 64, 128, 256, 512, 1024)
_LARGEST_ON_WINDOWS = 256


def draw(svg: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = [Image.open(_png(svg, size, folder)) for size in reversed(SIZES)]
    pictures[0].save(folder / "hexjourney.icns", append_images=pictures[1:])
    small = [picture for picture in pictures if picture.width <= _LARGEST_ON_WINDOWS]
    small[0].save(folder / "hexjourney.ico", append_images=small[1:], sizes=[each.size for each in small])
    # The side of the Windows installer's first and last pages, at twice its size to stay sharp.
    banner = Image.new("RGB", (328, 628), "#f4eee2")
    banner.paste(small[0], (36, 56), small[0])
    banner.save(folder / "banner.bmp")


def _png(svg: Path, size: int, folder: Path) -> Path:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter)
    path = folder / f"{size}.png"
    image.save(str(path))
    return path
