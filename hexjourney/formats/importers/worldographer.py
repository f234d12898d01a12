"""Worldographer's .wxx, classic and 2025: the grid, its numbers and its terrain."""

import re
from xml.etree.ElementTree import Element

import numpy as np

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.formats.importers.files import SourceFile, number
from hexjourney.formats.importers.source import SourceMap, SourceTerrain
from hexjourney.formats.importers.worldographer_marks import BOX, Drawing, is_gm_only, pair
from hexjourney.formats.records import Damage
from hexjourney.grid.layout import OFF_MAP, Grid
from hexjourney.grid.numbering import Numbering
from hexjourney.work import Progress
from hexjourney.world.map import BLANK, UNKNOWN

_UNPAINTED = ("blank", "border only")
_DIGITS = {"NO": 1, "TRIPLE_ZERO": 3}
_MILES_IN = {"mi": 1, "km": 0.621371, "kilom": 0.621371, "league": 3}


def recognises(file: SourceFile) -> bool:
    return file.root_tag.startswith("<map") and "hexOrientation" in file.root_tag


def read(file: SourceFile) -> SourceMap:
    root = file.xml(_refuse_early)
    tiles = root.find("tiles")
    if tiles is None:
        raise Damage("it has no hexes")
    flat = root.get("hexOrientation", "").strip().upper() == "COLUMNS"
    grid = Grid(*_size(tiles.attrib), "flat" if flat else "pointy")
    source = SourceMap("Worldographer", file.path.stem, grid, _numbering(root.find("gridandnumbering")))
    drawing = Drawing(source, root)
    _read_tiles(source, tiles, _terrain_names(root.findtext("terrainmap", "")), file.progress)
    _read_stacked_terrain(source, root, drawing)
    _read_scale(source, root)
    drawing.read(file.progress)
    source.leave_out("{} of the map. Only the first is read.", "further level", count=len(drawing.levels) - 1)
    if any(each.get("traceImageFileName", "null") not in ("", "null") for each in (root, *root)):
        source.leave_out("The picture that the map was traced from.")
    source.leave_out("Worldographer's heights, resources and world lore, which HexJourney has no use for.")
    return source


def _refuse_early(tag: str, attributes: dict[str, str]) -> None:
    if tag == "tiles":
        limits.check_map_size(*_size(attributes))
    elif tag == "map":
        orientation = attributes.get("hexOrientation", "").strip().upper()
        if orientation == "SQUARE":
            raise UserError(
                "It is a Worldographer map on a square grid, and HexJourney needs hexes. "
                "Export it from there as a picture, then use File › New Map from a Picture."
            )
        if orientation not in ("COLUMNS", "ROWS"):
            raise Damage("it does not say which way its hexes lie")


def _size(tiles: dict[str, str]) -> tuple[int, int]:
    return int(number(tiles.get("tilesWide"))), int(number(tiles.get("tilesHigh")))


def _numbering(element: Element | None) -> Numbering:
    given = {} if element is None else element.attrib
    return Numbering(
        int(number(given.get("numberFirstCol"))),
        int(number(given.get("numberFirstRow"))),
        "row-column" if given.get("numberOrder", "").startswith("ROW") else "column-row",
        _DIGITS.get(given.get("numberPrePad", ""), 2),
        given.get("numberSeparator", ".")[:3],
    )


def _terrain_names(text: str) -> dict[int, str]:
    fields = text.strip().split("\t")
    return {int(number(index)): name.strip() for name, index in zip(fields[::2], fields[1::2], strict=False)}


def _value(source: SourceMap, name: str) -> int:
    return BLANK if name.rpartition("/")[2].casefold() in _UNPAINTED else source.value_of(SourceTerrain(name))


def _read_tiles(source: SourceMap, tiles: Element, names: dict[int, str], progress: Progress) -> None:
    grid, columns = source.grid, tiles.findall("tilerow")  # each is a column, whatever its name says
    if len(columns) != grid.columns:
        raise Damage(f"it should have {grid.columns:,} columns of hexes, but has {len(columns):,}")
    terrain, fog = source.world.plane("terrain"), source.world.plane("fog")
    values: dict[int, int] = {}
    for column, element in enumerate(columns):
        progress(0.6 + 0.3 * column / grid.columns)
        indices, icy, gm_only = _fields(element.text or "", grid.rows, column)
        used, which = np.unique(indices, return_inverse=True)
        for index in used.tolist():
            if index not in values:
                values[index] = _value(source, names.get(index, f"Terrain #{index}"))
        terrain[:, column] = np.array([values[index] for index in used.tolist()])[which]
        fog[gm_only != 0, column] = UNKNOWN
        source.leave_out("The ice on {}.", "hex", "hexes", int(np.count_nonzero(icy)))


def _fields(text: str, rows: int, column: int) -> np.ndarray:
    """The terrain, ice and GM-only fields of a column's lines."""
    damage = Damage(f"column {column:,} does not hold its {rows:,} hexes")
    if not text.strip() or len(text) > 1_000 * rows:
        raise damage
    try:
        fields = np.loadtxt(text.split("\n"), np.int32, comments=None, usecols=(0, 2, 3), ndmin=2)
    except ValueError as error:
        raise damage from error
    if len(fields) != rows:
        raise damage
    return fields.T


def _read_stacked_terrain(source: SourceMap, root: Element, drawing: Drawing) -> None:
    """The 2025 release can stack terrain on other layers. What is on top is kept."""
    order = [layer.get("name", "") for layer in root.iterfind("maplayer")]  # top first
    depths = {name: depth for depth, name in reversed(list(enumerate(order)))}
    ground = depths.get("Terrain Land", len(order))
    terrain, fog = source.world.layers["terrain"], source.world.layers["fog"]
    painted_at: dict[int, int] = {}
    for layer in root.iterfind("extraTerrain/mapLayer"):
        name = layer.get("name", "")
        for tile in layer.iterfind("terrainAndLocation"):
            x, y = pair(tile.get("location", ""))  # the top left of the hex's box
            cell = source.grid.cell(drawing.hex_at(x + BOX / 2, y + BOX / 2))
            value = _value(source, tile.get("name", "Blank"))
            if cell == OFF_MAP or value == BLANK:
                continue
            depth, hidden = depths.get(name, 0), name in drawing.secret_layers
            if terrain[cell] != BLANK:
                source.leave_out("{} on a hex that has another. The one on show is kept.", "stacked terrain")
                if hidden or depth > painted_at.get(cell, ground):
                    continue
            terrain[cell], painted_at[cell] = value, depth
            if hidden or is_gm_only(tile):
                fog[cell] = UNKNOWN


def _read_scale(source: SourceMap, root: Element) -> None:
    """No field holds the scale, but the GM may have typed it into the map's key."""
    for key in root.iterfind("mapkey"):
        text = key.get("scaleText", "")[:200].casefold()
        if found := re.search(r"(?<![\d.,/])(\d+(?:\.\d+)?)[ -]*(mi|km|kilom|league)", text):
            source.set_miles(round(float(found[1]) * _MILES_IN[found[2]], 2))
