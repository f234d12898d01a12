"""Edits as values. Applying some gives back the ones that undo them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from hexjourney.grid.hexes import Hex, opposite
from hexjourney.grid.layout import OFF_MAP, Cells, Grid
from hexjourney.world.map import Details, Layer, Layers, Way, World


class Paint(Struct, frozen=True, eq=False):
    layer: Layer
    cells: Cells
    values: NDArray[Any] | int


class Revise(Struct, frozen=True):
    details: Details


class Regrid(Struct, frozen=True, eq=False):
    grid: Grid
    layers: Layers


Edit = Paint | Revise | Regrid


def apply(world: World, edits: Iterable[Edit]) -> list[Edit]:
    """Change the map, and return the edits that change it back. Those that did nothing are left out."""
    undo = [inverse for edit in edits if (inverse := _apply_one(world, edit))]
    return undo[::-1]


def _apply_one(world: World, edit: Edit) -> Edit | None:
    match edit:
        case Paint(layer, cells, values):
            old = world.layers[layer][cells]
            differs = old != values
            if not differs.any():
                return None
            world.layers[layer][cells] = values
            return Paint(layer, cells, old) if differs.all() else Paint(layer, cells[differs], old[differs])
        case Revise(details):
            previous, world.details = world.details, details
            return None if previous == details else Revise(previous)
        case Regrid(grid, layers):
            inverse = Regrid(world.grid, world.layers)
            world.grid, world.layers = grid, layers
            return inverse


def revise(world: World, **changes: object) -> Revise:
    return Revise(replace(world.details, **changes))


def link(world: World, way: Way, path: Sequence[Hex], *, erase: bool = False) -> Paint:
    """Draw or erase a way along a run of neighbouring hexes. Steps that leave the map are skipped."""
    bits: dict[int, int] = {}
    for (start, here), (end, there) in pairwise(zip(path, map(world.grid.cell, path), strict=True)):
        if OFF_MAP not in (here, there) and here != there:
            direction = start.direction_to(end)
            bits[here] = bits.get(here, 0) | 1 << direction
            bits[there] = bits.get(there, 0) | 1 << opposite(direction)
    cells, masks = np.array(list(bits), dtype=np.intp), np.array(list(bits.values()), dtype=np.uint8)
    old = world.layers[way][cells]
    return Paint(way, cells, old & ~masks if erase else old | masks)
