"""Finding things on the map by a few typed letters."""

import unicodedata

from msgspec import Struct

from hexjourney.grid.hexes import Hex
from hexjourney.phrases import folded
from hexjourney.world.features import Place
from hexjourney.world.map import World
from hexjourney.world.marks import Mark, all_marks, title

MOST_FINDS = 200


class Find(Struct, frozen=True):
    title: str
    kind: str
    target: Mark | Hex


def search(world: World, text: str) -> list[Find]:
    """A hex number first, then names that begin with the text, names that hold it, and notes."""
    wanted = _plain(text)
    ranked: list[tuple[int, str, Find]] = []
    number = text.strip().lower().removeprefix("hex")
    if (at := world.details.numbering.find(world.grid, number)) is not None:
        terrain = world.terrain_at(at)
        ranked.append((0, "", Find(f"Hex {world.number(at)}", terrain.name if terrain else "Blank", at)))
    for mark in all_marks(world.details):
        name, kind = _plain(title(mark)), type(mark).__name__
        if isinstance(mark, Place):
            kind = f"{mark.kind.capitalize()}, {world.number(mark.hex)}"
        if wanted in name:
            rank = 3 if kind == "Note" else 1 if name.startswith(wanted) else 2
        elif isinstance(mark, Place) and any(wanted in _plain(t) for t in (mark.note, mark.gm_note)):
            rank, kind = 3, f"{kind}, in its notes"
        else:
            continue
        ranked.append((rank, name, Find(title(mark) or "Unnamed", kind, mark)))
    return [find for *_, find in sorted(ranked, key=lambda each: each[:2])[:MOST_FINDS]]


def _plain(text: str) -> str:
    """Without accents either, which `folded` drops once they stand apart from their letters."""
    return folded(unicodedata.normalize("NFKD", text))
