"""The map laid out for searching: every hex is a node, and each direction is one fixed stride."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.grid.hexes import DIRECTIONS, Floats, Hex
from hexjourney.routing.survey import Step
from hexjourney.routing.surveyor import TRAVELLED_WAYS, step_onto
from hexjourney.world.map import World

_LEAVES = (np.arange(256)[:, None] >> np.arange(6) & 1).astype(bool)  # by way bits, then direction


class Network:
    """A snapshot: build another when the map changes.

    Lines of hexes (rows if pointy, columns if flat) lie end to end with blank nodes between them, so
    no step needs a test for the map's edge.
    """

    def __init__(self, world: World, *, avoiding: bool = True) -> None:
        grid, terrains = world.grid, world.details.terrains
        self.grid = grid
        lines, length = (grid.columns, grid.rows) if grid.flat else (grid.rows, grid.columns)
        self._width = length + 3
        self._scale = (self._width, 1) if grid.flat else (1, self._width)
        self._first = 0
        self._first = 2 * self._width - self.node(grid.hex_of(0))
        self.size = (lines + 6) * self._width
        self.strides = np.array([step.q * self._scale[0] + step.r * self._scale[1] for step in DIRECTIONS])
        self.terrain = self._spread(world.plane("terrain"))

        # A step's kind is the terrain entered, plus the block of kinds for the way that it follows.
        block = len(terrains) + 1
        self.kinds: list[Step | None] = [
            step
            for way in (None, *TRAVELLED_WAYS)
            for step in (None, *(step_onto(terrain, way, terrains) for terrain in terrains))
        ]
        ways = [self._spread(world.plane(way)) for way in TRAVELLED_WAYS]
        on_a_way = np.flatnonzero((ways[0] | ways[1] | ways[2]) != 0)
        self.exits = np.zeros((len(on_a_way) + 1, 6), dtype=np.intp)
        for number, bits in reversed(list(enumerate(ways, 1))):
            self.exits[1:][_LEAVES[bits[on_a_way]]] = number * block
        self.exit_row = np.zeros(self.size, dtype=np.int32)
        self.exit_row[on_a_way] = np.arange(1, len(on_a_way) + 1)
        self.marks = np.empty(self.size, dtype=np.int32)  # scrap paper for any one step of a search
        # An avoided hex can be entered but not left, so it can still be a waypoint.
        avoid = world.plane("avoid")
        self.avoided = self._spread(avoid != 0) if avoiding and avoid.any() else None

    def node(self, at: Hex) -> int:
        return self._first + at.q * self._scale[0] + at.r * self._scale[1]

    def weights(self, weigh: Callable[[Step], float]) -> Floats:
        """What each kind of step costs; infinity where it cannot be taken."""
        return np.array([np.inf if step is None else weigh(step) for step in self.kinds], dtype=np.float64)

    def _spread(self, plane: NDArray[Any]) -> NDArray[Any]:
        grid, pair = self.grid, 2 * self._width - 1
        lines = plane.T if grid.flat else plane
        nodes = np.zeros(self.size, dtype=plane.dtype)
        for odd in range(min(2, len(lines))):
            start = self.node(grid.hex_of(odd if grid.flat else odd * grid.columns))
            count, length = lines[odd::2].shape
            nodes[start : start + count * pair].reshape(count, pair)[:, :length] = lines[odd::2]
        return nodes
