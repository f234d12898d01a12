"""Finding things on the map by a few typed letters."""

import unicodedata

from msgspec import Struct

from hexjourney.grid.hexes import Hex
from hexjourney.phrases import folded
from hexjourney.world.features import Note, Place
from hexjourney.world.map import World
from hexjourney.world.marks import Mark, all_marks, title

MOST_FINDS = 200
_IN_NOTES = 2  # the last rank


class Find(Struct, frozen=True):
    title: str
    kind: str
    target: Mark | Hex


def search(world: World, text: str) -> list[Find]:
    """A hex number first, then names that begin with the text, names that hold it, and notes."""
    wanted = _plain(text)
    number, found = text.strip().lower().removeprefix("hex"), []
    if (at := world.details.numbering.find(world.grid, number)) is not None:
        terrain = world.terrain_at(at)
        found.append(Find(f"Hex {world.number(at)}", terrain.name if terrain else "Blank", at))
    ranked: list[tuple[int, str, Mark]] = []
    for mark in all_marks(world.details):
        if wanted in (name := _plain(title(mark))):
            ranked.append((_IN_NOTES if isinstance(mark, Note) else not name.startswith(wanted), name, mark))
        elif isinstance(mark, Place) and any(wanted in _plain(t) for t in (mark.note, mark.gm_note) if t):
            ranked.append((_IN_NOTES, name, mark))
    for rank, _, mark in sorted(ranked, key=lambda each: each[:2])[: MOST_FINDS - len(found)]:
        kind = type(mark).__name__
        if isinstance(mark, Place):
            kind = f"{mark.kind.capitalize()}, {world.number(mark.hex)}" + ", in its notes" * (
                rank == _IN_NOTES
            )
        found.append(Find(title(mark) or "Unnamed", kind, mark))
    return found


def _plain(text: str) -> str:
    """Without accents either, which `folded` drops once they stand apart from their letters."""
    return folded(unicodedata.normalize("NFKD", text))
