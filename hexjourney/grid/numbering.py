"""The numbers that a GM sees on hexes. They follow offsets, so resizing a map never moves them."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Grid


class Numbering(Struct, frozen=True):
    first_column: int = 1  # the number shown for offset column 0
    first_row: int = 1
    order: Literal["column-row", "row-column"] = "column-row"
    digits: Annotated[int, Meta(ge=1, le=6)] = 2
    separator: str = "."

    def number(self, grid: Grid, at: Hex) -> str:
        column, row = grid.to_offset(at.q, at.r)
        a, b = self._ordered(column + self.first_column, row + self.first_row)
        first, second = str(a).zfill(self.digits + (a < 0)), str(b).zfill(self.digits + (b < 0))
        # Run together, 101 and 01 could not be told from 10 and 101.
        return first + (self.separator or "." * (len(first + second) > 2 * self.digits)) + second

    def find(self, grid: Grid, text: str) -> Hex | None:
        """The hex on the map that a typed number names, whatever separator was used."""
        text = text.strip().replace("−", "-")
        if self.separator not in ("", "-"):
            text = text.replace(self.separator, ".")
        half = len(text) // 2
        match = re.fullmatch(r"(-?\d{1,9})(?:\s*[.,:/x-]\s*|\s+)(-?\d{1,9})", text) or re.fullmatch(
            rf"(\d{{{min(max(half, 1), 9)}}})" * 2, text
        )
        if not match:
            return None
        column, row = self._ordered(int(match[1]), int(match[2]))
        at = grid.hex_at_offset(column - self.first_column, row - self.first_row)
        return at if at in grid else None

    def _ordered(self, column: int, row: int) -> tuple[int, int]:
        return (column, row) if self.order == "column-row" else (row, column)
