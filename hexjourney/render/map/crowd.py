"""Finding room for things that must not overlap.

The outcome is as if the whole map were laid out in order of importance. Only the part that is asked for is
worked out, with whatever more important things could crowd it, so a zoom costs the same on any map.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

import numpy as np

from hexjourney.grid.hexes import Floats
from hexjourney.grid.layout import Box
from hexjourney.render.map.lettering import Emblem, Words
from hexjourney.render.map.paths import Flags

_BIN = 96  # pixels
_BATCH = 4


class Option(NamedTuple):
    """One way to show a thing. Positions are map positions times the scale."""

    pieces: Sequence[tuple[Words | Emblem, complex]]
    boxes: Sequence[Box]
    insists: bool = False  # shown even if it overlaps


class Crowd:
    def __init__(self, reaches: Floats, options: Callable[[int], Iterable[Option]]) -> None:
        """`reaches` has a box around all the options of each thing, most important first."""
        self._reaches, self._options = reaches, options
        self._waiting = np.ones(len(reaches), dtype=bool)
        self._bins: dict[tuple[int, int], list[Box]] = {}
        self.chosen: dict[int, Option] = {}

    def settle(self, box: Box, deadline: float) -> bool:
        """Find room for what may reach into the box. False if the deadline came first."""
        needed = self._touching(box) & self._waiting
        newest = np.flatnonzero(needed)
        while len(newest):
            boxes = self._reaches[newest]
            around = (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))
            others = np.flatnonzero(self._touching(around) & self._waiting & ~needed)
            left, top, right, bottom = self._reaches[others].T[:, :, None]
            meets = (
                (left < boxes[:, 2]) & (right > boxes[:, 0]) & (top < boxes[:, 3]) & (bottom > boxes[:, 1])
            )
            newest = others[(meets & (others[:, None] < newest)).any(axis=1)]
            needed[newest] = True
        for count, index in enumerate(np.flatnonzero(needed).tolist(), 1):
            self._place(index)
            self._waiting[index] = False
            if count % _BATCH == 0 and perf_counter() > deadline:
                return False
        return True

    def showing(self, box: Box) -> list[Option]:
        """What has found room and may reach into the box, most important first."""
        near = np.flatnonzero(self._touching(box)).tolist()
        return [option for index in near if (option := self.chosen.get(index))]

    def _touching(self, box: Sequence[float]) -> Flags:
        left, top, right, bottom = self._reaches.T
        return np.asarray((left < box[2]) & (right > box[0]) & (top < box[3]) & (bottom > box[1]))

    def _place(self, index: int) -> None:
        for option in self._options(index):
            if option.insists or all(map(self._free, option.boxes)):
                self.chosen[index] = option
                for box in option.boxes:
                    for key in _bins(box):
                        self._bins.setdefault(key, []).append(box)
                return

    def _free(self, box: Box) -> bool:
        left, top, right, bottom = box
        for key in _bins(box):
            for west, north, east, south in self._bins.get(key, ()):
                if west < right and east > left and north < bottom and south > top:
                    return False
        return True


def _bins(box: Box) -> Iterator[tuple[int, int]]:
    for x in range(int(box[0] // _BIN), int(box[2] // _BIN) + 1):
        for y in range(int(box[1] // _BIN), int(box[3] // _BIN) + 1):
            yield x, y
