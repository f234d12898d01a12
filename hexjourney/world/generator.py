"""Plausible terrain from a seed, for a whole map or a selection."""

import math

import numpy as np
from numpy.typing import NDArray

from hexjourney.errors import UserError
from hexjourney.grid.layout import Cells
from hexjourney.world.edits import Paint
from hexjourney.world.map import BLANK, World
from hexjourney.world.niches import Niche, belts, by_niche
from hexjourney.world.patch import Field, Mask, Patch

_MARGIN = 10  # hexes of surrounding country that a selection takes into account
_SAMPLES = 20_000
# Shares of the whole, or of the land.
_SEA, _LAKES = 0.24, 0.03
_SNOW, _PEAKS, _FOOTHILLS = 0.016, 0.09, 0.2
_FIELDS, _MARSH, _BLIGHT = 0.07, 0.03, 0.015


def generate(world: World, cells: Cells, seed: int) -> Paint:
    """Fill the cells from the map's own terrains, carrying on from whatever is painted around them."""
    if not world.details.terrains:
        raise UserError("This map has no terrains to paint with. Add one first.")
    if not len(cells):
        return Paint("terrain", cells, BLANK)
    patch = Patch(world.grid, cells, _MARGIN)
    return Paint("terrain", cells, _Landscape(world, patch, seed).finished()[patch.chosen])


def _settled(world: World) -> Mask:
    """The hexes that must not be drowned: those ashore with a place, road or trail."""
    settled = (world.layers["road"] | world.layers["trail"]) != 0
    settled[world.grid.cells(place.hex for place in world.details.places)] = True
    ashore = np.array([True, *(terrain.passage != "afloat" for terrain in world.details.terrains)])
    return np.asarray(settled & ashore[world.layers["terrain"]], dtype=bool)


