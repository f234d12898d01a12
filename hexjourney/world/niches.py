"""Where in a landscape each of a map's terrains belongs."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from hexjourney.world.terrain import Terrain

Lowland = Literal["salt", "desert", "barrens", "scrub", "grass", "forest", "deep forest"]
Niche = Lowland | Literal["water", "fields", "mud", "marsh", "rubble", "foothills", "peaks", "snow", "blight"]

# How the lowlands are shared out, from driest to wettest.
_ARID: dict[Lowland, int] = {
    "salt": 7,
    "desert": 27,
    "barrens": 32,
    "scrub": 25,
    "grass": 5,
    "forest": 4,
    "deep forest": 2,
}
_GREEN: dict[Lowland, int] = {
    "salt": 1,
    "desert": 4,
    "barrens": 6,
    "scrub": 13,
    "grass": 42,
    "forest": 24,
    "deep forest": 14,
}
_BY_SYMBOL: dict[str, Niche] = {
    "salt": "salt",
    "dunes": "desert",
    "stones": "barrens",
    "scrub": "scrub",
    "grass": "grass",
    "fields": "fields",
    "trees": "forest",
    "firs": "deep forest",
    "jungle": "deep forest",
    "mud": "mud",
    "reeds": "marsh",
    "boulders": "rubble",
    "hills": "foothills",
    "mesas": "foothills",
    "peaks": "peaks",
    "snow": "snow",
}
_BY_GRADE: dict[int, Niche] = {1: "grass", 2: "scrub", 3: "desert", 4: "marsh"}


def niche_of(terrain: Terrain) -> Niche:
    if terrain.passage == "afloat":
        return "water"
    if terrain.grade == 5 and terrain.passage != "steep":
        return "blight"
    if terrain.symbol in _BY_SYMBOL:
        return _BY_SYMBOL[terrain.symbol]
    if terrain.passage == "steep":
        return "peaks"
    if terrain.passage == "dense":
        return "forest"
    return "foothills" if terrain.high else _BY_GRADE[terrain.grade]


def by_niche(terrains: Sequence[Terrain]) -> dict[Niche, list[int]]:
    """The terrain values in each niche that has any, easiest first."""
    niches: dict[Niche, list[int]] = defaultdict(list)
    for value, terrain in sorted(enumerate(terrains, 1), key=lambda pair: pair[1].grade):
        niches[niche_of(terrain)].append(value)
    return dict(niches)


def belts(niches: dict[Niche, list[int]]) -> dict[Niche, int]:
    """The niches that cover the lowlands, driest first, each with its weight."""
    arid = "grass" not in niches and bool(niches.keys() & {"salt", "barrens"})
    lowlands: dict[Niche, int] = {
        niche: share for niche, share in (_ARID if arid else _GREEN).items() if niche in niches
    }
    # With no lowland terrain, the easiest ground that there is stands in for it.
    return lowlands or {next((niche for niche in niches if niche != "water"), "water"): 1}
