"""Finding things on the map by a few typed letters."""

import unicodedata
from itertools import islice
from operator import itemgetter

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


class Index:
    """Of the map as it is now."""

    def __init__(self, world: World) -> None:
        self._world = world
        entries = ((_plain(title(mark)), _notes(mark), mark) for mark in all_marks(world.details))
        self._entries = sorted(entries, key=itemgetter(0))

    def search(self, text: str) -> list[Find]:
        """A hex number first, then names that begin with the text, names that hold it, and notes."""
        world, wanted, found = self._world, _plain(text), []
        number = text.strip().lower().removeprefix("hex")
        if (at := world.details.numbering.find(world.grid, number)) is not None:
            terrain = world.terrain_at(at)
            found.append(Find(f"Hex {world.number(at)}", terrain.name if terrain else "Blank", at))
        ranks: tuple[list[Mark], ...] = [], [], []
        for name, notes, mark in self._entries:
            if wanted in name:
                ranks[_IN_NOTES if isinstance(mark, Note) else not name.startswith(wanted)].append(mark)
            elif notes and any(wanted in note for note in notes):
                ranks[_IN_NOTES].append(mark)
            if len(ranks[0]) == MOST_FINDS:
                break
        finds = (self._find(mark, rank) for rank, marks in enumerate(ranks) for mark in marks)
        return [*found, *islice(finds, MOST_FINDS - len(found))]

    def _find(self, mark: Mark, rank: int) -> Find:
        kind = type(mark).__name__
        if isinstance(mark, Place):
            kind = f"{mark.kind.capitalize()}, {self._world.number(mark.hex)}"
            kind += ", in its notes" * (rank == _IN_NOTES)
        return Find(title(mark) or "Unnamed", kind, mark)


def _notes(mark: Mark) -> list[str]:
    return [_plain(note) for note in (mark.note, mark.gm_note) if note] if isinstance(mark, Place) else []


def _plain(text: str) -> str:
    """Without accents either, which `folded` drops once they stand apart from their letters."""
    return folded(unicodedata.normalize("NFKD", text))
