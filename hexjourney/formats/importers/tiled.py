"""Tiled's hexagonal maps: .tmx, .tmj and .json."""

from collections.abc import Iterator

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.formats import records
from hexjourney.formats.importers import vocabulary
from hexjourney.formats.importers.files import SourceFile, brief, check_unpacked, number
from hexjourney.formats.importers.source import SourceMap, SourceTerrain
from hexjourney.formats.importers.tiled_data import Tiles, chunks_of, pieces
from hexjourney.formats.importers.tiled_model import (
    Header,
    Layer,
    Map,
    as_model,
    document,
    is_secret,
    pixel_space,
)
from hexjourney.formats.importers.tiled_objects import ObjectReader
from hexjourney.formats.importers.tiled_tiles import TileNames
from hexjourney.formats.records import Damage
from hexjourney.grid.layout import Cells, Grid
from hexjourney.grid.numbering import Numbering
from hexjourney.phrases import folded
from hexjourney.world import map as model
from hexjourney.world.features import Place, Visibility
from hexjourney.world.map import BLANK, SEEN, UNKNOWN

# The layers in which HexJourney's own files mark hexes, by their "marks" property.
MARKINGS: dict[str, tuple[model.Layer, int]] = {
    "seen": ("fog", SEEN),
    "unknown": ("fog", UNKNOWN),
    "avoided": ("avoid", 1),
}
_OTHER_GRIDS = {
    "orthogonal": "a square",
    "isometric": "an isometric",
    "staggered": "an isometric",
    "oblique": "a slanted",
}
_MOST_PLACE_TILES = 10_000  # of one tile. Any more are a way of painting the ground.
Extent = tuple[int, int, int, int]  # left, top, columns, rows


class _RawHeader(msgspec.Struct):
    """Just enough of a JSON map to refuse it by, without reading its layers in."""

    orientation: object = ""
    width: object = 0
    height: object = 0
    infinite: object = False


def recognises(file: SourceFile) -> bool:
    if file.root_tag:
        return file.root_tag.startswith("<map") and "orientation" in file.root_tag
    return file.head.startswith("{") and '"tilewidth"' in file.text and '"layers"' in file.text


def load(file: SourceFile) -> Map:
    def refuse_early(tag: str, attributes: dict[str, str]) -> None:
        if tag == "map":
            _check(as_model(attributes, Header))

    if not file.root_tag:
        _check(as_model(asdict(records.decode(file.text.encode(), _RawHeader, "its text")), Header))
    return as_model(document(file, refuse_early), Map)


def read(file: SourceFile) -> SourceMap:
    tiled_map = load(file)
    layers = list(_flattened(tiled_map.layers, Layer()))
    tile_layers = [layer for layer in layers if layer.type == "tilelayer"]
    extent = _extent(tiled_map, tile_layers)
    source = _blank_map(tiled_map, file.path.stem, extent)
    names = TileNames(source, file.path, tiled_map.tilesets)
    for terrain in names.exact_terrains():
        source.value_of(terrain)
    # What players may see is laid down first, and the GM's own layers only fill its gaps.
    for done, layer in enumerate(sorted(tile_layers, key=lambda layer: not layer.visible)):
        file.progress(0.6 + 0.3 * done / len(tile_layers))
        _read_tiles(source, layer, names, _tiles(tiled_map, layer, extent))
        if abs(layer.offsetx) > tiled_map.tilewidth / 2 or abs(layer.offsety) > tiled_map.tileheight / 2:
            source.leave_out(f"The offset at which the layer “{brief(layer.name)}” was drawn.")
    first = source.grid.left - extent[0], source.grid.top - extent[1]
    tile = tiled_map.tilewidth, tiled_map.tileheight
    objects = ObjectReader(
        source, file.path, pixel_space(source.grid, first, tile, tiled_map.hexsidelength), names
    )
    for layer in layers:
        source.leave_out("{}.", "picture layer", count=layer.type == "imagelayer")
        for fields in layer.objects:
            file.progress(0.95)
            objects.read(layer, fields)
    return source


def _check(header: Header) -> None:
    orientation = folded(header.orientation)
    if orientation != "hexagonal":
        if (shape := _OTHER_GRIDS.get(orientation)) is None:
            raise Damage(f"its orientation is “{brief(header.orientation)}” and not “hexagonal”")
        raise UserError(
            f"It is a Tiled map on {shape} grid, and HexJourney needs hexes. "
            "Export it from there as a picture, then use File › New Map from a Picture."
        )
    if not header.infinite:
        limits.check_map_size(header.width, header.height)


def _flattened(layers: list[Layer], group: Layer) -> Iterator[Layer]:
    """Bottom first, each with its groups' offsets, and visible only if players may see it."""
    for layer in layers:
        hidden = is_secret(layer) or vocabulary.is_secret(layer.name) or layer.opacity <= 0
        x, y = group.offsetx + layer.offsetx, group.offsety + layer.offsety
        placed = replace(layer, visible=group.visible and not hidden, offsetx=x, offsety=y)
        yield placed
        yield from _flattened(layer.layers, placed)


