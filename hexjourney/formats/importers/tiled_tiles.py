"""What a Tiled map's tiles are called."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

import msgspec

from hexjourney.formats.importers.files import brief
from hexjourney.formats.importers.source import SourceMap, SourceTerrain
from hexjourney.formats.importers.tiled_model import Tile, Tileset, as_model, is_secret, linked
from hexjourney.world.terrain import Terrain

_NAMING_PROPERTIES = ("type", "terrain", "terraintype", "biome", "name")
# A tile of ours has the fields of its terrain as properties.
TERRAIN_FIELDS = tuple(name for name in Terrain.__struct_fields__ if name != "image")


class TileNames:
    def __init__(self, source: SourceMap, path: Path, tilesets: list[Tileset]) -> None:
        ordered = sorted(tilesets, key=lambda tileset: tileset.firstgid)
        self._firsts = [tileset.firstgid for tileset in ordered]
        loaded = {
            link: _loaded(source, path, link) for link in dict.fromkeys(t.source for t in ordered) if link
        }
        self._sets = [_indexed(loaded.get(tileset.source, tileset)) for tileset in ordered]

    def exact_terrains(self) -> Iterator[SourceTerrain]:
        """Those that HexJourney wrote, painted or not."""
        for _, tiles in self._sets:
            for tile in tiles.values():
                if exact := _exact(tile):
                    yield SourceTerrain(exact.name, exact=exact)

    def terrain(self, gid: int) -> SourceTerrain:
        tile, numbered = self._find(gid)
        if exact := _exact(tile):
            return SourceTerrain(exact.name, exact=exact)
        settings, picture = tile.settings(), PureWindowsPath(tile.image).stem
        named = (value for key in _NAMING_PROPERTIES if isinstance(value := settings.get(key), str))
        name = next(filter(str.strip, (tile.type, tile.class_name, *named, picture)), numbered)
        return SourceTerrain(name.strip(), " ".join([*_words(tile.values()), picture]))

    def is_secret(self, gid: int) -> bool:
        tile = self._find(gid)[0]
        return is_secret(tile) and not _exact(tile)

    def _find(self, gid: int) -> tuple[Tile, str]:
        """The tile, and what to call it if it has no name."""
        index = bisect_right(self._firsts, gid) - 1
        if index < 0:
            return Tile(), f"Tile #{gid}"
        (sheet, tiles), number = self._sets[index], gid - self._firsts[index]
        return tiles.get(number, Tile()), f"{sheet}#{number}"


def _loaded(source: SourceMap, path: Path, link: str) -> Tileset:
    if (fields := linked(path, link)) is not None:
        return as_model(fields, Tileset)
    file = PureWindowsPath(link)
    source.leave_out(
        f"The names of the tiles in “{brief(file.name)}”, which is missing or unreadable. "
        "Put that file beside the map to have them."
    )
    return Tileset(name=file.stem)


def _indexed(tileset: Tileset) -> tuple[str, dict[int, Tile]]:
    tiles = dict(tileset.tiles) if isinstance(tileset.tiles, dict) else {t.id: t for t in tileset.tiles}
    for number, properties in tileset.tileproperties.items():
        tiles.setdefault(number, Tile()).properties = properties
    return tileset.name, tiles


def _exact(tile: Tile) -> Terrain | None:
    fields = {name: value for name, value in tile.values().items() if name in TERRAIN_FIELDS}
    try:
        return msgspec.convert(fields, Terrain, strict=False)
    except msgspec.ValidationError:
        return None


def _words(value: object) -> Iterator[str]:
    """The text in properties of any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for member in value.values():
            yield from _words(member)
