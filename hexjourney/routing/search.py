"""Cheapest paths from one hex, by a wavefront that numpy advances a band of nodes at a time.

Unlike a library's Dijkstra, it needs no graph built first, spreads only as far as it is asked to, and can
stop between frames and carry on later.
"""

import numpy as np

from hexjourney.grid.hexes import DIRECTIONS, Floats, Hex, opposite
from hexjourney.routing.network import Network
from hexjourney.work import Work

# In cheapest steps. A wider band takes fewer rounds, but visits more nodes twice.
_BAND = 2
_CLEARED_AHEAD = 16  # rounds, in each of which the front moves a step at most


class Search:
    def __init__(self, network: Network, weights: Floats, start: Hex) -> None:
        self._network, self._weights, self._start = network, weights, start
        self._source = network.node(start)
        self._band = _BAND * weights.min()
        self._cost = np.empty(network.size)
        self._low = self._high = self._source  # the part of it that has been cleared
        self._clear_around(self._source, self._source)
        self._cost[self._source] = 0
        self._front = np.array([self._source])
        self._rounds = 0
        self._settled = 0.0  # no cost up to this can fall any more

    def path_to(self, goal: Hex) -> Work[tuple[Hex, ...] | None]:
        """The hexes entered on the cheapest way to a hex on the map, or None if there is no way."""
        node = self._network.node(goal)
        self._clear_around(node, node)
        while len(self._front) and self._cost[node] > self._settled:
            self._advance()
            yield
        return self._walk_back(goal) if self._cost[node] < np.inf else None

    def spread_past(self, goal: Hex) -> Work[None]:
        """Half as far again as a goal that has been found, so that the next one is likely known already."""
        node = self._network.node(goal)
        self._clear_around(node, node)
        far = 1.5 * self._cost[node]
        while len(self._front) and self._settled < far < np.inf:
            self._advance()
            yield

    def _clear_around(self, first: int, last: int) -> None:
        """Only as far as is needed, so that a short trip on a vast map takes little time and memory."""
        reach = (_CLEARED_AHEAD + 1) * int(self._network.strides.max())
        low, high = max(min(self._low, first - reach), 0), max(self._high, last + reach + 1)
        self._cost[low : self._low] = self._cost[self._high : high] = np.inf
        self._low, self._high = low, high

    def _advance(self) -> None:
        network, cost, front = self._network, self._cost, self._front
        if self._rounds % _CLEARED_AHEAD == 0:
            self._clear_around(int(front.min()), int(front.max()))
        self._rounds += 1
        so_far = cost.take(front)
        self._settled = so_far.min()
        in_band = so_far < self._settled + self._band
        nodes, so_far = front[in_band], so_far[in_band]
        if network.avoided is not None:
            free = ~network.avoided.take(nodes) | (nodes == self._source)
            nodes, so_far = nodes[free], so_far[free]

        reached = nodes[:, None] + network.strides
        kinds = network.exits.take(network.exit_row.take(nodes), axis=0)
        kinds += network.terrain.take(reached)
        offers = self._weights.take(kinds)
        offers += so_far[:, None]
        better = (offers < cost.take(reached)).ravel().nonzero()[0]
        reached = reached.take(better)
        np.minimum.at(cost, reached, offers.take(better))

        # Of the copies of a node, only the one that wrote its mark last is kept.
        front = np.concatenate([front[~in_band], reached])
        order = np.arange(len(front), dtype=np.int32)
        network.marks[front] = order
        self._front = front[network.marks.take(front) == order]

    def _walk_back(self, goal: Hex) -> tuple[Hex, ...]:
        """Of equally cheap steps, take one along a way, or else the one nearest the straight line."""
        network, start = self._network, self._start
        # Single values come more quickly from a memoryview than from an array.
        cost, weights, terrain = self._cost.data, self._weights.tolist(), network.terrain.data
        exits, exit_row = network.exits.data, network.exit_row.data
        avoided = None if network.avoided is None else network.avoided.data
        backwards = [(opposite(d), int(network.strides[d]), *DIRECTIONS[d]) for d in range(6)]
        across, down = goal.q - start.q, goal.r - start.r
        node, q, r = network.node(goal), across, down  # from the start
        path = []
        while node != self._source:
            path.append(Hex(q + start.q, r + start.r))
            here, options = cost[node], []
            for direction, stride, dq, dr in backwards:
                before = node + stride
                if cost[before] >= here or (avoided and avoided[before] and before != self._source):
                    continue
                way = exits[exit_row[before], direction]
                if cost[before] + weights[terrain[node] + way] <= here:
                    astray = abs((q + dq) * down - (r + dr) * across)
                    options.append((not way, astray, before, q + dq, r + dr))
            _, _, node, q, r = min(options)
        return tuple(reversed(path))