def _extent(tiled_map: Map, layers: list[Layer]) -> Extent:
    """An infinite map is as large as what is painted on it."""
    check_unpacked(4 * sum(c.width * c.height for layer in layers for c in chunks_of(tiled_map, layer)))
    corners: list[tuple[int, int]] = []
    for layer in layers if tiled_map.infinite else ():
        for x, y, tiles in pieces(tiled_map, layer):
            columns, rows = np.flatnonzero(tiles.any(axis=0)), np.flatnonzero(tiles.any(axis=1))
            corners += [(x + int(columns[end]), y + int(rows[end])) for end in (0, -1) if len(rows)]
    if not corners:
        return 0, 0, tiled_map.width, tiled_map.height
    (left, *_, right), (top, *_, bottom) = map(sorted, zip(*corners, strict=True))
    return left, top, right - left + 1, bottom - top + 1


def _blank_map(tiled_map: Map, name: str, extent: Extent) -> SourceMap:
    """HexJourney's own files say where the map lay and how it was numbered. Others count as Tiled does."""
    settings, flat = tiled_map.settings(), tiled_map.staggeraxis == "x"
    x, y = (int(number(str(settings.get(key, "")))) for key in ("leftcolumn", "toprow"))
    odd = (tiled_map.staggerindex == "odd") != bool((x if flat else y) % 2)
    left, top, columns, rows = extent
    grid = Grid(columns, rows, "flat" if flat else "pointy", "odd" if odd else "even", left + x, top + y)
    given = {key: settings.get(f"numbering{key.replace('_', '')}") for key in Numbering.__struct_fields__}
    try:
        numbering = msgspec.convert(given, Numbering, strict=False)
    except msgspec.ValidationError:
        numbering = Numbering(0, 0)
    source = SourceMap("Tiled", str(settings.get("mapname") or name), grid, numbering)
    source.set_miles(number(str(settings.get("milesperhex", ""))))
    return source


def _tiles(tiled_map: Map, layer: Layer, extent: Extent) -> Tiles:
    left, top, columns, rows = extent
    whole = np.zeros((rows, columns), dtype=np.uint32)
    for x, y, tiles in pieces(tiled_map, layer):
        inside = tiles[
            max(top - y, 0) : max(top + rows - y, 0), max(left - x, 0) : max(left + columns - x, 0)
        ]
        row, column = max(y - top, 0), max(x - left, 0)
        whole[row : row + inside.shape[0], column : column + inside.shape[1]] = inside
    return whole.ravel()


def _read_tiles(source: SourceMap, layer: Layer, names: TileNames, tiles: Tiles) -> None:
    cells = np.flatnonzero(tiles)
    if marking := MARKINGS.get(str(layer.settings().get("marks"))):
        source.world.layers[marking[0]][cells] = marking[1]
        return
    gids = tiles[cells]
    # Short numbers sort several times faster.
    order = np.argsort(gids.astype(np.uint16) if tiles.max() < 2**16 else gids, kind="stable")
    starts = np.flatnonzero(np.diff(gids[order], prepend=0))
    if len(starts) > limits.TERRAINS:
        raise UserError(f"A map can have at most {limits.TERRAINS:,} terrains.")
    ways: dict[model.Way, list[Cells]] = {}
    for group in np.split(cells[order], starts[1:]) if len(cells) else ():
        gid = int(tiles[group[0]])
        terrain, secret = names.terrain(gid), not layer.visible or names.is_secret(gid)
        telling = "" if terrain.exact or "#" in terrain.name else terrain.name
        way = None if terrain.exact else vocabulary.way_of(telling or layer.name)
        kind = vocabulary.place_kind(telling)
        bare = source.world.layers["terrain"][group] == BLANK
        # A road or a building laid over the ground leaves the ground as it is.
        if way and not secret:
            ways.setdefault(way, []).append(group)
            group = group[bare]
        elif kind and len(group) <= _MOST_PLACE_TILES:
            for at in source.grid.hexes(group[~bare]):
                seen: Visibility = "secret" if secret else "known"
                source.add(Place("", at, kind, water=kind == "oasis", visibility=seen, gm_note=terrain.name))
            group = group[bare]
        _paint(source, terrain, group, secret=secret)
    for way, groups in ways.items():
        source.join_up(way, np.concatenate(groups))


def _paint(source: SourceMap, terrain: SourceTerrain, cells: Cells, *, secret: bool) -> None:
    ground = source.world.layers["terrain"]
    covering = ground[cells] != BLANK
    count = int(np.count_nonzero(covering))
    if secret:
        source.leave_out("{} over ground that players see.", "GM-only tile", count=count)
        cells = cells[~covering]
        source.world.layers["fog"][cells] = UNKNOWN
    else:
        source.leave_out("{} covered by a higher layer.", "tile", count=count)
    if len(cells):
        ground[cells] = source.value_of(terrain)
