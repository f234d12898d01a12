"""Two maps that differ only in what players must not know."""

import numpy as np
from msgspec.structs import replace

from hexjourney.grid.hexes import Hex, line
from hexjourney.grid.loops import outline
from hexjourney.world.edits import apply, link
from hexjourney.world.features import Label, Note, Place, Region
from hexjourney.world.map import UNKNOWN
from hexjourney.world.terrain import Terrain
from tests.builders import plain_world

FOG_FROM_ROW = 8
WORD = "Zyx"  # in every secret


def fogged_world():
    places = (Place("Tyr", Hex(1, 2), "city"), Place("Lost Well", Hex(3, 11), "oasis", visibility="rumoured"))
    world = plain_world(places=places)
    world.plane("fog")[FOG_FROM_ROW:] = UNKNOWN
    apply(world, [link(world, "road", line(Hex(3, 5), Hex(3, FOG_FROM_ROW - 1)))])
    return with_region(world, last_row=FOG_FROM_ROW)


def with_region(world, last_row):
    rings = outline(world.grid, np.arange(5 * world.grid.columns, (last_row + 1) * world.grid.columns))
    world.details = replace(world.details, regions=(Region("The Flats", rings),))
    return world


def secretive_world():
    world = with_region(fogged_world(), last_row=12)
    grid, details, hidden = world.grid, world.details, Hex(5, 10)
    lair = Terrain("lair", f"{WORD} ground", "#102030", 5, 9, image=WORD)
    places = (
        *(replace(place, gm_note=WORD) for place in details.places),
        Place(f"{WORD} Vault", Hex(7, 2), "ruin", visibility="secret"),
        Place(f"{WORD} Tomb", Hex(13, 2), "ruin", visibility="secret"),
        Place(f"{WORD} Shrine", Hex(9, 3), "ruin", visibility="secret"),
        Place(f"{WORD} Town", hidden, "town", note=WORD),
    )
    world.details = replace(
        details,
        terrains=(lair, *details.terrains),
        places=places,
        labels=(Label(WORD, grid.centre(Hex(4, 4)), secret=True), Label(WORD, grid.centre(hidden))),
        regions=(
            *details.regions,
            Region(WORD, outline(grid, grid.cells([Hex(4, 3)], 1)), secret=True),
            Region(WORD, outline(grid, grid.cells([hidden], 1))),
        ),
        notes=(Note(Hex(2, 2), WORD),),
        images={WORD: WORD.encode()},
    )
    world.layers["terrain"] += 1
    world.plane("terrain")[FOG_FROM_ROW:] = 1
    world.plane("avoid")[5] = 1
    ways = (link(world, "road", line(Hex(3, 5), Hex(3, 12))), link(world, "river", line(hidden, Hex(9, 10))))
    apply(world, ways)
    return world
