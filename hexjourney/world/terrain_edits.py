"""Changes to a map's list of terrains."""

import re
from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.world.edits import Edit, Paint, Revise
from hexjourney.world.map import BLANK, Details, World
from hexjourney.world.terrain import Terrain

# Surveys count a step along a way under these ids.
_RESERVED = ("road", "trail")


def fresh_id(details: Details, name: str) -> str:
    stem = "-".join(re.findall(r"\w+", name.casefold())) or "terrain"
    taken = {*_RESERVED, *(terrain.id for terrain in details.terrains)}
    return next(each for n in count(1) if (each := stem if n == 1 else f"{stem}-{n}") not in taken)


def with_terrains(details: Details, terrains: Iterable[Terrain], images: Mapping[str, bytes]) -> Details:
    """Add those that the map lacks, with their pictures from `images`."""
    known = {terrain.id for terrain in details.terrains}
    for terrain in terrains:
        if terrain.id not in known:
            details = with_terrain(details, terrain, images.get(terrain.image))
    return details


def with_terrain(details: Details, terrain: Terrain, image: bytes | None = None) -> Details:
    """Add a terrain, or put it in place of the one with its id. `image` is its new picture."""
    if image is not None:
        key = next((key for key, data in details.images.items() if data == image), None)
        key = key or next(each for n in count(1) if (each := f"terrain-{n}") not in details.images)
        terrain, details = replace(terrain, image=key), replace(details, images=details.images | {key: image})
    terrains = tuple(({each.id: each for each in details.terrains} | {terrain.id: terrain}).values())
    if len(terrains) > limits.TERRAINS:
        raise UserError(f"A map can have at most {limits.TERRAINS:,} terrains.")
    return _with_list(details, terrains)


def without_terrain(world: World, terrain_id: str, heir: int = BLANK) -> list[Edit]:
    """Remove a terrain. Its hexes take the value `heir`."""
    terrains, value = world.details.terrains, world.terrain_value(terrain_id)
    if len(terrains) == 1:
        raise UserError("A map needs at least one terrain.")
    cells = np.flatnonzero(world.layers["terrain"] >= value)
    values = world.layers["terrain"][cells]
    values[values == value] = BLANK if heir == value else heir
    details = _with_list(world.details, terrains[: value - 1] + terrains[value:])
    return [Paint("terrain", cells, values - (values > value)), Revise(details)]


def _with_list(details: Details, terrains: tuple[Terrain, ...]) -> Details:
    """Pictures that only the old terrains used go with them."""
    used = {terrain.image for terrain in terrains} | {details.underlay.image if details.underlay else ""}
    unused = {terrain.image for terrain in details.terrains} - used
    if unused & details.images.keys():
        details = replace(details, images={k: data for k, data in details.images.items() if k not in unused})
    return replace(details, terrains=terrains)
