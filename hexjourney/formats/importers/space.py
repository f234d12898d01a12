"""Between another program's coordinates, in which hexes need not be regular, and map units."""

from msgspec import Struct

from hexjourney.grid.layout import SPACING, Grid, Point


class Space(Struct, frozen=True):
    origin: Point  # where their (0, 0) lies, in map units
    scale: Point  # map units for one of theirs, across and down

    @classmethod
    def of(cls, grid: Grid, offset: tuple[int, int], centre: Point, steps: Point) -> Space:
        """`centre` is where they put the hex at `offset`, and `steps` their column and row spacing."""
        across, down = (1.5, SPACING) if grid.flat else (SPACING, 1.5)
        scale = across / steps[0], down / steps[1]
        x, y = grid.centre(grid.hex_at_offset(*offset))
        return cls((x - centre[0] * scale[0], y - centre[1] * scale[1]), scale)

    def to_map(self, x: float, y: float) -> Point:
        return round(self.origin[0] + x * self.scale[0], 4), round(self.origin[1] + y * self.scale[1], 4)

    def from_map(self, point: Point) -> Point:
        return (point[0] - self.origin[0]) / self.scale[0], (point[1] - self.origin[1]) / self.scale[1]
