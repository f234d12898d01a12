"""Places, names, labels and note marks: which show at a scale, and which give way to which."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from hexjourney.grid.hexes import Floats, Ints
from hexjourney.grid.layout import OFF_MAP, Box, Grid
from hexjourney.render.map import placing
from hexjourney.render.map.crowd import Crowd, Option, overlap
from hexjourney.render.map.lettering import Emblem
from hexjourney.render.map.patch import centres
from hexjourney.render.map.paths import Points
from hexjourney.render.map.regions import shape_of
from hexjourney.render.map.style import MapStyle
from hexjourney.render.map.symbols import symbol_of
from hexjourney.world.features import PLACE_KINDS
from hexjourney.world.map import Details

CLOSE = 11  # pixels of hex radius, from which every place and label is shown
_RANKS = {kind: rank for rank, kind in enumerate(PLACE_KINDS)}
# For each kind of place: its relative size, and the scales from which its symbol and its name show.
_SIZE = np.array([1.42, 1.1, 0.92, 0.95, 0.88, 0.92, 0.88, 0.85, 0.88, 0.75])
_SYMBOL_FROM = np.array([0, 1.2, 2.4, 2.4, 3, 2.4, 3, 3, 3, 3.5])
_NAME_FROM = np.array([0, 2.4, 5, 5, 6, 6, 6, 6.5, 6, 7.5])
_ELBOW_ROOM = 110  # pixels that a place has to itself on a crowded map seen from afar
_CROWDED = 400  # places
# It is handed its layout: one that held it would make a cycle, and keep large arrays until a collection.
Choices = Callable[["Layout", int], Iterable[Option]]


class Roll:
    """What there is to show, as arrays that serve every scale."""

    def __init__(self, grid: Grid, details: Details, style: MapStyle) -> None:
        self.grid, self.marks = grid, details.marks
        places = details.places if style.shows("places") else ()
        ranks = np.array([_RANKS.get(place.kind, len(_RANKS) - 1) for place in places], dtype=np.intp)
        cells = grid.cells_of(place.hex for place in places)
        order = np.argsort(ranks, kind="stable")
        order = order[cells[order] != OFF_MAP]
        self.places = [places[index] for index in order.tolist()]
        self.ranks, self.spots = ranks[order], centres(grid, cells[order])
        self.featured = np.flatnonzero(np.isin(cells[order], grid.cells_of(style.featured)))
        self.name_widths = np.array([_widest(place.name[: placing.LONGEST_NAME]) for place in self.places])
        labels = [label for label in details.labels if label.text.strip() and style.shows("labels")]
        self.labels = sorted(labels, key=lambda label: -label.size)
        self.label_spots = np.array([complex(*label.at) for label in self.labels], dtype=complex)
        self.label_sizes = np.array([label.size for label in self.labels])
        self.label_widths = np.array([_widest(label.text) for label in self.labels])
        self.label_lines = np.array([len(label.text.splitlines()) for label in self.labels])
        self.label_angles = np.radians([label.angle for label in self.labels])
        regions = details.regions if style.shows("regions") else ()
        self.shapes = [shape_of(region) for region in regions if region.name.strip() and region.rings]
        notes = grid.cells_of(note.hex for note in (details.notes if style.shows("notes") else ()))
        self.note_spots = centres(grid, notes[notes != OFF_MAP])


def _widest(text: str) -> float:
    """More than the text can measure, in letter heights."""
    if not text.isascii():
        return len(text) * 1.5
    return len(text) * (0.9 if text[1:].islower() else 1.15)


def _scaled(box: Box, scale: float) -> Box:
    return box[0] * scale, box[1] * scale, box[2] * scale, box[3] * scale


class Layout:
    """Everything that may show at one scale, in order of importance."""

    def __init__(self, roll: Roll, scale: float, style: MapStyle) -> None:
        self._roll, self._scale = roll, scale
        self._sheet = _scaled(roll.grid.bounds(), scale)
        self._frame = style.frame and _scaled(style.frame, scale)
        self._markers = [_scaled(marker, scale) for marker in style.markers]
        self._spots = roll.spots * scale
        # Sizes go in steps, so that sprites outlast a small zoom.
        step = 2 ** (math.floor(math.log2(scale) * 3) / 3)
        self._radii = np.round(_SIZE[roll.ranks] * min(40, max(5.4, 3.4 + step * 0.46, step * 0.7)) * 2) / 2
        letters = min(22, 11 + step * 0.17) * (0.62 + 0.46 * _SIZE[roll.ranks])
        self._letters = np.round(letters).astype(np.intp)
        self._reaches: list[Floats] = []
        self._things: list[tuple[Choices, Ints]] = []
        self._emblem_of = np.zeros(len(roll.places), dtype=np.intp)

        shown = self._uncrowded(np.flatnonzero(_SYMBOL_FROM[roll.ranks] <= scale))
        if len(featured := roll.featured):
            self._add_emblems(featured)
            self._add_names(featured[roll.name_widths[featured] > 0])
            shown = np.setdiff1d(shown, featured)
        named = shown[(_NAME_FROM[roll.ranks[shown]] <= scale) & (roll.name_widths[shown] > 0)]
        named = named if style.shows("names") else named[:0]
        # From afar, lesser places give way to the names of cities and regions.
        first = len(PLACE_KINDS) if scale >= 6 else 1
        self._add_emblems(shown[roll.ranks[shown] < first])
        self._add_names(named[roll.ranks[named] == 0])
        self._add_emblems(shown[(roll.ranks[shown] >= first) & (roll.ranks[shown] == 1)])
        self._add_notes()
        self._add_labels()
        if scale < CLOSE:
            self._add_regions()
        self._add_names(named[roll.ranks[named] == 1])
        self._add_emblems(shown[roll.ranks[shown] >= max(first, 2)])
        self._add_names(named[roll.ranks[named] > 1])
        if scale >= CLOSE:
            self._add_regions()
        self._group = np.repeat(np.arange(len(self._things)), [len(which) for _, which in self._things])
        self._which = np.concatenate([which for _, which in self._things])
        self.crowd = Crowd(np.concatenate(self._reaches))
        self._reaches.clear()

    def options(self, index: int) -> Iterable[Option]:
        choices, _ = self._things[int(self._group[index])]
        options = choices(self, int(self._which[index]))
        if frame := self._frame:
            options = (option for option in options if placing.lies_within(option, frame))
        return placing.clear_of(options, self._markers) if self._markers else options

    def _add(
        self, choices: Choices, which: Ints, at: Points, across: Floats | float, down: Floats | float
    ) -> None:
        self._things.append((choices, which))
        self._reaches.append(
            np.stack([at.real - across, at.imag - down, at.real + across, at.imag + down], 1)
        )

    def _uncrowded(self, places: Ints) -> Ints:
        if len(self._roll.places) < _CROWDED or self._scale >= CLOSE:
            return places
        room = 2 ** round(math.log2(_ELBOW_ROOM * min(1, 4 / self._scale) / self._scale))
        plots = np.floor(self._roll.spots[places].real / room) * 2**24 + self._roll.spots[places].imag // room
        return places[np.sort(np.unique(plots, return_index=True)[1])]

    def _add_emblems(self, places: Ints) -> None:
        def choices(layout: Layout, index: int) -> list[Option]:
            place, radius = layout._roll.places[index], float(layout._radii[index])
            symbol = symbol_of(place)
            water = place.water and symbol not in ("oasis", "well") and layout._scale >= 6
            emblem = Emblem(symbol, radius, water, place.visibility)
            return placing.emblem_options(emblem, layout._spot(index))

        self._emblem_of[places] = sum(map(len, self._reaches)) + np.arange(len(places))
        self._add(choices, places, self._spots[places], self._radii[places] + 1, self._radii[places] + 1)

    def _add_names(self, places: Ints) -> None:
        def choices(layout: Layout, index: int) -> Iterable[Option]:
            if int(layout._emblem_of[index]) not in layout.crowd.chosen:
                return ()
            radius, size = float(layout._radii[index]), int(layout._letters[index])
            return placing.name_options(
                layout._roll.places[index], layout._spot(index), radius, size, layout._sheet
            )

        radii, letters = self._radii[places] + 5, self._letters[places]
        across = radii + (self._roll.name_widths[places] + 1) * letters
        self._add(choices, places, self._spots[places], across, radii + 1.2 * letters)

    def _add_labels(self) -> None:
        roll, scale = self._roll, self._scale
        which = np.flatnonzero(roll.label_sizes * scale >= placing.SMALLEST_LABEL)
        sizes = np.minimum(roll.label_sizes[which] * scale, placing.LARGEST_LABEL) + 1
        across = roll.label_widths[which] * sizes / 2 + 2
        down = (roll.label_lines[which] * 0.6 + placing.FURTHEST_NUDGE + 0.1) * sizes
        cos, sin = np.abs(np.cos(roll.label_angles[which])), np.abs(np.sin(roll.label_angles[which]))

        def choices(layout: Layout, index: int) -> Iterable[Option]:
            return placing.label_options(roll.labels[index], scale, insists=scale >= CLOSE)

        at = roll.label_spots[which] * scale
        self._add(choices, which, at, across * cos + down * sin, across * sin + down * cos)

    def _add_regions(self) -> None:
        shapes, scale = self._roll.shapes, self._scale
        reaches = [overlap(placing.region_reach(shape, scale), self._sheet) for shape in shapes]

        def choices(_: Layout, index: int) -> Iterable[Option]:
            options = placing.region_options(shapes[index], scale)
            return (option for option in options if placing.lies_within(option, reaches[index]))

        self._things.append((choices, np.arange(len(shapes))))
        self._reaches.append(np.array(reaches, dtype=float).reshape(-1, 4))

    def _add_notes(self) -> None:
        mark = Emblem("note-mark", min(9, round(3.4 + self._scale * 0.12)))
        spots = (self._roll.note_spots if self._scale >= 6 else self._roll.note_spots[:0]) * self._scale
        near, clear = self._scale * 0.5, self._radii.max(initial=0) + mark.radius + 1.5

        def choices(layout: Layout, index: int) -> list[Option]:
            steps = (complex(-near, -near * 0.4), -float(clear), float(clear))
            return [
                each for step in steps for each in placing.emblem_options(mark, complex(spots[index]) + step)
            ]

        reach = max(near, clear) + mark.radius + 1
        self._add(choices, np.arange(len(spots)), spots, reach, reach)

    def _spot(self, index: int) -> complex:
        return complex(self._spots[index])
