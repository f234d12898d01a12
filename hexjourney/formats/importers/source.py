"""A map as another program describes it, before its terrains are matched to ours."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.formats.importers.files import brief
from hexjourney.grid.hexes import Hex, as_hexes, joined, opposite
from hexjourney.grid.layout import OFF_MAP, SPACING, Cells, Grid, Point
from hexjourney.grid.numbering import Numbering
from hexjourney.phrases import counted
from hexjourney.world.edits import apply, link
from hexjourney.world.features import Label, Note, Place
from hexjourney.world.map import Details, Way, World
from hexjourney.world.marks import Mark
from hexjourney.world.terrain import Terrain
lazy from hexjourney.grid.shapes import hexes_along

MARKS = 200_000
WAY_STEPS = 1_000_000


class SourceTerrain(Struct, frozen=True):
    name: str
    hints: str = ""  # more words that may say what it is
    exact: Terrain | None = None  # from a file that HexJourney wrote


class SourceMap:
    """What a reader fills in. In `world`, a terrain value n means `terrains[n - 1]`."""

    def __init__(self, program: str, name: str, grid: Grid, numbering: Numbering) -> None:
        self.program, self.grid = program, grid
        self.world = World.blank(grid, Details(name, (), numbering=numbering))
        self.terrains: list[SourceTerrain] = []
        self.marks: list[Mark] = []
        self._values: dict[str, int] = {}
        self._remarks: Counter[tuple[str, str, str]] = Counter()
        self._steps = 0.0

    def value_of(self, terrain: SourceTerrain) -> int:
        """Terrains of one name are one terrain."""
        key = f"#{terrain.exact.id}" if terrain.exact else f"={terrain.name}"
        if key not in self._values:
            if len(self.terrains) >= limits.TERRAINS:
                raise UserError(f"A map can have at most {limits.TERRAINS:,} terrains.")
            self.terrains.append(terrain)
            self._values[key] = len(self.terrains)
        return self._values[key]

    def counts(self) -> list[int]:
        """The hexes of each of `terrains`."""
        counts = np.bincount(self.world.layers["terrain"], minlength=len(self.terrains) + 1)
        return [int(count) for count in counts[1:]]

    def set_miles(self, miles: float) -> None:
        if 0.01 <= miles <= 1000:
            self.world.details = replace(self.world.details, miles_per_hex=miles)

    def leave_out(self, sentence: str, one: str = "", many: str = "", count: int = 1) -> None:
        """With `one`, the things are counted, and the sentence has {} where they go."""
        if count:
            self._remarks[sentence, one, many] += count

    def left_out(self) -> list[str]:
        return [
            sentence.replace("{}", counted(count, one, many), 1) if one else sentence
            for (sentence, one, many), count in self._remarks.items()
        ]

    def add(self, mark: Mark) -> None:
        if len(self.marks) >= MARKS:
            raise UserError(f"It has more than {MARKS:,} places, labels and notes.")
        if isinstance(mark, Place) and mark.hex not in self.grid:
            self._add_outlier(mark)
        elif isinstance(mark, Note):
            self.marks.append(Note(self._nearest(mark.hex), mark.text))
        else:
            self.marks.append(mark)

    def add_label(self, text: str, at: Point, size: float, angle: float = 0, *, secret: bool = False) -> None:
        if text.strip():
            self.add(Label(text, at, min(max(size, 0.01), 1000), angle, secret))

    def spend_steps(self, steps: float) -> None:
        """Call before working out a line's hexes."""
        self._steps += steps
        if self._steps > WAY_STEPS:
            raise UserError(f"Its roads and other lines run for more than {WAY_STEPS:,} hexes.")

    def add_line(self, way: Way, points: Sequence[Point], *, secret: bool = False) -> None:
        """A way that was drawn freely, in map units."""
        self.spend_steps(sum(map(math.dist, points, points[1:], strict=False)) / SPACING)
        x, y = np.array(points, dtype=float).T
        hexes = as_hexes(*self.grid.axial_under(x, y))
        if max(map(math.dist, map(self.grid.centre, hexes), points, strict=True)) < 0.01:
            self.add_way(way, joined(hexes), secret=secret)
        else:
            self.add_way(way, hexes_along(self.grid, points), secret=secret)

    def add_way(self, way: Way, path: Sequence[Hex], *, secret: bool = False) -> None:
        """Players see every way, so a secret one becomes a note that the GM can draw it from."""
        if not any(at in self.grid for at in path):
            self.leave_out("{} wholly off the map.", way)
        elif secret:
            on_map = [at for at in path if at in self.grid]
            numbers = ", ".join(map(self.world.number, on_map))
            self.add(Note(on_map[0], f"A secret {way} runs through {numbers}."))
            self.leave_out("{}, which players would have seen. A note lists the hexes.", f"GM-only {way}")
        else:
            apply(self.world, [link(self.world, way, path)])

    def join_up(self, way: Way, cells: Cells) -> None:
        """A way that was painted hex by hex: neighbours are joined, but no triangle is closed."""
        bits, painted = self.world.layers[way], np.append(self.grid.mask(cells), False)
        beside = [painted[self.grid.neighbours(cells, direction)] for direction in range(6)]
        beside[0] &= ~(beside[1] | beside[5])
        for direction in range(3):
            leaving = cells[beside[direction]]
            bits[leaving] |= 1 << direction
            bits[self.grid.neighbours(leaving, direction)] |= 1 << opposite(direction)

    def _add_outlier(self, place: Place) -> None:
        if not place.name:
            self.leave_out("{} beyond the edge of the map.", "unnamed place")
        else:
            secret = place.visibility == "secret"
            self.add_label(place.name, self.grid.centre(place.hex), 0.5, secret=secret)
            self.leave_out("{} beyond the edge of the map, kept only as lettering.", "place")
        if notes := "\n".join(filter(None, (place.note, place.gm_note))) if place.name else "":
            self.add(Note(place.hex, f"{brief(place.name)}, off the map: {notes}"))

    def _nearest(self, at: Hex) -> Hex:
        grid = self.grid
        if grid.cell(at) != OFF_MAP:
            return at
        column, row = grid.to_offset(*at)
        return grid.hex_at_offset(
            min(max(column, grid.left), grid.left + grid.columns - 1),
            min(max(row, grid.top), grid.top + grid.rows - 1),
        )
