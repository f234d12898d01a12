"""Kinds of ground, and the sets of them that ship with the app."""

from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from hexjourney.bundled import bundled

GRADE_NAMES = {1: "Easy", 2: "Moderate", 3: "Hard", 4: "Severe", 5: "Daunting"}
TERRAIN_SETS = {"athas": "Athas", "temperate": "Temperate"}

# Mounts must be coaxed over steep ground and refuse dense ground; wagons cross neither.
Passage = Literal["open", "steep", "dense", "afloat"]
Grade = Annotated[int, Meta(ge=1, le=5)]
Cost = Annotated[float, Meta(ge=0.25, le=100)]


class Terrain(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    colour: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
    grade: Grade
    cost: Cost  # movement points a mile
    symbol: str = ""  # one of the app's inked symbols
    image: str = ""  # a key of the map's images, drawn in place of the symbol
    passage: Passage = "open"
    high: bool = False  # sees further when exploring
    lane_as: str = ""  # the terrain that a step along a lane counts as
    stand_in: bool = False  # the cost is ours, not a published figure


class _TerrainFile(Struct):
    terrain: tuple[Terrain, ...]


@cache
def terrain_set(name: str) -> tuple[Terrain, ...]:
    data = bundled("resources", "terrains", f"{name}.toml").read_bytes()
    return msgspec.toml.decode(data, type=_TerrainFile).terrain
