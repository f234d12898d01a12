"""Cutting, copying, pasting and moving pieces of a map. Fog and hexes to avoid stay where they are."""

from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex, Ints
from hexjourney.grid.layout import OFF_MAP, Cells, Grid, Point
from hexjourney.world.edits import Edit, Paint, Revise, apply
from hexjourney.world.features import Label, Region
from hexjourney.world.map import BLANK, WAYS, Details, Way, World
from hexjourney.world.marks import Mark, hex_of, marks_within, title, turned, with_marks
from hexjourney.world.terrain_edits import with_terrains
from hexjourney.world.ways import Bits, steps_within, unlinked

_PART = 16_000


class Clip(Struct, frozen=True, eq=False):
    """Axial offsets from an anchor keep their shape on any row, column or parity."""

    grid: Grid
    details: Details  # of the map that it came from
    anchor: Hex
    q: Ints
    r: Ints
    terrain: NDArray[Any]
    ways: dict[Way, Bits]  # only steps with both ends in the clip
    marks: tuple[Mark, ...]

    def cells_at(self, grid: Grid, at: Hex) -> Cells:
        cells = np.empty_like(self.q)
        for part in _parts(len(cells)):
            cells[part] = grid.cells_at(self.q[part] + at.q, self.r[part] + at.r)
        return cells


def _parts(length: int) -> list[slice]:
    """Arithmetic on a million hexes is several times quicker in parts that fit the processor's cache."""
    return [slice(start, start + _PART) for start in range(0, length, _PART)]


def lifted(world: World, cells: Cells, anchor: Hex | None = None) -> Clip:
    """The terrain alone, which is enough to show a piece as it is carried."""
    q, r = np.empty_like(cells), np.empty_like(cells)
    for part in _parts(len(cells)):
        q[part], r[part] = world.grid.axial(cells[part])
    anchor = anchor or Hex(round(float(q.mean())), round(float(r.mean())))
    q -= anchor.q
    r -= anchor.r
    return Clip(world.grid, world.details, anchor, q, r, world.layers["terrain"][cells], {}, ())


def copied(world: World, cells: Cells, anchor: Hex | None = None) -> Clip:
    inside = world.grid.mask(cells)
    ways = {way: steps_within(world.grid, cells, world.layers[way][cells], inside) for way in WAYS}
    return replace(lifted(world, cells, anchor), ways=ways, marks=tuple(marks_within(world, inside)))


def deleted(world: World, cells: Cells) -> list[Edit]:
    details = with_marks(world.details, removed=marks_within(world, world.grid.mask(cells)))
    return [Paint("terrain", cells, BLANK), *unlinked(world, cells), Revise(details)]


def cut_out(world: World, clip: Clip) -> list[Edit]:
    """Remove just what a fresh clip holds, so that ways into it are there to be joined again."""
    cells = clip.cells_at(world.grid, clip.anchor)
    ways = [Paint(way, cells, world.layers[way][cells] & ~bits) for way, bits in clip.ways.items()]
    return [Paint("terrain", cells, BLANK), *ways, Revise(with_marks(world.details, removed=clip.marks))]


def pasted(world: World, clip: Clip, at: Hex) -> list[Edit]:
    """Blank hexes let the map show through, and terrains that the map lacks are added to it."""
    grid = world.grid
    landing = clip.cells_at(grid, at)
    on_map = landing != OFF_MAP
    cells, terrain = landing[on_map], clip.terrain[on_map]
    used = [value for value in np.flatnonzero(np.bincount(terrain)).tolist() if value != BLANK]
    details = with_terrains(world.details, [clip.details.terrains[v - 1] for v in used], clip.details.images)
    values = {each.id: value for value, each in enumerate(details.terrains, 1)}
    renumbered = np.array([BLANK, *(values.get(each.id, BLANK) for each in clip.details.terrains)], "<u2")
    painted = terrain != BLANK
    edits: list[Edit] = [Paint("terrain", cells[painted], renumbered[terrain[painted]])]
    inside, covered = grid.mask(cells), grid.mask(cells[painted])
    for way, bits in clip.ways.items():
        old, new = world.layers[way].take(cells), bits[on_map]
        linked = np.flatnonzero(old | new != 0)
        old, new, where = old[linked], new[linked], cells[linked]
        buried = steps_within(grid, where, old * painted[linked], covered)
        edits.append(Paint(way, where, old & ~buried | steps_within(grid, where, new, inside)))
    marks = [_carried(clip, mark, grid, at) for mark in clip.marks]
    marks = [mark for mark in marks if isinstance(mark, Region) or hex_of(grid, mark) in grid]
    return [Revise(with_marks(details, marks)), *edits]


def moved(world: World, clip: Clip, at: Hex) -> list[Edit]:
    for mark in (_carried(clip, mark, world.grid, at) for mark in clip.marks):
        if not isinstance(mark, Region) and hex_of(world.grid, mark) not in world.grid:
            raise UserError(f"That would push “{title(mark)[:40]}” off the map. Grow the map first.")
    edits, emptied = cut_out(world, clip), world.copy()
    apply(emptied, edits)
    return edits + pasted(emptied, clip, at)


def _carried(clip: Clip, mark: Mark, grid: Grid, at: Hex) -> Mark:
    # Between flat and pointy hexes, neighbours stay neighbours by a twelfth of a turn.
    angle = 30 * (grid.flat - clip.grid.flat)
    (from_x, from_y), (to_x, to_y) = clip.grid.centre(clip.anchor), grid.centre(at)

    def carry(point: Point) -> Point:
        if (clip.anchor, angle) == (at, 0):
            return point
        x, y = turned((point[0] - from_x, point[1] - from_y), angle)
        return round(x + to_x, 4), round(y + to_y, 4)

    if isinstance(mark, Label):
        return replace(mark, at=carry(mark.at))
    if isinstance(mark, Region):
        return replace(mark, rings=tuple(tuple(map(carry, ring)) for ring in mark.rings))
    landing = Hex(mark.hex.q - clip.anchor.q + at.q, mark.hex.r - clip.anchor.r + at.r)
    return replace(mark, hex=landing)