def _level(field: Field, share: float, among: Mask) -> float:
    """The value that `share` of the masked hexes lie below."""
    values = field[among]
    return float(np.quantile(values[:: len(values) // _SAMPLES + 1], share)) if len(values) else math.inf


class _Landscape:
    def __init__(self, world: World, patch: Patch, seed: int) -> None:
        self._patch = patch
        self._niches = by_niche(world.details.terrains)
        self._kinds = len(world.details.terrains) + 1
        self._random = np.random.default_rng(seed % 2**64)
        self._surroundings = patch.cut(world.layers["terrain"]).copy()
        self._surroundings[patch.chosen] = BLANK
        self._settled = patch.cut(_settled(world))
        self._terrain = np.zeros(patch.shape, dtype=np.uint16)
        # A larger map has larger seas and ranges, as well as more of them.
        self._span = max(30.0, 6 * math.sqrt(max(patch.shape)))
        self._patchiness = patch.noise(self._random, 16, 4)

    def finished(self) -> NDArray[np.uint16]:
        height, sea = self._height_and_sea()
        relief = self._relief(height)
        wetness = self._patch.noise(self._random, self._span, 4) - 0.2 * height + 0.15 * self._patchiness
        self._lay_belts(wetness, ~sea)
        self._lay_damp_ground(wetness, height, sea)
        self._lay_blight(~sea)
        self._lay_ranges(relief, ~sea)
        self._lay_water(height, sea)
        self._remove_specks()
        self._join_surroundings()
        self._edge_ranges_and_shores()
        return self._terrain

    def _height_and_sea(self) -> tuple[Field, Mask]:
        height = self._patch.noise(self._random, 1.5 * self._span, 3)
        painted = self._surroundings != BLANK
        if painted.any():
            water = self._holds(self._surroundings, "water")
            height += 10 * self._patch.blurred(painted.astype(np.float32) - 2 * water, _MARGIN)
            share = max(_LAKES, water.sum() / painted.sum())
        else:
            height += 1.2 * self._patch.slope(self._random.uniform(0, math.tau))
            share = _SEA
        if "water" not in self._niches:
            return height, np.zeros_like(painted)
        if self._settled.any():
            height += 8 * self._patch.blurred(self._settled.astype(np.float32), _MARGIN / 2)
        low = height <= _level(height, share, np.ones_like(painted))
        return height, low & ~self._patch.grown(self._settled)

    def _relief(self, height: Field) -> Field:
        """Highest along the lines where a smooth field crosses zero, which wind as ranges do."""
        crests = -np.abs(self._patch.noise(self._random, self._span, self._span / 3))
        return np.asarray(crests + 0.3 * np.minimum(height, 1) + 0.2 * self._patchiness, dtype=np.float32)

    def _lay_belts(self, wetness: Field, land: Mask) -> None:
        weights = belts(self._niches)
        drier, remaining = 0, np.ones_like(land)
        for niche, weight in weights.items():
            self._lay(niche, remaining)
            drier += weight
            remaining = wetness > _level(wetness, drier / sum(weights.values()), land)

    def _lay_damp_ground(self, wetness: Field, height: Field, sea: Mask) -> None:
        fertility = self._patchiness - 1.5 * np.abs(wetness - _level(wetness, 0.65, ~sea)) - 0.5 * height
        self._lay("fields", fertility > _level(fertility, 1 - _FIELDS, ~sea))
        self._lay("mud", self._patch.grown(sea, 2) & (self._patchiness < -0.7))
        sodden = wetness - height - 0.5 * self._patchiness
        self._lay("marsh", sodden > _level(sodden, 1 - _MARSH, ~sea))

    def _lay_blight(self, land: Mask) -> None:
        taint = self._patch.noise(self._random, self._span, 7)
        # A fixed floor, so that many small maps have none.
        self._lay("blight", taint > max(2.2, _level(taint, 1 - _BLIGHT, land)))

    def _lay_ranges(self, relief: Field, land: Mask) -> None:
        outskirts = relief > _level(relief, 1 - 2 * _FOOTHILLS, land)
        self._lay("rubble", outskirts & (self._patchiness > 0.8))
        self._lay("foothills", relief > _level(relief, 1 - _FOOTHILLS, land))
        peaks = relief > _level(relief, 1 - _PEAKS, land)
        self._lay("peaks", peaks)
        self._lay("snow", (relief > _level(relief, 1 - _SNOW, land)) & ~self._patch.grown(~peaks))

    def _lay_water(self, height: Field, sea: Mask) -> None:
        waters = self._niches.get("water", [])
        deep = sea
        for index, value in enumerate(waters):
            self._terrain[deep] = value
            shelf = 0.5 / (len(waters) - index)
            deep = ~self._patch.grown(~deep) & (height < _level(height, 1 - shelf, deep))

    def _remove_specks(self) -> None:
        neighbours = list(self._patch.around(self._terrain))
        lone = np.logical_and.reduce([beside != self._terrain for beside in neighbours])
        for beside in neighbours:
            np.copyto(self._terrain, beside, where=lone & (beside != BLANK))

    def _join_surroundings(self) -> None:
        """Let the ground outside reach in by an uneven few hexes, so that the selection leaves no outline."""
        reached = self._surroundings.copy()
        if not reached.any():
            return
        for threshold in (-0.8, 0.0, 0.8):
            open_to_it = self._patchiness > threshold
            for beside in self._patch.around(reached):
                np.copyto(reached, beside, where=open_to_it & (reached == BLANK))
        np.copyto(self._terrain, reached, where=(reached != BLANK) & ~self._settled)

    def _edge_ranges_and_shores(self) -> None:
        water, high = self._holds(self._terrain, "water"), self._holds(self._terrain, "peaks", "snow")
        self._lay("foothills", self._patch.grown(high) & ~high & ~water)
        if "water" in self._niches:
            self._terrain[water & self._patch.grown(~water)] = self._niches["water"][0]

    def _holds(self, terrain: NDArray[np.uint16], *niches: Niche) -> Mask:
        table = np.zeros(self._kinds, dtype=bool)
        table[[value for niche in niches for value in self._niches.get(niche, [])]] = True
        return table[terrain]

    def _lay(self, niche: Niche, where: Mask) -> None:
        """Terrains that share a niche take it in patches."""
        values = self._niches.get(niche, [])
        if len(values) == 1:
            np.copyto(self._terrain, values[0], where=where)
        elif values and where.any():
            patchiness = self._patchiness[where]
            limits = np.quantile(patchiness, np.arange(1, len(values)) / len(values))
            self._terrain[where] = np.array(values)[np.searchsorted(limits, patchiness)]
