"""The map as a Tiled .tmx file, which the importer reads back as the same map."""

import base64
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace
lazy import shapely

from hexjourney.errors import UserError
from hexjourney.formats import atomic
from hexjourney.formats.importers.tiled import MARKINGS
from hexjourney.formats.importers.tiled_model import pixel_space
from hexjourney.formats.importers.tiled_tiles import TERRAIN_FIELDS
from hexjourney.grid.layout import Cells, Grid, Point
from hexjourney.world.edits import apply
from hexjourney.world.features import Label
from hexjourney.world.map import WAYS, Way, World
from hexjourney.world.marks import label_extent, marks_within, turned, with_marks
from hexjourney.world.resize import resized
from hexjourney.world.ways import unlinked

SHEET_COLUMNS = 16
_LONG, _SHORT = 120, 104  # whole, even numbers of pixels that make a regular hex
_WAY_COLOURS = {"road": "#5b3a1e", "trail": "#8a6a42", "river": "#3f7fae", "lane": "#6d6a75"}
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Sheet(Struct, frozen=True):
    """A picture of each of the map's terrains, in order, SHEET_COLUMNS to a row."""

    png: bytes
    tile: tuple[int, int]


def tile_size(grid: Grid) -> tuple[int, int]:
    return (_LONG, _SHORT) if grid.flat else (_SHORT, _LONG)


