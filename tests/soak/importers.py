"""Damaged maps from other programs, so many to each reader: python -m tests.soak.importers"""

import gzip
import json
import re

from hexjourney.formats.importers import import_map
from hexjourney.formats.records import encode
from tests.formats.importers.made import TEXT_MAP, TMX_BODY, WXX_BODY, WXX_HEAD, tmx, wxx
from tests.soak.mutation import WORDS, Tally, main, mutate_bytes, mutate_json, mutate_text, trial


def tmj(data):
    names = [{"id": n, "type": name} for n, name in enumerate(("Dunes", "Mountain", "salt flats"))]
    objects = [
        {"name": "Tyr", "x": 30, "y": 26, "gid": 1, "properties": [{"name": "secret", "value": True}]},
        {"type": "road", "x": 30, "y": 26, "polyline": [{"x": 0, "y": 0}, {"x": 90, "y": 0}]},
        {"x": 3, "y": 2, "width": 9, "height": 9, "rotation": 5, "text": {"text": "Waste", "pixelsize": 9}},
    ]
    layers = [
        {"type": "tilelayer", "width": 3, "height": 2, **data},
        {"type": "objectgroup", "objects": objects},
    ]
    shape = {
        "width": 3,
        "height": 2,
        "tilewidth": 60,
        "tileheight": 52,
        "hexsidelength": 30,
        "staggeraxis": "x",
    }
    contents = {
        "layers": [{"type": "group", "layers": layers}],
        "tilesets": [{"firstgid": 1, "tiles": names}],
    }
    return json.dumps({"orientation": "hexagonal", "infinite": False, **shape, **contents}).encode()


def mutate_xml(data, rng):
    """Mostly changes or drops attributes, so that the result still parses."""
    if rng.random() < 0.3:
        return mutate_text(data, rng)
    parts = re.split(rb'(\w+ ?= ?"[^"]*")', data)
    for _ in range(rng.choice((1, 1, 2, 5))):
        index, other = (rng.randrange(1, len(parts), 2) for _ in range(2))
        values = (rng.choice(WORDS).strip('"').encode(), parts[other].partition(b'"')[2][:-1])
        name = parts[index].partition(b'"')[0]
        parts[index] = b'%s"%s"' % (name, rng.choice(values)) if name and rng.random() < 0.8 else b""
    return b"".join(parts)


def mutate_wxx(data, rng):
    """Mostly changes what is inside, since gzip's checksum stops nearly every change to the bytes."""
    if rng.random() < 0.1:
        return mutate_bytes(gzip.compress(data.decode().encode("utf-16"), mtime=0), rng)
    return gzip.compress(mutate_xml(data, rng).decode(errors="replace").encode("utf-16"))


def mutate_tiled(data, rng):
    if data.startswith(b"{"):
        return (mutate_json if rng.random() < 0.8 else mutate_text)(data, rng)
    return mutate_xml(data, rng)


_CHUNKED = (
    '<layer><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,1,0,12</chunk></data></layer>'
)
_PACKED = {"data": "eJxjZGBgYAJiZiBmZIAAEA0AAJAACQ==", "encoding": "base64", "compression": "zlib"}
FORMATS = {
    "Worldographer": ([wxx(body=WXX_BODY, head=WXX_HEAD, packed=False)], mutate_wxx),
    "Text Mapper": (
        [TEXT_MAP.encode(), f"```text-mapper\noption horizontal\n03.04 sand\n{TEXT_MAP}```".encode()],
        mutate_text,
    ),
    "Tiled": (
        [tmx(TMX_BODY), tmx(_CHUNKED, infinite=1), tmj({"data": [1, 2, 3, 1, 0, 1]}), tmj(_PACKED)],
        mutate_tiled,
    ),
}


def use(imported):
    world = imported.campaign.world
    assert sum(world.terrain_counts().values()) == sum(imported.source_counts.values())
    assert all(place.hex in world.grid for place in world.details.places)
    assert all("\n" not in sentence for sentence in imported.left_out)
    assert encode(world.details)


def run_format(name, seeds):
    samples, mutate = FORMATS[name]
    return trial(samples, import_map, mutate, ".map", seeds, use)


def run(seeds):
    tallies = [run_format(name, seeds) for name in FORMATS]
    faults = {where: fault for tally in tallies for where, fault in tally.faults.items()}
    read, refused = sum(tally.read for tally in tallies), sum(tally.refused for tally in tallies)
    return Tally(read, refused, max(tally.slowest for tally in tallies), faults)


if __name__ == "__main__":
    main(run, __doc__)
