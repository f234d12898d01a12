"""Tiled's objects as places, labels, regions, notes and ways."""

import math
from pathlib import Path

from msgspec.structs import replace

from hexjourney.formats.importers import vocabulary
from hexjourney.formats.importers.files import brief, number
from hexjourney.formats.importers.source import SourceMap
from hexjourney.formats.importers.space import Space
from hexjourney.formats.importers.tiled_model import (
    SECRET_FLAGS,
    TILE_BITS,
    Fields,
    Layer,
    Object,
    Text,
    as_model,
    is_on,
    is_secret,
    linked,
)
from hexjourney.formats.importers.tiled_tiles import TileNames
from hexjourney.grid.layout import Point
from hexjourney.phrases import folded
from hexjourney.world.features import PLACE_KINDS, Note, Place, Region
from hexjourney.world.marks import turned

_UNDERSTOOD = (*SECRET_FLAGS, "visibility", "water", "symbol", "playersnote", "gmnote")
_REGION_SPAN = 8  # map units from corner to corner: a named shape any smaller marks a place


class ObjectReader:
    def __init__(self, source: SourceMap, path: Path, space: Space, names: TileNames) -> None:
        self._source, self._path, self._space, self._names = source, path, space, names
        self._templates: dict[str, Object | None] = {}
        self._regions: dict[str, int] = {}  # where in the marks each of our own numbered regions is

    def read(self, layer: Layer, fields: Fields) -> None:
        thing = self._with_template(fields)
        secret = not layer.visible or is_secret(thing) or self._names.is_secret(thing.gid & TILE_BITS)
        kind = thing.type or thing.class_name
        pixels = [turned(corner, thing.rotation) for corner in _outline(thing)]
        if thing.polyline and not thing.text:
            self._add_line(layer, thing, self._on_map(layer, thing, pixels), secret)
            return
        (left, *_, right), (top, *_, bottom) = (sorted(axis * 2) for axis in zip(*pixels, strict=True))
        (middle,) = self._on_map(layer, thing, [((left + right) / 2, (top + bottom) / 2)])
        large = math.hypot(right - left, bottom - top) * self._space.scale[0] > _REGION_SPAN
        if thing.text:
            self._add_text(thing, thing.text, middle, secret)
        elif kind == "note":
            text = thing.settings().get("gmnote") or "\n".join(filter(None, (thing.name, _notes(thing))))
            self._source.add(Note(self._source.grid.hex_under(*middle), str(text)))
        elif kind == "region" or (thing.name and not thing.gid and large):
            self._add_region(thing, tuple(self._on_map(layer, thing, pixels)), secret)
        elif thing.name or kind or thing.values() or vocabulary.place_kind(self._tile_name(thing)):
            self._add_place(layer, thing, middle, secret)
        else:
            self._source.leave_out("{} with no name.", "drawn shape or marker", "drawn shapes or markers")

    def _with_template(self, fields: Fields) -> Object:
        thing, link = as_model(fields, Object), fields.get("template")
        if not isinstance(link, str):
            return thing
        if link not in self._templates:
            found = linked(self._path, link)
            self._templates[link] = as_model(found.get("object", {}), Object) if found else None
        if (template := self._templates[link]) is None:
            # It may have said that the object is secret.
            self._source.leave_out(f"The missing template “{brief(link)}”. What was made from it is secret.")
            return replace(thing, visible=False)
        names = zip(Object.__struct_fields__, Object.__struct_encode_fields__, strict=True)
        given = {name: getattr(thing, name) for name, key in names if key in fields}
        return replace(template, **given | {"properties": template.values() | thing.values()})

    def _on_map(self, layer: Layer, thing: Object, pixels: list[Point]) -> list[Point]:
        left, top = layer.offsetx + thing.x, layer.offsety + thing.y
        return [self._space.to_map(left + x, top + y) for x, y in pixels]

    def _tile_name(self, thing: Object) -> str:
        name = self._names.terrain(thing.gid & TILE_BITS).name if thing.gid else ""
        return "" if "#" in name else name

    def _add_text(self, thing: Object, text: Text, middle: Point, secret: bool) -> None:
        size = number(str(thing.settings().get("letterheight", "")), text.pixelsize * self._space.scale[1])
        self._source.add_label(text.text, middle, size, thing.rotation, secret=secret)

    def _add_line(self, layer: Layer, thing: Object, points: list[Point], secret: bool) -> None:
        said = (thing.type, thing.class_name, str(thing.settings().get("type", "")), thing.name, layer.name)
        if way := vocabulary.way_of(*said):
            self._source.add_line(way, points, secret=secret)
        else:
            self._source.leave_out("{} not named as a road, trail, river or lane.", "line")
        if folded(thing.name) != way:
            self._source.add_label(thing.name, points[len(points) // 2], 0.4, secret=secret)

    def _add_region(self, thing: Object, ring: tuple[Point, ...], secret: bool) -> None:
        marks, key = self._source.marks, str(thing.settings().get("region", ""))
        if key in self._regions and isinstance(begun := marks[self._regions[key]], Region):
            marks[self._regions[key]] = Region(begun.name, (*begun.rings, ring), begun.secret or secret)
            return
        if key:
            self._regions[key] = len(marks)
        self._source.add(Region(thing.name, (ring,), secret))

    def _add_place(self, layer: Layer, thing: Object, middle: Point, secret: bool) -> None:
        settings, given = thing.settings(), thing.type or thing.class_name
        said = (given, str(settings.get("type", "")), self._tile_name(thing), layer.name, thing.name)
        kind = given if given in PLACE_KINDS else next(filter(None, map(vocabulary.place_kind, said)), "site")
        rumoured = settings.get("visibility") == "rumoured"
        place = Place(
            thing.name,
            self._source.grid.hex_under(*middle),
            kind,
            str(settings.get("symbol", "")),
            is_on(settings.get("water", kind == "oasis")),
            "secret" if secret else "rumoured" if rumoured else "known",
            str(settings.get("playersnote", "")),
            _notes(thing),
        )
        self._source.add(place)


def _outline(thing: Object) -> list[Point]:
    """About the object's own position, which for a tile is its bottom left corner."""
    if vertices := thing.polygon or thing.polyline:
        return [(vertex.x, vertex.y) for vertex in vertices]
    width, height = thing.width, -thing.height if thing.gid else thing.height
    if thing.ellipse:
        rim = (turned((0.5, 0), angle) for angle in range(0, 360, 15))
        return [((x + 0.5) * width, (y + 0.5) * height) for x, y in rim]
    return [(0, 0), (width, 0), (width, height), (0, height)]


def _notes(thing: Object) -> str:
    """Properties that mean nothing to us may mean much to the GM, and are for the GM's eyes."""
    others = (f"{name}: {value}" for name, value in thing.values().items() if folded(name) not in _UNDERSTOOD)
    return "\n".join(filter(None, (str(thing.settings().get("gmnote", "")), *others)))
