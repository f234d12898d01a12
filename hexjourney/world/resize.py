"""Growing and cropping a map. Hexes keep their coordinates, and so their numbers."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.grid.layout import Grid
from hexjourney.grid.loops import outline
from hexjourney.world.edits import Edit, Regrid, Revise
from hexjourney.world.features import Region
from hexjourney.world.map import UNKNOWN, WAYS, World, blank_layers
from hexjourney.world.marks import Mark, marks_within, with_marks
from hexjourney.world.regions import area_of
from hexjourney.world.ways import steps_within

Window = tuple[slice, slice]  # rows and columns


class Losses(Struct, frozen=True):
    painted: int  # hexes with terrain
    ways: int  # hexes that a way runs through
    marks: list[Mark]


def grown(grid: Grid, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> Grid:
    """The grid with so many columns or rows added on each side. Fewer than none crops."""
    if max(-left, -right) >= grid.columns or max(-top, -bottom) >= grid.rows:
        raise UserError("That would crop away the whole map.")
    columns, rows = grid.columns + left + right, grid.rows + top + bottom
    limits.check_map_size(columns, rows)
    return replace(grid, columns=columns, rows=rows, left=grid.left - left, top=grid.top - top)


def losses(world: World, grid: Grid) -> Losses:
    outside = np.ones((world.grid.rows, world.grid.columns), dtype=bool)
    outside[_shared(world.grid, grid)] = False
    if not outside.any():
        return Losses(0, 0, [])
    ways = np.bitwise_or.reduce([world.plane(way)[outside] for way in WAYS])
    painted = np.count_nonzero(world.plane("terrain")[outside])
    return Losses(int(painted), int(np.count_nonzero(ways)), marks_within(world, outside.ravel()))


def resized(world: World, grid: Grid) -> list[Edit]:
    if grid == world.grid:
        return []
    result = World(grid, world.details, blank_layers(grid))
    # Where the GM uses fog, new land starts out hidden from the players.
    if (world.layers["fog"] == UNKNOWN).any():
        result.layers["fog"][:] = UNKNOWN
    for layer in world.layers:
        result.plane(layer)[_shared(grid, world.grid)] = world.plane(layer)[_shared(world.grid, grid)]
    everywhere = np.ones(grid.size, dtype=bool)
    for way in WAYS:
        cells = np.flatnonzero(result.layers[way])
        result.layers[way][cells] = steps_within(grid, cells, result.layers[way][cells], everywhere)
    details = with_marks(world.details, removed=losses(world, grid).marks)
    if details.regions:
        details = replace(details, regions=tuple(_cropped(r, world.grid, grid) for r in details.regions))
    return [Regrid(grid, result.layers), Revise(details)]


def _cropped(region: Region, old: Grid, new: Grid) -> Region:
    cells = area_of(region).cells(new)
    shrunk = len(cells) < len(area_of(region).cells(old))
    return replace(region, rings=outline(new, cells)) if shrunk else region


def _shared(grid: Grid, other: Grid) -> Window:
    """The part of one grid's layers that the other also has."""
    top, left = other.top - grid.top, other.left - grid.left
    return (
        slice(max(top, 0), max(top + other.rows, 0)),
        slice(max(left, 0), max(left + other.columns, 0)),
    )
