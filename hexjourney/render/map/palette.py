"""How each terrain value is drawn, as tables that whole arrays of hexes can index."""

import numpy as np
from PySide6.QtGui import QColor

from hexjourney.render.map.style import PAPER, MapStyle, mixed
from hexjourney.render.map.symbols import GRADE_COLOURS, art_of, own_image
from hexjourney.world.map import Details

LAND, SEA, NOTHING = 0, 1, 2


class Palette:
    def __init__(self, details: Details, style: MapStyle) -> None:
        terrains = details.terrains
        colours = [GRADE_COLOURS[each.grade] if style.grades else each.colour for each in terrains]
        if style.ink_saving:
            colours = [mixed(colour, "white", 0.5 if style.grades else 0.82).name() for colour in colours]
        self.colours = ["#ffffff" if style.ink_saving else PAPER, *colours]
        self.pixels = np.array([QColor(colour).rgba() for colour in self.colours], dtype=np.uint32)
        self.arts = [None, *map(art_of, terrains)]
        self.images = [None, *(own_image(each, details.images) for each in terrains)]
        self.pictured = np.array([image is not None for image in self.images])
        self.cover = np.where(self.pictured, 1, [art.cover if art else 0 for art in self.arts])
        self.height = np.array([art.height if art else 0 for art in self.arts], dtype=np.float32)
        self.rough = np.array([art.rough if art else 0 for art in self.arts], dtype=np.float32)
        self.kind = np.array([NOTHING, *(SEA if each.passage == "afloat" else LAND for each in terrains)])
        self.height[self.kind == SEA] = -0.22
        # The order of painting: low ground, high ground, seas, and last the blank paper.
        self.by_rank = np.lexsort((self.height, self.kind))
        self.rank = np.argsort(self.by_rank)
        self.shallows = next(
            (c for c, kind in zip(self.colours, self.kind, strict=True) if kind == SEA), PAPER
        )