def sheet_size(world: World, tile: tuple[int, int]) -> tuple[int, int]:
    tiles = max(len(world.details.terrains), 1)
    return min(tiles, SHEET_COLUMNS) * tile[0], -(-tiles // SHEET_COLUMNS) * tile[1]


def write_tmx(world: World, path: Path, cells: Cells | None = None, sheet: Sheet | None = None) -> None:
    """With `cells`, only that part of the map. The sheet is written beside the file."""
    picture = path.with_name(f"{path.stem}.hexjourney-tiles.png")
    root = _Writer(world if cells is None else _part(world, cells)).document(picture.name, sheet)
    indent(root, " ")
    text = '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("", tostring(root, encoding="unicode"))
    with atomic.writing(path) as file:
        file.write(f"{text}\n".encode())
        if sheet:
            with atomic.writing(picture) as other:
                other.write(sheet.png)


def _part(world: World, cells: Cells) -> World:
    if not len(cells):
        raise UserError("No hexes are selected.")
    grid, part = world.grid, world.copy()
    inside = grid.mask(cells)
    apply(part, unlinked(part, np.flatnonzero(~inside)))
    for layer in ("terrain", "avoid"):
        part.layers[layer][~inside] = 0
    bare = replace(world.details, places=(), labels=(), regions=(), notes=())
    part.details = with_marks(bare, marks_within(world, inside))
    (top, bottom), (left, right) = ((int(n.min()), int(n.max())) for n in np.divmod(cells, grid.columns))
    size = {"columns": right - left + 1, "rows": bottom - top + 1}
    apply(part, resized(part, replace(grid, left=grid.left + left, top=grid.top + top, **size)))
    return part


def _tag(parent: Element, tag: str, /, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def _add_properties(parent: Element, values: Mapping[str, object]) -> None:
    holder = _tag(parent, "properties")
    for name, value in values.items():
        kind = _TYPES.get(type(value), "float")
        _tag(holder, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)


class _Writer:
    def __init__(self, world: World) -> None:
        self._world, grid = world, world.grid
        self._tile = tile_size(grid)
        self._space = pixel_space(grid, (grid.left, grid.top), self._tile, _LONG // 2)
        self._root = Element("map")
        self._layers = self._objects = 0

    def document(self, picture: str, sheet: Sheet | None) -> Element:
        grid, details = self._world.grid, self._world.details
        numbering = {f"numbering {key.replace('_', ' ')}": v for key, v in asdict(details.numbering).items()}
        position = {"left column": grid.left, "top row": grid.top}
        about = {"map name": details.name, "miles per hex": details.miles_per_hex}
        _add_properties(self._root, {**about, **position, **numbering})
        self._add_tileset(picture, sheet)
        self._add_tiles("Terrain", self._world.layers["terrain"])
        for name, (field, value) in MARKINGS.items():
            if (marked := self._world.layers[field] == value).any():
                self._add_tiles(f"{name.capitalize()} hexes", marked, marks=name)
        self._add_ways()
        self._add_marks()
        # Tiled counts from 0, so an odd first column or row changes which lines are pushed.
        odd = (grid.parity == "odd") != bool((grid.left if grid.flat else grid.top) % 2)
        attributes = {
            "version": "1.8",
            "orientation": "hexagonal",
            "renderorder": "right-down",
            "infinite": 0,
            "width": grid.columns,
            "height": grid.rows,
            "hexsidelength": _LONG // 2,
            "tilewidth": self._tile[0],
            "tileheight": self._tile[1],
            "staggeraxis": "x" if grid.flat else "y",
            "staggerindex": "odd" if odd else "even",
            "nextlayerid": self._layers + 1,
            "nextobjectid": self._objects + 1,
        }
        self._root.attrib = {key: str(value) for key, value in attributes.items()}
        return self._root

    def _add_tileset(self, picture: str, sheet: Sheet | None) -> None:
        terrains, tile = self._world.details.terrains, sheet.tile if sheet else self._tile
        width, height = sheet_size(self._world, tile)
        shape = {"tilewidth": tile[0], "tileheight": tile[1], "columns": width // tile[0] if sheet else 0}
        tileset = _tag(self._root, "tileset", firstgid=1, name="Terrain", tilecount=len(terrains), **shape)
        if sheet:
            _tag(tileset, "image", source=picture, width=width, height=height)
        for number, terrain in enumerate(terrains):
            fields = {name: getattr(terrain, name) for name in TERRAIN_FIELDS}
            _add_properties(_tag(tileset, "tile", id=number, type=terrain.id), fields)

    def _layer(self, tag: str, name: str, **attributes: object) -> Element:
        self._layers += 1
        return _tag(self._root, tag, id=self._layers, name=name, **attributes)

    def _add_tiles(self, name: str, values: np.ndarray, marks: str = "") -> None:
        grid = self._world.grid
        layer = self._layer("layer", name, width=grid.columns, height=grid.rows, visible=int(not marks))
        if marks:
            _add_properties(layer, {"marks": marks})
        data = _tag(layer, "data", encoding="base64", compression="zlib")
        data.text = base64.b64encode(zlib.compress(values.astype("<u4").tobytes(), 3)).decode()

    def _object(self, layer: Element, name: str, kind: str, at: Point, **properties: object) -> Element:
        """Properties that are false or empty are left out."""
        self._objects += 1
        x, y = self._space.from_map(at)
        element = _tag(layer, "object", id=self._objects, name=name, type=kind, x=round(x, 3), y=round(y, 3))
        if given := {key.replace("_", " "): value for key, value in properties.items() if value}:
            _add_properties(element, given)
        return element

    def _add_points(self, element: Element, tag: str, points: tuple[Point, ...]) -> None:
        (x, y), pixels = self._space.from_map(points[0]), map(self._space.from_map, points)
        _tag(element, tag, points=" ".join(f"{round(px - x, 3)},{round(py - y, 3)}" for px, py in pixels))

    def _add_ways(self) -> None:
        for way in WAYS:
            if self._world.layers[way].any():
                layer = self._layer("objectgroup", f"{way.capitalize()}s", color=_WAY_COLOURS[way])
                for points in _runs(self._world, way):
                    self._add_points(self._object(layer, "", way, points[0]), "polyline", points)

    def _add_marks(self) -> None:
        grid, details = self._world.grid, self._world.details
        layer = self._layer("objectgroup", "Regions", opacity=0.4)
        for number, region in enumerate(details.regions, 1):
            for ring in filter(None, region.rings):
                element = self._object(
                    layer, region.name, "region", ring[0], region=number, secret=region.secret
                )
                self._add_points(element, "polygon", ring)
        layer = self._layer("objectgroup", "Places")
        for place in details.places:
            notes = {"players_note": place.note, "gm_note": place.gm_note}
            about = {
                "visibility": place.visibility,
                "water": str(place.water).lower(),
                "symbol": place.symbol,
            }
            _tag(
                self._object(layer, place.name, place.kind, grid.centre(place.hex), **about, **notes), "point"
            )
        layer = self._layer("objectgroup", "Labels")
        for label in details.labels:
            self._add_label(layer, label)
        layer = self._layer("objectgroup", "Notes")
        for note in details.notes:
            _tag(self._object(layer, "", "note", grid.centre(note.hex), gm_note=note.text), "point")

    def _add_label(self, layer: Element, label: Label) -> None:
        """Tiled turns a text's box about its top left corner."""
        (across, down), (half_width, half_height) = self._space.scale, label_extent(label)
        width, height = round(3 * half_width / across), round(2.5 * half_height / down)
        x, y = turned((width / 2, height / 2), label.angle)
        corner = label.at[0] - x * across, label.at[1] - y * down
        element = self._object(layer, "", "label", corner, letter_height=label.size, secret=label.secret)
        element.attrib |= {"width": str(width), "height": str(height), "rotation": str(label.angle)}
        size = max(round(label.size / down), 1)
        _tag(element, "text", pixelsize=size, halign="center", valign="center").text = label.text


def _runs(world: World, way: Way) -> Iterator[tuple[Point, ...]]:
    """The centres along each stretch of a way, from one junction or end to the next."""
    grid, steps = world.grid, []
    for direction in range(3):
        cells = np.flatnonzero(world.layers[way] & 1 << direction)
        ends = (np.stack(grid.centres(each), axis=1) for each in (cells, grid.neighbours(cells, direction)))
        steps.append(np.stack(list(ends), axis=1))
    for run in shapely.get_parts(shapely.line_merge(shapely.multilinestrings(np.concatenate(steps)))):
        yield tuple((x, y) for x, y in shapely.get_coordinates(run).tolist())
