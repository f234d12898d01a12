"""The tile numbers of a Tiled layer, in any of its encodings."""

import base64
import re
import zlib
from collections.abc import Iterator
from compression import zstd

import numpy as np
from numpy.typing import NDArray

from hexjourney import limits
from hexjourney.formats.importers.files import brief
from hexjourney.formats.importers.tiled_model import TILE_BITS, Chunk, Layer, Map
from hexjourney.formats.records import Damage

Tiles = NDArray[np.uint32]


def chunks_of(tiled_map: Map, layer: Layer) -> list[Chunk]:
    if layer.chunks or tiled_map.infinite:
        return layer.chunks
    return [Chunk(0, 0, layer.width or tiled_map.width, layer.height or tiled_map.height, layer.data)]


def pieces(tiled_map: Map, layer: Layer) -> Iterator[tuple[int, int, Tiles]]:
    """The column and row of each piece's top left hex, and its rows of tiles."""
    for chunk in chunks_of(tiled_map, layer):
        limits.check_map_size(chunk.width, chunk.height)
        try:
            tiles = _decoded(layer, chunk.data, chunk.width * chunk.height)
            yield chunk.x, chunk.y, tiles.reshape(chunk.height, chunk.width) & np.uint32(TILE_BITS)
        except (ValueError, TypeError, OverflowError, zlib.error, zstd.ZstdError) as error:
            raise Damage(f"the layer “{brief(layer.name)}” does not hold the hexes that it should") from error


def _decoded(layer: Layer, data: object, count: int) -> Tiles:
    if isinstance(data, list):
        return np.fromiter(data, dtype=np.uint32)
    if not isinstance(data, str):
        raise TypeError(type(data))
    if layer.encoding != "base64":
        if re.search(r"[^\d\s,]", data):
            raise ValueError("not a list of numbers")
        return np.fromstring(data.replace(",", " ").strip(), dtype=np.uint32, sep=" ")
    # One byte more than is wanted shows up a layer that is too long, without unpacking it all.
    packed, most = base64.b64decode(data), 4 * count + 1
    if layer.compression in ("gzip", "zlib"):
        packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
    elif layer.compression == "zstd":
        packed = zstd.ZstdDecompressor().decompress(packed, most)
    elif layer.compression:
        raise ValueError(layer.compression)
    return np.frombuffer(packed, dtype="<u4")
