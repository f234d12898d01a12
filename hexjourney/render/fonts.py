"""The bundled typefaces. Without them, a machine with no system fonts would draw boxes."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from hexjourney.bundled import bundled

INTERFACE, BOOK, CAPITALS = "Inter", "Alegreya", "Alegreya SC"


@cache
def load_fonts() -> None:
    """Needs a QGuiApplication."""
    for path in sorted(bundled("resources", "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def font(family: str, pixels: float, *, bold: bool = False, italic: bool = False) -> QFont:
    load_fonts()
    result = QFont(family)
    result.setPixelSize(max(1, round(pixels)))
    result.setBold(bold or family == CAPITALS)
    result.setItalic(italic)
    # Alegreya's old-style 1 reads as an I.
    result.setFeature(QFont.Tag("lnum"), 1)
    return result
