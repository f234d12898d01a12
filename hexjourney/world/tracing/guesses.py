"""Which hexes were filled in from the picture, and which are the GM's own.

The guess layer holds the terrain that was filled in. Once any tool paints another there, the two differ, and
the hex is the GM's.
"""

import numpy as np

from hexjourney.grid.layout import Cells
from hexjourney.grid.rims import Mask
from hexjourney.world.edits import Edit, Paint
from hexjourney.world.map import BLANK, World

DOUBT = np.uint16(0x8000)  # added to a guess that the GM should check


def guessed(world: World) -> Mask:
    terrain = world.layers["terrain"]
    return np.asarray((terrain != BLANK) & (world.layers["guess"] & ~DOUBT == terrain))


def doubtful(world: World) -> Mask:
    return np.asarray(world.layers["guess"] == world.layers["terrain"] | DOUBT)


def examples(world: World) -> Mask:
    return np.asarray((world.layers["terrain"] != BLANK) & ~guessed(world))


def taught(cells: Cells, value: int) -> list[Edit]:
    """Paint examples. Painting a guess with its own terrain says that it was right."""
    return [Paint("terrain", cells, value), Paint("guess", cells, BLANK)]


def dismissed(world: World, cells: Cells) -> Paint:
    """Take the marks off. The hexes are still guesses, which another fill may change."""
    return Paint("guess", cells, world.layers["guess"][cells] & ~DOUBT)


def forgotten(world: World) -> Paint:
    return Paint("guess", np.flatnonzero(world.layers["guess"]), BLANK)
