"""A Tiled map in the shape of its JSON form. The XML form is turned into the same."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal
from xml.etree.ElementTree import Element

import msgspec
from msgspec import Meta, Struct, field

from hexjourney.errors import UserError
from hexjourney.formats import records
from hexjourney.formats.importers import vocabulary
from hexjourney.formats.importers.files import Inspector, SourceFile
from hexjourney.formats.importers.space import Space
from hexjourney.formats.records import Damage
from hexjourney.grid.layout import Grid
from hexjourney.phrases import folded

Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Whole = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Fields = dict[str, Any]

TILE_BITS = 0x0FFFFFFF  # the others flip and turn the tile
SECRET_FLAGS = ("secret", "hidden", "gm", "dm", "gmonly", "isgmonly", "dmonly")
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


class Property(Struct):
    name: str = ""
    value: Any = ""


class Thing(Struct, kw_only=True):
    name: str = ""
    type: str = ""
    class_name: str = field(default="", name="class")
    visible: bool = True
    properties: list[Property] | Fields = []  # a table before Tiled 1.2

    def values(self) -> Fields:
        """Custom properties by name."""
        given = self.properties
        return given if isinstance(given, dict) else {each.name: each.value for each in given}

    def settings(self) -> Fields:
        """The same, for looking up whatever the case and spacing."""
        return {folded(name): value for name, value in self.values().items()}


class Vertex(Struct):
    x: Number
    y: Number


class Text(Struct):
    text: str = ""
    pixelsize: Number = 16


class Object(Thing):
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    gid: Annotated[int, Meta(ge=0)] = 0
    ellipse: bool = False
    polygon: list[Vertex] = []
    polyline: list[Vertex] = []
    text: Text | None = None


class Chunk(Struct):
    x: Whole = 0
    y: Whole = 0
    width: Count = 0
    height: Count = 0
    data: Any = ""


class Layer(Thing):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"] = "group"
    width: Count = 0
    height: Count = 0
    offsetx: Number = 0
    offsety: Number = 0
    opacity: Number = 1
    encoding: str = "csv"
    compression: str = ""
    data: Any = None
    chunks: list[Chunk] = []
    objects: list[Fields] = []  # each may yet need its template
    layers: list[Layer] = []


class Tile(Thing):
    id: Count = 0
    image: str = ""


class Tileset(Thing):
    firstgid: Count = 1
    source: str = ""
    tiles: list[Tile] | dict[Count, Tile] = []  # a table before Tiled 1.2
    tileproperties: dict[Count, Fields] = {}


class Header(Struct, kw_only=True):
    orientation: str = ""
    width: Count = 0
    height: Count = 0
    infinite: bool = False


class Map(Thing):
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    tilewidth: Count = 0
    tileheight: Count = 0
    hexsidelength: Count = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    layers: list[Layer] = []
    tilesets: list[Tileset] = []


def is_on(value: object) -> bool:
    return str(value).strip().casefold() in ("true", "yes", "1")


def is_secret(thing: Thing) -> bool:
    settings = thing.settings()
    return (
        not thing.visible
        or any(is_on(settings[flag]) for flag in settings.keys() & SECRET_FLAGS)
        or vocabulary.is_secret(f"{thing.class_name} {thing.type} {settings.get('visibility', '')}")
    )


def pixel_space(grid: Grid, first: tuple[int, int], tile: tuple[int, int], side: int) -> Space:
    """Tiled's pixels, where `first` is our offset for its hex (0, 0). It rounds sizes down to even."""
    width, height = (max(size - size % 2, 2) for size in tile)
    pushed = first[0 if grid.flat else 1] % 2 == (grid.parity == "odd")
    if grid.flat:
        steps, centre = ((width - side) // 2 + side, height), (width / 2, height / 2 * (1 + pushed))
    else:
        steps, centre = (width, (height - side) // 2 + side), (width / 2 * (1 + pushed), height / 2)
    return Space.of(grid, first, centre, steps)


def as_model[Model](fields: object, kind: type[Model]) -> Model:
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        key = (
            str(error).rpartition(" - at ")[2].strip("`").rpartition(".")[2] if " - at " in str(error) else ""
        )
        raise Damage(f"a value{f' for “{key}”' * bool(key)} is not one that Tiled writes") from error


def document(file: SourceFile, inspect: Inspector | None = None) -> Fields:
    """A map, tileset or template in either form."""
    if file.root_tag:
        return _fields(file.xml(inspect))
    return records.decode(file.text.encode(), Fields, "its text")


def linked(map_path: Path, link: str) -> Fields | None:
    """A file that the map names, where it says or else beside the map. Never one on another machine."""
    link = link.replace("\\", "/")
    named = [] if link.startswith("//") else [map_path.parent / link]
    for path in (*named, map_path.parent / link.rpartition("/")[2]):
        try:
            return document(SourceFile(path))
        except UserError, OSError, ValueError:
            continue
    return None


def _fields(element: Element) -> Fields:
    fields: Fields = dict(element.attrib)
    if element.tag in _LAYERS:
        fields["type"] = _LAYERS[element.tag]
    for child in element:
        match child.tag:
            case "properties":
                fields["properties"] = _properties(child)
            case "object" if element.tag == "template":
                fields["object"] = _fields(child)
            case tag if tag in _LAYERS or tag in ("tileset", "tile", "object"):
                key = "layers" if tag in _LAYERS else f"{tag}s"
                if not isinstance(fields.get(key), list):
                    fields[key] = []
                fields[key].append(_fields(child))
            case "data":
                chunks = [{**chunk.attrib, "data": _data(chunk)} for chunk in child.iterfind("chunk")]
                fields |= {**child.attrib, "chunks": chunks, "data": _data(child)}
            case "image":
                fields["image"] = child.get("source", "")
            case "polygon" | "polyline":
                pairs = (point.partition(",") for point in child.get("points", "").split())
                fields[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
            case "text":
                fields["text"] = {**child.attrib, "text": child.text or ""}
            case "ellipse":
                fields["ellipse"] = True
    return fields


def _properties(elements: Iterable[Element]) -> Fields:
    values: Fields = {}
    for each in elements:
        members = each.find("properties")
        text = each.get("value", each.text or "")
        values[each.get("name", "")] = text if members is None else _properties(members)
    return values


def _data(element: Element) -> str:
    """The oldest form has a tag for each hex."""
    return ",".join(tile.get("gid", "0") for tile in element.iterfind("tile")) or element.text or ""
