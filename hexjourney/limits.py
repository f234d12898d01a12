"""The largest inputs that the app takes. Anything past them is refused before it is read in."""

from hexjourney.errors import UserError

MAP_SIDE = 5_000
MAP_HEXES = 2_500 * 2_500
COORDINATE = 1_000_000
TERRAINS = 4_000
FILE_BYTES = 300 * 2**20
UNPACKED_BYTES = 500 * 2**20
TEXT_BYTES = 64 * 2**20  # a campaign's places, notes and journeys
IMPORT_BYTES = 128 * 2**20  # another program's map, when it is text
IMPORT_TAGS = 3_000_000
PARTY_BYTES = 2**20
NESTING = 64
IMAGE_PIXELS = 200_000_000
EXPORT_SIDE = 32_000  # pixels
EXPORT_PIXELS = 600_000_000
POSTER_SHEETS = 200
ROUTE_HEXES = 20_000
PARTY_MEMBERS = 30


def check_map_size(columns: int, rows: int) -> None:
    if columns < 1 or rows < 1:
        raise UserError("A map needs at least one hex.")
    if max(columns, rows) > MAP_SIDE or columns * rows > MAP_HEXES:
        raise UserError(
            f"A map of {columns:,} by {rows:,} hexes is too large. "
            f"The most is {MAP_HEXES:,} hexes, and {MAP_SIDE:,} on a side."
        )
