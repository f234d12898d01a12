"""Finding room for things that must not overlap.

The outcome is as if the whole map were laid out in order of importance. Only the part that is asked for is
worked out, with whatever more important things could crowd it, so a zoom costs the same on any map.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

import numpy as np

from hexjourney.grid.hexes import Floats, Ints
from hexjourney.grid.layout import Box
from hexjourney.render.map.lettering import Emblem, Words
from hexjourney.render.map.paths import Flags

SPILL = 40  # the most pixels that a halo or a letter's tail may pass its box
_BIN = 96  # pixels
_BATCH = 4
_BAND = 64  # things whose rivals are looked for together


class Option(NamedTuple):
    """One way to show a thing. Positions are map positions times the scale."""

    pieces: Sequence[tuple[Words | Emblem, complex]]
    boxes: Sequence[Box]
    insists: bool = False  # may pass under symbols, though never other words


class Crowd:
    def __init__(self, reaches: Floats) -> None:
        """`reaches` has a box around all the options of each thing, most important first."""
        self._reaches = np.asfortranarray(reaches)
        self._taken = np.full_like(self._reaches, np.nan)  # a box around the ink of each chosen option
        self._waiting = np.ones(len(reaches), dtype=bool)
        self._due = np.zeros(len(reaches), dtype=bool)  # wanted, as is all that could crowd it
        self._bins: dict[tuple[int, int], list[tuple[Box, bool]]] = {}  # each box, and whether it holds words
        self.chosen: dict[int, Option] = {}
        self._settled: Box = (0, 0, 0, 0)  # the latest

    def settle(self, box: Box, options: Callable[[int], Iterable[Option]], deadline: float) -> bool:
        """Find room for what may reach into the box. False if the deadline came first."""
        if overlap(box, self._settled) == box:
            return True
        newest = np.flatnonzero(_touching(self._reaches, box) & ~self._due)
        while len(newest):
            self._due[newest] = True
            downwards = newest[np.argsort(self._reaches[newest, 1])]
            rivals = np.zeros_like(self._due)
            for first in range(0, len(newest), _BAND):
                rivals[self._rivals(downwards[first : first + _BAND])] = True
            newest = np.flatnonzero(rivals)
        for count, index in enumerate(np.flatnonzero(self._due & self._waiting).tolist(), 1):
            self._place(index, options(index))
            self._waiting[index] = False
            if count % _BATCH == 0 and perf_counter() > deadline:
                return False
        self._settled = box
        return True

    def area_within(self, box: Box) -> float:
        """How much of it is taken."""
        near = {taken for key in _bins(box) for taken, _ in self._bins.get(key, ())}
        return sum(area(overlap(taken, box)) for taken in near)

    def showing(self, boxes: Iterable[Box]) -> list[Option]:
        """What has found room and reaches into any of the boxes, most important first."""
        touching = _touching(self._taken, np.reshape(list(boxes), (-1, 4)).T[:, :, None]).any(axis=0)
        return [self.chosen[index] for index in np.flatnonzero(touching).tolist()]

    def _rivals(self, things: Ints) -> Ints:
        """More important things that may be in their way, and are not yet due."""
        boxes, before = self._reaches[things], things.max()
        around = (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))
        others = np.flatnonzero(_touching(self._reaches[:before], around) & ~self._due[:before])
        left, top, right, bottom = self._reaches[others].T[:, :, None]
        meets = (left < boxes[:, 2]) & (right > boxes[:, 0]) & (top < boxes[:, 3]) & (bottom > boxes[:, 1])
        return np.asarray(others[(meets & (others[:, None] < things)).any(axis=1)])

    def _place(self, index: int, options: Iterable[Option]) -> None:
        for option in options:
            if option.boxes and all(self._free(box, option.insists) for box in option.boxes):
                self.chosen[index], words = option, isinstance(option.pieces[0][0], Words)
                left, top, right, bottom = zip(*option.boxes, strict=True)
                spill = min(SPILL, 5 + 0.6 * (bottom[0] - top[0]))
                self._taken[index] = (
                    min(left) - spill,
                    min(top) - spill,
                    max(right) + spill,
                    max(bottom) + spill,
                )
                for box in option.boxes:
                    for key in _bins(box):
                        self._bins.setdefault(key, []).append((box, words))
                return

    def _free(self, box: Box, insists: bool) -> bool:
        left, top, right, bottom = box
        for key in _bins(box):
            for (west, north, east, south), words in self._bins.get(key, ()):
                if west < right and east > left and north < bottom and south > top and (words or not insists):
                    return False
        return True


def overlap(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def area(box: Box) -> float:
    """Nothing, if it is the overlap of boxes that do not meet."""
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def _touching(boxes: Floats, box: Sequence[float] | Floats) -> Flags:
    left, top, right, bottom = boxes.T
    return np.asarray((left < box[2]) & (right > box[0]) & (top < box[3]) & (bottom > box[1]))


def _bins(box: Box) -> Iterator[tuple[int, int]]:
    for x in range(int(box[0] // _BIN), int(box[2] // _BIN) + 1):
        for y in range(int(box[1] // _BIN), int(box[3] // _BIN) + 1):
            yield x, y
