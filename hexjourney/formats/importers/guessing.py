"""The best guess at which of our terrains each of another program's stands for."""

import re

from msgspec import Struct
from msgspec.structs import replace

from hexjourney.formats.importers.source import SourceMap, SourceTerrain
from hexjourney.formats.importers.vocabulary import Ground, colour_of, ground_of
from hexjourney.phrases import folded
from hexjourney.world.terrain import Terrain, terrain_set

OWN = ""  # as a set, the map's own terrains; as a match, a new terrain under the source's name


class Choices(Struct, frozen=True):
    terrain_set: str
    matches: tuple[str, ...]  # for each source terrain, the id of one in the set, or OWN
    miles_per_hex: float


def best_guess(source: SourceMap, set_name: str | None = None) -> Choices:
    set_name = _fitting_set(source) if set_name is None else set_name
    matches = tuple(_match(terrain, set_name) for terrain in source.terrains)
    return Choices(set_name, matches, source.world.details.miles_per_hex)


def terrains_of(set_name: str) -> tuple[Terrain, ...]:
    return () if set_name == OWN else terrain_set(set_name)


def own_terrain(terrain: SourceTerrain, number: int) -> Terrain:
    """A new terrain, like the nearest that we have. Unless it is exact, its id is left to the caller."""
    if terrain.exact:
        return terrain.exact
    name = " ".join(re.sub(r"^(Classic|Isometric)/", "", terrain.name).replace("_", " ").split())
    name = name[:1].upper() + name[1:] or "Unnamed"
    if ground := _ground(terrain):
        set_name, like = ("athas", ground.athas) if ground.athas else ("temperate", ground.temperate)
        model = next(each for each in terrain_set(set_name) if each.id == like)
        return replace(model, id="", name=name, lane_as="", stand_in=True)
    return Terrain("", name, colour_of(name, number), grade=2, cost=2.0, symbol="stones", stand_in=True)


def _ground(terrain: SourceTerrain) -> Ground | None:
    # A numbered tile is named after its sheet, which says nothing of the one tile.
    numbered = re.search(r"#\d+$", terrain.name)
    return (None if numbered else ground_of(terrain.name)) or ground_of(terrain.hints)


def _fitting_set(source: SourceMap) -> str:
    if any(terrain.exact for terrain in source.terrains):
        return OWN
    grounds = zip(map(_ground, source.terrains), source.counts(), strict=True)
    return "athas" if sum(ground.dry * count for ground, count in grounds if ground) >= 0 else "temperate"


def _match(terrain: SourceTerrain, set_name: str) -> str:
    if set_name == OWN:
        return OWN
    name = folded(terrain.name)
    for each in terrain_set(set_name):
        if name in (folded(each.name), folded(each.id)):
            return each.id
    if ground := _ground(terrain):
        return ground.athas if set_name == "athas" else ground.temperate
    return OWN
