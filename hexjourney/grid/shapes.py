"""From a drawn line to hexes."""

from collections.abc import Sequence

import numpy as np
import shapely

from hexjourney.grid.hexes import Hex, as_hexes, joined
from hexjourney.grid.layout import SPACING, Grid, Point


def hexes_along(grid: Grid, points: Sequence[Point]) -> list[Hex]:
    """The run of neighbouring hexes that a drawn line follows, less the corners that it only clips."""
    dense = np.array(points, dtype=float).reshape(-1, 2)
    if len(dense) > 1:
        dense = shapely.get_coordinates(shapely.LineString(dense).segmentize(SPACING / 2))
    x, y = dense.T
    path: list[Hex] = []
    for at in as_hexes(*grid.axial_under(x, y)):
        if len(path) > 1 and path[-2].distance(at) == 1 and at != path[-1]:
            path.pop()
        if not path or at != path[-1]:
            path.append(at)
    return joined(path)
