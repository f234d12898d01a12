"""Roads, trails, rivers and lanes, as curves through the hexes that they link."""

import math
from functools import cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexjourney.grid.hexes import DIRECTIONS, Ints
from hexjourney.grid.layout import SPACING, Cells
from hexjourney.render.map.drawing import round_pen
from hexjourney.render.map.patch import MARGIN, centres, known, outlined, pixels, within
from hexjourney.render.map.paths import Flags, Points, chance, path_of_rows, stroking_rows
from hexjourney.render.map.style import HALO, MapStyle, faded
from hexjourney.render.view import View
from hexjourney.work import Work
from hexjourney.world.map import Way, World

_LAYERS: dict[Way, str] = {"river": "rivers", "lane": "lanes", "trail": "roads", "road": "roads"}
_WANDER: dict[Way, float] = {"river": 0.75, "lane": 0.0, "trail": 0.4, "road": 0.22}
_FAR_COLOURS = {"river": "#4f8fb0", "lane": "#8b8f99", "trail": "#9a7552", "road": "#6b3d22"}
# A short link is far quicker as dots: one, or on a fine screen a few. Any more would look rough.
_MOST_DOTS, _FINE = 3, 0.5
_BATCH = 100
_BITS = 1 << np.arange(6)
_DQ, _DR = np.array(DIRECTIONS).T


def painting_ways(
    painter: QPainter, view: View, world: World, style: MapStyle, places: Flags, hair: float
) -> Work[None]:
    """`places` is true of each cell that has one."""
    left, top, right, bottom = view.box
    rows, columns = view.grid.window((left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN))
    for way, layer in _LAYERS.items():
        part = world.plane(way)[rows, columns]
        if style.shows(layer) and len(linked := (part != 0).ravel().nonzero()[0]):
            row, column = np.divmod(linked, part.shape[1])
            cells = (row + rows.start) * view.grid.columns + column + columns.start
            if not outlined(view.grid, view.scale):
                _paint_far(painter, view, way, cells, known(world, way, cells, players=style.players), hair)
                yield
                continue
            # A way further off than this has no curve in view.
            if not within(view, centres(view.grid, cells), 3 + 3 / view.scale).any():
                continue
            curves = _curves(world, way, cells, places, players=style.players)
            curves = pixels(view, curves[within(view, curves[:, 1], 2 + 3 / view.scale)])
            if len(curves):
                yield from _stroking(painter, way, curves, view.scale)


def _paint_far(painter: QPainter, view: View, way: Way, cells: Cells, masks: Ints, hair: float) -> None:
    # Each link is in two hexes' masks, so three of the directions find them all.
    linked, direction = np.nonzero(masks[:, None] & _BITS[:3])
    steps = np.array([complex(*view.grid.centre(step)) for step in DIRECTIONS])
    starts, steps = pixels(view, centres(view.grid, cells[linked])), steps[direction] * view.scale
    painter.setPen(QPen(QColor(_FAR_COLOURS[way]), hair))
    if (dots := math.ceil(SPACING * view.scale / hair)) > (_MOST_DOTS if hair < _FINE else 1):
        painter.strokePath(path_of_rows(np.stack([starts, starts + steps], axis=1)), painter.pen())
    else:
        spots = np.concatenate([starts + steps * (dot + 0.5) / dots for dot in range(dots)])
        painter.drawPointsNp(spots.real.copy(), spots.imag.copy())  # type: ignore[arg-type]  # it needs arrays


