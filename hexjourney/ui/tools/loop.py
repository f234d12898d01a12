"""The outline that a drag draws round what it will select."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtGui import QPainter

from hexjourney.grid.layout import Point
from hexjourney.render.track_line import Line
from hexjourney.render.view import Extent, View
from hexjourney.ui.tools.highlight import BLUE, WIDTH

_BETWEEN_MOVES, _BETWEEN_STEPS = 4, 50  # pixels: along a hand's line, and along a straight one
_MOST_STEPS = 200


class Loop:
    def __init__(self, drawn: Sequence[Point], corners: Sequence[Point]) -> None:
        """It follows what was `drawn` by hand, and then goes straight from each corner to the next."""
        self._drawn, self._corners = drawn, corners
        self._lines: dict[float, list[Line]] = {}

    def paint(self, painter: QPainter, view: View) -> None:
        for line in self._at(view.scale):
            line.paint(painter, view, BLUE)

    def extent(self, view: View) -> Extent:
        return {key: box for line in self._at(view.scale) for key, box in line.extent(view).items()}

    def _at(self, scale: float) -> list[Line]:
        if scale not in self._lines:
            lines = self._lines[scale] = []
            if len(self._drawn) > 1:
                points = np.array(self._drawn, dtype=float).view(complex).ravel() * scale
                lines.append(Line(points, _BETWEEN_MOVES, WIDTH, dotted=False))
            for start, end in pairwise(complex(*corner) * scale for corner in self._corners):
                steps = min(_MOST_STEPS, 1 + math.floor(abs(end - start) / _BETWEEN_STEPS))
                lines.append(Line(np.linspace(start, end, steps + 1), _BETWEEN_STEPS, WIDTH, dotted=False))
        return self._lines[scale]
