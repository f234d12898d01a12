"""What is drawn over a Worldographer map's terrain: features, labels, lines and notes."""

import html
import re
from xml.etree.ElementTree import Element

import numpy as np
from msgspec.structs import replace

from hexjourney.formats.importers import vocabulary
from hexjourney.formats.importers.files import number
from hexjourney.formats.importers.source import SourceMap
from hexjourney.formats.importers.space import Space
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Point
from hexjourney.work import Progress
from hexjourney.world.features import Note, Place
from hexjourney.world.map import Way

BOX = 300  # a hex's width and height in Worldographer's coordinates
_LETTER_SCALE = 50  # a label of this scale has letters about one map unit high
_ALONG = np.linspace(0, 1, 13)[1:, None]
_CUBIC = np.hstack([(1 - _ALONG) ** (3 - n) * _ALONG**n * weight for n, weight in enumerate((1, 3, 3, 1))])


def is_gm_only(element: Element) -> bool:
    flags = (element.get(name, "").strip().casefold() for name in ("isGMOnly", "gmOnly"))
    return any(flag not in ("", "false", "0") for flag in flags)


def pair(text: str) -> Point:
    """The last two of a list of numbers."""
    x, y = ["", "", *text.split(",")][-2:]
    return number(x), number(y)


class Drawing:
    def __init__(self, source: SourceMap, root: Element) -> None:
        self._source, self._root = source, root
        steps = (0.75 * BOX, BOX) if source.grid.flat else (BOX, 0.75 * BOX)
        self._space = Space.of(source.grid, (0, 0), (BOX / 2, BOX / 2), steps)
        self.levels = [tiles.get("viewLevel", "") for tiles in root.iterfind("tiles")]
        # What the GM had switched off was not on show to the players.
        self.secret_layers = {
            name
            for layer in root.iterfind("maplayer")
            if vocabulary.is_secret(name := layer.get("name", ""))
            or is_gm_only(layer)
            or layer.get("isVisible", "").casefold() == "false"
        }

    def hex_at(self, x: float, y: float) -> Hex:
        return self._source.grid.hex_under(*self._space.to_map(x, y))

    def read(self, progress: Progress) -> None:
        uuids = {feature.get("uuid") for feature in self._root.iterfind("features/feature")} - {None, ""}
        notes: dict[str | None, list[str]] = {}
        for note in self._root.iterfind("notes/note"):
            if not (text := _note_text(note)):
                continue
            if note.get("parent") in uuids:
                notes.setdefault(note.get("parent"), []).append(text)
            elif at := self._position(note):
                self._source.add(Note(self._source.grid.hex_under(*at), text))
        for feature in self._root.iterfind("features/feature"):
            progress(0.9)
            self._add_feature(feature, "\n\n".join(notes.get(feature.get("uuid"), ())))
        for label in self._root.iterfind("labels/label"):
            if at := self._position(label):
                self._add_label(label, at, secret=self._is_secret(label))
        for shape in self._root.iterfind("shapes/shape"):
            progress(0.95)
            self._add_shape(shape)

    def _is_secret(self, element: Element) -> bool:
        return is_gm_only(element) or element.get("mapLayer") in self.secret_layers

    def _is_elsewhere(self, level: str | None) -> bool:
        return level != self.levels[0] and level in self.levels

    def _position(self, element: Element) -> Point | None:
        location = element.find("location")
        given = element if location is None else location
        if self._is_elsewhere(given.get("viewLevel")):
            self._source.leave_out("{} on other levels of the map.", "mark")
            return None
        if "x" in given.attrib:
            return self._space.to_map(number(given.get("x")), number(given.get("y")))
        return self._space.to_map(*pair(element.get("key", "")))

    def _add_feature(self, feature: Element, notes: str) -> None:
        if not (at := self._position(feature)):
            return
        symbol, label = feature.get("type", "").rpartition("/")[2], feature.find("label")
        name = "" if label is None else " ".join(_text(label).split())
        if not name and not notes and vocabulary.is_decoration(feature.get("type", "")):
            self._source.leave_out("{}, such as shorelines or single trees.", "decorative symbol")
            return
        kind = vocabulary.place_kind(symbol) or "site"
        place = Place(name, self._source.grid.hex_under(*at), kind, water=kind == "oasis", gm_note=notes)
        if self._is_secret(feature):
            place = replace(place, visibility="secret")
        elif name and label is not None and self._is_secret(label):
            self._add_label(label, (at[0], at[1] + 0.7), secret=True)
            place = replace(place, name="")
        self._source.add(place if name or notes else replace(place, gm_note=symbol))

    def _add_label(self, label: Element, at: Point, *, secret: bool) -> None:
        location = label.find("location")
        scale = number(None if location is None else location.get("scale"), _LETTER_SCALE)
        size = max(scale / _LETTER_SCALE, 0.3)
        self._source.add_label(_text(label), at, size, number(label.get("rotate")), secret=secret)

    def _add_shape(self, shape: Element) -> None:
        way, strokes = _way_of(shape), self._strokes(shape)
        if not strokes:
            return
        if self._is_elsewhere(shape.get("currentShapeViewLevel")):
            self._source.leave_out("{} on other levels of the map.", "mark")
        elif way is None:
            self._source.leave_out("{} not tagged as a road, trail, river or shipping lane.", "drawn shape")
        else:
            for stroke in strokes:
                closing = stroke[:1] if shape.get("type") == "Polygon" else []
                self._source.add_line(way, stroke + closing, secret=self._is_secret(shape))

    def _strokes(self, shape: Element) -> list[list[Point]]:
        strokes: list[list[Point]] = []
        for point in shape.iterfind("p"):
            end = self._point(point, "x", "y")
            if point.get("type") == "m" or not strokes:
                strokes.append([end])
            elif point.get("type") == "c" and "cx1" in point.attrib and "cx2" in point.attrib:
                controls = (self._point(point, "cx1", "cy1"), self._point(point, "cx2", "cy2"))
                strokes[-1] += [(x, y) for x, y in (_CUBIC @ [strokes[-1][-1], *controls, end]).tolist()]
            else:
                strokes[-1].append(end)
        return [stroke for stroke in strokes if len(stroke) > 1]

    def _point(self, element: Element, x: str, y: str) -> Point:
        return self._space.to_map(number(element.get(x)), number(element.get(y)))


