"""Where the map lies in an exported picture, and presets that put its hexes on a virtual tabletop's grid."""

import math

from msgspec import Struct

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.grid.layout import SPACING, Grid, Point
from hexjourney.render.map.patch import pitch
from hexjourney.render.view import View

TABLETOPS = {"foundry": "Foundry VTT", "roll20": "Roll20", "roll20-legacy": "Roll20 (legacy engine)"}
FOUNDRY_SIZE, ROLL20_UNIT, SMALLEST_SIZE = 100, 70, 20  # pixels
_BROWSER_SIDE = 16_384  # the largest texture on most graphics cards
_USUAL_RADIUS, _USUAL_SIDES = 24, (1_600, 8_000)
# For flat and for pointy hexes: the steps between columns and between rows, and the first centre.
_LEGACY = {"flat": ((69.585, 79.689), (47, 40.5)), "pointy": ((75.199, 66.966), (37.5, 44))}


class Framing(Struct, frozen=True):
    grid: Grid
    width: int
    height: int
    across: float  # pixels a map unit
    down: float
    corner: Point  # the map position at the picture's top left
    settings: tuple[tuple[str, str], ...] = ()  # what to type into the tabletop

    def view(self, lettering: float, top: int, rows: int) -> View:
        """Some rows of the picture, for a painter that is scaled by `stretch`."""
        x, y = self.stretch(lettering)
        left, first = self.corner[0], self.corner[1] + top / self.down
        return View(self.grid, self.across / lettering, left, first, self.width / x, rows / y)

    def stretch(self, lettering: float) -> tuple[float, float]:
        return lettering, lettering * self.down / self.across

    def check(self) -> None:
        if (
            max(self.width, self.height) > limits.EXPORT_SIDE
            or self.width * self.height > limits.EXPORT_PIXELS
        ):
            raise UserError(
                f"A picture of {self.width:,} by {self.height:,} pixels is too large. The most is "
                f"{limits.EXPORT_SIDE:,} on a side and {limits.EXPORT_PIXELS // 10**6} million in all."
            )


def usual_width(grid: Grid) -> int:
    """Large enough to read every name, unless the map is vast."""
    across, down = _extent(grid)
    longer = min(max(max(across, down) * _USUAL_RADIUS, _USUAL_SIDES[0]), _USUAL_SIDES[1])
    return max(1, round(longer * across / max(across, down)))


def usual_size(grid: Grid, tabletop: str) -> int:
    """The tabletop's own, or less if browsers could not show so large a picture."""
    size = FOUNDRY_SIZE if tabletop == "foundry" else ROLL20_UNIT
    framing = for_tabletop(grid, tabletop, size)
    fitting = size * _BROWSER_SIDE // max(framing.width, framing.height) // 10 * 10
    return max(SMALLEST_SIZE, min(size, fitting))


def by_width(grid: Grid, width: int) -> Framing:
    if width < 1:
        raise UserError("A picture must be at least one pixel wide.")
    across, down = _extent(grid)
    scale = width / across
    return Framing(grid, width, max(1, round(down * scale)), scale, scale, grid.bounds()[:2])


def for_tabletop(grid: Grid, tabletop: str, size: int) -> Framing:
    """`size` is Foundry's grid size. For Roll20, it is the picture's pixels to each 70 of the page's."""
    if tabletop == "foundry":
        return _foundry(grid, size)
    return _roll20(grid, size / ROLL20_UNIT, legacy=tabletop == "roll20-legacy")


def _foundry(grid: Grid, size: int) -> Framing:
    """Foundry's edge cuts through the first hex of lines 0, 2, 4… if Odd, and of 1, 3, 5… if Even."""
    scale, pushed = size / SPACING, _starts_pushed(grid)
    along = size if pushed else size / 2
    corner, (width, height) = _placed(grid, scale, scale, (scale, along) if grid.flat else (along, scale))
    kind = f"Hexagonal {'Columns' if grid.flat else 'Rows'}, {'Odd' if pushed else 'Even'}"
    settings = (
        ("Grid type", kind),
        ("Grid size", f"{size} pixels"),
        ("Scene dimensions", f"{width} × {height}"),
        ("Padding and offset", "0"),
    )
    return Framing(grid, width, height, scale, scale, corner, settings)


def _roll20(grid: Grid, fineness: float, *, legacy: bool) -> Framing:
    """Roll20's first hex is whole, and its second line is the one pushed along."""
    radius = ROLL20_UNIT / SPACING
    steps = pitch(grid)[0] * radius, pitch(grid)[1] * radius
    x, y = (radius, ROLL20_UNIT / 2) if grid.flat else (ROLL20_UNIT / 2, radius)
    if legacy:
        steps, (x, y) = _LEGACY[grid.orientation]
    if _starts_pushed(grid):
        # One whole hex further on, the first line is half a hex past the second, as on the map.
        x, y = (x, y + steps[1]) if grid.flat else (x + steps[0], y)
    across, down = (step / unit for step, unit in zip(steps, pitch(grid), strict=True))
    corner, size = _placed(grid, across, down, (x, y))
    columns, rows = (math.ceil(side / ROLL20_UNIT) for side in size)
    settings = (
        ("Grid type", "Hex (H)" if grid.flat else "Hex (V)"),
        ("Page size", f"{columns} × {rows} units"),
        ("Cell width", "1 unit (70 pixels)"),
        ("Image size", f"{columns * ROLL20_UNIT} × {rows * ROLL20_UNIT}, filling the page"),
    )
    width, height = (round(units * ROLL20_UNIT * fineness) for units in (columns, rows))
    return Framing(grid, width, height, across * fineness, down * fineness, corner, settings)


def _starts_pushed(grid: Grid) -> bool:
    """Whether the first column is one of those pushed down, or the first row one of those pushed right."""
    return (grid.left if grid.flat else grid.top) % 2 == (grid.parity == "odd")


def _placed(grid: Grid, across: float, down: float, first: Point) -> tuple[Point, tuple[int, int]]:
    """The corner and size of a picture that has the first hex's centre at the pixel `first`."""
    x, y = grid.centre(grid.hex_at_offset(grid.left, grid.top))
    left, top = x - first[0] / across, y - first[1] / down
    _, _, right, bottom = grid.bounds()
    return (left, top), (math.ceil((right - left) * across - 1e-6), math.ceil((bottom - top) * down - 1e-6))


def _extent(grid: Grid) -> tuple[float, float]:
    left, top, right, bottom = grid.bounds()
    return right - left, bottom - top
