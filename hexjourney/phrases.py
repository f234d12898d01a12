"""Numbers and lists as a GM would write them."""

from collections.abc import Iterable
from functools import lru_cache


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def counted(number: float, one: str, many: str = "") -> str:
    """`counted(1, "hex", "hexes")` is "1 hex"; the plural defaults to adding an s."""
    figure = f"{number:,.2f}".rstrip("0").rstrip(".")
    return f"{figure} {one if figure == '1' else many or one + 's'}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name with case, spacing and punctuation taken out, for matching what a GM types."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()