def _curves(world: World, way: Way, cells: Cells, places: Flags, *, players: bool) -> Points:
    """A quadratic's start, control and end for each stretch, from one hex's side to another or its middle."""
    grid = world.grid
    q, r = grid.axial(cells)
    neighbours = grid.cells_at(q[:, None] + _DQ, r[:, None] + _DR)
    links = known(world, way, cells, players=players)[:, None] & _BITS != 0
    own, steps = centres(grid, cells), np.array([complex(*grid.centre(step)) for step in DIRECTIONS])
    passing = (links.sum(axis=1) == 2) & ~places[cells]
    # Easing each bend towards its neighbours straightens the zigzag of a line across the grain.
    wander = (chance(q, r, 6) - 0.5 + 1j * (chance(q, r, 7) - 0.5)) * _WANDER[way]
    nodes = own + passing * ((links * steps).sum(axis=1) * 0.24 + wander)
    found = np.minimum(np.searchsorted(cells, neighbours), len(cells) - 1)
    joined = (cells[found] == neighbours) & links.any(axis=1)[found]
    sides = (nodes[:, None] + np.where(joined, nodes[found], own[:, None] + steps)) / 2
    through = sides[passing][links[passing]].reshape(-1, 2)
    ending, direction = np.nonzero(links & ~passing[:, None])
    ends, tips = sides[ending, direction], nodes[ending]
    if way == "river":
        # A river stops just past the shore, and not in the middle of a hex of sea.
        afloat = np.array([False, *(terrain.passage == "afloat" for terrain in world.details.terrains)])
        mouths = afloat[known(world, "terrain", cells[ending], players=players)]
        tips = np.where(mouths, ends + (tips - ends) * 0.25, tips)
    return np.concatenate(
        [
            np.stack([through[:, 0], nodes[passing], through[:, 1]], axis=1),
            np.stack([ends, (ends + tips) / 2, tips], axis=1),
        ]
    )


def _along(curves: Points, first: float, last: float, steps: int) -> Points:
    return np.asarray(np.einsum("nk,ks->ns", curves, _weights(first, last, steps)))


@cache
def _weights(first: float, last: float, steps: int) -> Points:
    t = np.linspace(first, last, steps + 1, dtype=complex)
    return np.array([(1 - t) ** 2, 2 * t * (1 - t), t**2])


def _dashes(curves: Points, count: int, inked: float) -> Points:
    """`count` dashes to a whole stretch, and half as many to one that ends in the middle of its hex."""
    short = np.abs(curves[:, 0] + curves[:, 2] - 2 * curves[:, 1]) < 1e-6
    return np.concatenate(
        [
            _along(part, (i + 0.5 - inked / 2) / n, (i + 0.5 + inked / 2) / n, 2)
            for part, n in ((curves[~short], count), (curves[short], (count + 1) // 2))
            for i in range(n)
        ]
    )


def _stroking(painter: QPainter, way: Way, curves: Points, scale: float) -> Work[None]:
    rows = _along(curves, 0, 1, min(10, 1 + int(scale / 5.5) + (scale > 3.5)))
    width = scale**0.7 * 0.3

    def line(colour: QColor, breadth: float) -> Work[None]:
        pen = round_pen(colour, breadth)
        if scale < 24:
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        return _in_batches(painter, rows, pen)

    count = max(1, round(scale**0.6 * 0.42))
    if way == "river":
        if scale >= 7:
            yield from line(QColor("#3f6c84"), width * 1.15 + 1.5)
        yield from line(QColor("#8fc3d8" if scale >= 7 else "#4f8fb0"), max(1.3, width * 1.15))
    elif way == "road" and scale >= 11:
        yield from line(QColor("#5c3620"), width + 1.7)
        yield from line(QColor("#f3dfb2"), width - 0.3)
    elif way == "road":
        if scale >= 6:
            yield from line(faded(HALO, 0.45), width + 2.2)
        yield from line(QColor("#74391c"), width + 0.4)
    elif way == "trail":
        if scale >= 7:
            yield from line(faded(HALO, 0.5), width * 0.62 + 2.2)
        pen = round_pen(QColor("#5c3620"), max(1.1, width * 0.7))
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        yield from _in_batches(painter, _dashes(curves, count, 0.6), pen)
    else:
        dots = path_of_rows(_dashes(curves, count + (scale >= 7), 0.04))
        painter.strokePath(dots, round_pen(QColor("#46566b"), max(1.5, width * 0.9)))


def _in_batches(painter: QPainter, rows: Points, pen: QPen) -> Work[None]:
    """Qt is quicker with several short paths than one long one. Pale ink would show where two meet."""
    return stroking_rows(painter, rows, pen, _BATCH if pen.color().alpha() == 255 else max(len(rows), 1))
