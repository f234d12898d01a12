"""Between hexes and free shapes."""

from collections.abc import Sequence

import numpy as np
import shapely

from hexjourney.grid.hexes import Hex, as_hexes, joined
from hexjourney.grid.layout import SPACING, Cells, Grid, Point
from hexjourney.grid.rims import open_sides, rim

Ring = tuple[Point, ...]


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


def edges(grid: Grid, cells: Cells) -> np.ndarray:
    """The hex sides between the cells and everything else, as an array of [[x, y], [x, y]]."""
    chosen = grid.mask(cells)
    return open_sides(grid, chosen, np.flatnonzero(rim(grid, chosen)))


def outline(grid: Grid, cells: Cells) -> tuple[Ring, ...]:
    """The closed rings around the cells, holes included; `Area` turns them back into a shape."""
    # Rounding makes the corners that neighbours share exactly equal.
    sides = shapely.multilinestrings(np.round(edges(grid, cells), 4)) if len(cells) else shapely.Polygon()
    rings = shapely.get_parts(shapely.line_merge(sides))
    return tuple(tuple((x, y) for x, y in shapely.get_coordinates(ring).tolist()) for ring in rings)
