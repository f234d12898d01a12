"""The map: arrays with a value for each hex, and an immutable record of everything else."""

from typing import Annotated, Any, Literal, get_args

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from hexjourney import limits
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Grid
from hexjourney.grid.numbering import Numbering
from hexjourney.world.features import Label, Note, Place, Region, Underlay
from hexjourney.world.terrain import Terrain

# In a way's layer, bit d is set where the way leaves in direction d. That neighbour has the opposite bit.
Way = Literal["road", "trail", "river", "lane"]
Layer = Literal["terrain", "fog", "avoid", "guess"] | Way  # for the guess layer, see `tracing.guesses`
Layers = dict[Layer, NDArray[Any]]
WAYS: tuple[Way, ...] = get_args(Way)
LAYER_TYPES: dict[Layer, str] = {
    "terrain": "<u2",
    "fog": "u1",
    "avoid": "u1",
    **dict.fromkeys(WAYS, "u1"),
    "guess": "<u2",
}

BLANK = 0  # any other terrain value n means details.terrains[n - 1]
EXPLORED, SEEN, UNKNOWN = 0, 1, 2


class Details(Struct, frozen=True, omit_defaults=True):
    name: str
    terrains: tuple[Terrain, ...]
    miles_per_hex: Annotated[float, Meta(ge=0.01, le=1000)] = 5.0
    numbering: Numbering = Numbering()
    places: tuple[Place, ...] = ()
    labels: tuple[Label, ...] = ()
    regions: tuple[Region, ...] = ()
    notes: tuple[Note, ...] = ()
    underlay: Underlay | None = None
    images: dict[str, bytes] = {}  # image files as the GM gave them; replace the dict, never change it

    @property
    def marks(self) -> tuple[tuple[Place | Label | Region | Note, ...], ...]:
        """Quick to compare while they are unchanged, however many there are."""
        return self.places, self.labels, self.regions, self.notes


def blank_layers(grid: Grid) -> Layers:
    limits.check_map_size(grid.columns, grid.rows)
    return {layer: np.zeros(grid.size, dtype=kind) for layer, kind in LAYER_TYPES.items()}


class World(Struct, eq=False):
    """Once a map is open, change it only through `edits.apply`."""

    grid: Grid
    details: Details
    layers: Layers  # flat, indexed by cell
    _place_index: tuple[tuple[Place, ...], dict[Hex, list[Place]]] = (), {}

    @classmethod
    def blank(cls, grid: Grid, details: Details) -> World:
        return cls(grid, details, blank_layers(grid))

    def copy(self) -> World:
        return World(self.grid, self.details, {name: values.copy() for name, values in self.layers.items()})

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, World)
            and (self.grid, self.details) == (other.grid, other.details)
            and all(np.array_equal(values, other.layers[name]) for name, values in self.layers.items())
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def plane(self, layer: Layer) -> NDArray[Any]:
        """A layer as rows and columns, sharing its memory."""
        return self.layers[layer].reshape(self.grid.rows, self.grid.columns)

    def value(self, layer: Layer, at: Hex) -> int:
        cell = self.grid.cell(at)
        return 0 if cell == OFF_MAP else int(self.layers[layer][cell])

    def terrain_at(self, at: Hex) -> Terrain | None:
        value = self.value("terrain", at)
        return None if value == BLANK else self.details.terrains[value - 1]

    def terrain_value(self, terrain_id: str) -> int:
        return [terrain.id for terrain in self.details.terrains].index(terrain_id) + 1

    def terrain_counts(self) -> dict[Terrain, int]:
        """How many hexes have each terrain that is on the map."""
        terrains = self.details.terrains
        counts = np.bincount(self.layers["terrain"], minlength=len(terrains) + 1)[1:].tolist()
        return {terrain: count for terrain, count in zip(terrains, counts, strict=True) if count}

    def places_at(self, at: Hex) -> list[Place]:
        if self._place_index[0] is not self.details.places:
            index: dict[Hex, list[Place]] = {}
            for place in self.details.places:
                index.setdefault(place.hex, []).append(place)
            self._place_index = (self.details.places, index)
        return self._place_index[1].get(at, [])

    def number(self, at: Hex) -> str:
        return self.details.numbering.number(self.grid, at)

    def name_of(self, at: Hex) -> str:
        """What the GM calls a hex: its place, secret or not, or else its number."""
        return next((place.name for place in self.places_at(at) if place.name), f"Hex {self.number(at)}")
