"""Maps in all four layouts that straddle the origin, and checks that any map must pass."""

from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from hexjourney.grid.hexes import Hex, line, opposite
from hexjourney.grid.layout import Grid
from hexjourney.grid.loops import outline
from hexjourney.world.edits import apply, link
from hexjourney.world.features import Label, Note, Place, Region
from hexjourney.world.map import WAYS, Details, World
from hexjourney.world.terrain import terrain_set

LAYOUTS = [
    Grid(16, 15, orientation, parity, left=-7, top=-6)
    for orientation in ("pointy", "flat")
    for parity in ("odd", "even")
]
ORIGIN = Hex(0, 0)


def layout_name(grid):
    return f"{grid.orientation}-{grid.parity}"


def furnished(grid):
    """Grassland, with seven hexes of woods about the origin, a road through them and one of each mark."""
    world = World.blank(grid, Details("Vale", terrain_set("temperate")))
    wood = grid.cells([ORIGIN], 1)
    world.layers["terrain"][:] = world.terrain_value("grassland")
    world.layers["terrain"][wood] = world.terrain_value("woods")
    apply(world, [link(world, "road", line(Hex(-3, 0), Hex(3, 0)))])
    world.details = replace(
        world.details,
        places=(Place("Ürik 砂", ORIGIN, "town", gm_note="A buried bell"),),
        labels=(Label("Old Wood", grid.centre(Hex(0, -1)), size=0.5),),
        regions=(Region("The Chase", outline(grid, wood)),),
        notes=(Note(Hex(0, 1), "Wolves at dusk"),),
    )
    return world


def steps(world, way):
    """Each step of a way as the set of its two hexes, having checked that both ends agree."""
    found = set()
    for at in world.grid.hexes(np.flatnonzero(world.layers[way])):
        for direction in range(6):
            if world.value(way, at) >> direction & 1:
                assert world.value(way, at.neighbour(direction)) >> opposite(direction) & 1, (way, at)
                found.add(frozenset((at, at.neighbour(direction))))
    return found


def steps_along(*path):
    return {frozenset(pair) for pair in pairwise(path)}


def assert_sound(world):
    for way in WAYS:
        steps(world, way)
    assert world.layers["terrain"].max() <= len(world.details.terrains)
    assert all(mark.hex in world.grid for mark in (*world.details.places, *world.details.notes))


def hexes_of(world, terrain_id):
    return set(world.grid.hexes(np.flatnonzero(world.layers["terrain"] == world.terrain_value(terrain_id))))


def around(at, radius=1):
    reach = range(-radius, radius + 1)
    return {Hex(at.q + q, at.r + r) for q in reach for r in reach if abs(q + r) <= radius}
