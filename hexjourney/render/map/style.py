"""What a picture of the map shows, and the colours that are not a terrain's own."""

from msgspec import Struct
from PySide6.QtGui import QColor

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Box

# What can be hidden, with a GM's name for each.
LAYERS = {
    "symbols": "Terrain Symbols",
    "relief": "Shaded Relief",
    "grid": "Hex Grid",
    "numbers": "Hex Numbers",
    "roads": "Roads and Trails",
    "rivers": "Rivers",
    "lanes": "Lanes",
    "places": "Places",
    "names": "Place Names",
    "labels": "Labels",
    "regions": "Regions",
    "notes": "Note Marks",
    "avoid": "Hexes to Avoid",
    "fog": "Fog",
    "picture": "Picture",
}
_GM_ONLY = ("notes", "avoid")

INK, PAPER, PARCHMENT, HALO, SECRET = "#33251a", "#f7f0df", "#e6d8b8", "#fbf4e2", "#6a3391"


class MapStyle(Struct, frozen=True):
    hidden: frozenset[str] = frozenset()  # keys of LAYERS
    grades: bool = False  # colour hexes by grade
    players: bool = False  # fog is solid and cannot be hidden; the caller removes secrets
    ink_saving: bool = False
    vector: bool = False  # for PDF, SVG and printers: real text, and no bitmaps where the hex count allows
    # For a small picture of a part of the map, in map units. A name that they would cut or hide gives way.
    frame: Box | None = None
    markers: tuple[Box, ...] = ()
    featured: tuple[Hex, ...] = ()  # places there are named at any scale, and before all others

    def shows(self, layer: str) -> bool:
        if self.players and layer in ("fog", *_GM_ONLY):
            return layer == "fog"
        return layer not in self.hidden


def mixed(colour: QColor | str, other: QColor | str, share: float) -> QColor:
    """`colour` with a share of `other` stirred in."""
    a, b = QColor(colour), QColor(other)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(x + (y - x) * share) for x, y in pairs))


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
