"""Filling a map in from its picture, and keeping track of which hexes are only guesses."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hexjourney.errors import UserError
from hexjourney.grid.layout import OFF_MAP, Cells, Grid
from hexjourney.work import Measured, part
from hexjourney.world.edits import Edit, Paint
from hexjourney.world.features import Underlay
from hexjourney.world.map import BLANK, World
from hexjourney.world.tracing.classifier import UNLABELLED, Hexes, classify
from hexjourney.world.tracing.guesses import DOUBT, guessed
from hexjourney.world.tracing.looks import Pixels, describe
from hexjourney.world.tracing.placing import Size, bounds, to_pixels

MOST_HEXES = 500 * 500
MOST_TERRAINS = 64
_READING = 0.55  # of the time


class Lesson(Struct, frozen=True, eq=False):
    """The hexes on a picture, and the GM's examples among them. It shares nothing with the open map."""

    grid: Grid
    cells: Cells
    examples: NDArray[np.uint16]  # for each of the cells, BLANK where it is to be filled


def lesson_of(world: World, underlay: Underlay, size: Size) -> Lesson:
    """Raises UserError, saying what to do, if there is nothing to fill or too little to go by."""
    cells = world.grid.cells_touching(bounds(underlay, size)).ravel()
    x, y = to_pixels(underlay, *world.grid.centres(cells))
    cells = cells[(x >= 0) & (x <= size[0]) & (y >= 0) & (y <= size[1])]
    if not len(cells):
        raise UserError("The picture lies off the map. Line it up first, or press Fit Map to Picture.")
    if len(cells) > MOST_HEXES:
        raise UserError(
            f"The picture covers {len(cells):,} hexes, and at most {MOST_HEXES:,} can be filled in. "
            "Check its scale, or crop the map."
        )
    examples = np.where(guessed(world)[cells], BLANK, world.layers["terrain"][cells]).astype(np.uint16)
    if examples.all():
        raise UserError(
            "Every hex on the picture is painted already, and only blank hexes are filled in. "
            "Rub some out with the Eraser, or start afresh with File › New Map from a Picture."
        )
    kinds = len(np.unique(examples[examples != BLANK]))
    if kinds < 2:
        raise UserError(
            "Paint examples of at least two terrains first. Choose a terrain from the list, "
            "then click about five hexes where the picture shows it."
        )
    if kinds > MOST_TERRAINS:
        raise UserError(f"At most {MOST_TERRAINS} terrains can be told apart, and {kinds} are painted here.")
    return Lesson(world.grid, cells, examples)


def fill_in(lesson: Lesson, pixels: Pixels, underlay: Underlay) -> Measured[list[Edit]]:
    """`underlay` says where these pixels lie, so its scale is theirs if the picture has been shrunk."""
    grid, cells, blank = lesson.grid, lesson.cells, lesson.examples == BLANK
    x, y = grid.centres(cells)
    looks = yield from part(describe(pixels, *to_pixels(underlay, x, y), 1 / underlay.scale), 0, _READING)
    index = np.full(grid.size + 1, OFF_MAP)  # the extra entry answers for OFF_MAP
    index[cells] = np.arange(len(cells))
    neighbours = np.stack([index[grid.neighbours(cells, direction)] for direction in range(6)])
    terrains = np.unique(lesson.examples[~blank])
    labels = np.where(blank, UNLABELLED, np.searchsorted(terrains, lesson.examples))
    hexes = Hexes(looks, np.stack([x, y], axis=1), neighbours, labels)
    best, doubtful = yield from part(classify(hexes), _READING, 1)
    values = terrains[best[blank]]
    marked = np.where(doubtful[blank], values | DOUBT, values)
    return [Paint("terrain", cells[blank], values), Paint("guess", cells[blank], marked)]