def _way_of(shape: Element) -> Way | None:
    tags, is_path = shape.get("tags", ""), shape.get("type") == "Path"
    if tags.strip():
        way = vocabulary.way_of(tags) or ("trail" if tags.strip().casefold() == "path" else None)
        return way if is_path or way != "river" else None
    if not is_path:
        return None
    if way := vocabulary.way_of(shape.get("strokeTexture", ""), shape.get("mapLayer", "")):
        return way
    colour = shape.get("strokeColor", "").split(",")
    red, green, blue = map(number, colour[:3]) if len(colour) == 4 else (0, 0, 0)
    return "river" if blue > red + 0.2 and blue >= green >= red else None


def _text(label: Element) -> str:
    return "".join(label.itertext()).strip()


def _note_text(note: Element) -> str:
    tables = ("".join(table.itertext()).strip() for table in note.iterfind("table"))
    parts = (note.get("title", "").strip(), _plain(note.findtext("notetext", "")), *tables)
    return "\n".join(filter(None, parts))


def _plain(markup: str) -> str:
    text = re.sub(r"(?is)<(head|style|script)\b.*?(?:</\1\s*>|\Z)", "", markup)
    if re.search(r"(?i)<(?:html|p|br|div)\b", text):
        text = " ".join(text.split())
    text = re.sub(r"(?i)<li\b[^<>]*>", "\n• ", text)
    text = re.sub(r"(?i)</?(?:p|br|div|tr|h\d|ul|ol|hr|blockquote)\b[^<>]*>", "\n", text)
    text = re.sub(r"(?i)</t[dh]>", " ", text)
    text = html.unescape(re.sub(r"</?[A-Za-z!][^<>]*>|&#\d{12,};?", "", text))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
