"""Adding, changing and finding the places, labels, regions and notes on a map."""

import math
from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Grid, Point
from hexjourney.world.edits import Revise
from hexjourney.world.features import Label, Note, Place, Region
from hexjourney.world.map import Details, World
from hexjourney.world.regions import area_of

Mark = Place | Label | Region | Note
_FIELDS: dict[type, str] = {Place: "places", Label: "labels", Region: "regions", Note: "notes"}
_LETTER_WIDTH = 0.55  # of the letter height


def all_marks(details: Details) -> tuple[Mark, ...]:
    return sum(details.marks, ())


def title(mark: Mark) -> str:
    return " ".join((mark.name if isinstance(mark, Place | Region) else mark.text).split())


def with_marks(details: Details, added: Iterable[Mark] = (), removed: Iterable[Mark] = ()) -> Details:
    """A hex has one note, so a second is written under the first."""
    added, gone = list(added), set(removed)
    changes: dict[str, tuple[Mark, ...]] = {}
    for kind in {type(mark) for mark in (*added, *gone)}:
        kept = [mark for mark in getattr(details, _FIELDS[kind]) if mark not in gone]
        marks = list(dict.fromkeys(kept + [mark for mark in added if type(mark) is kind]))
        changes[_FIELDS[kind]] = _one_a_hex(marks) if kind is Note else tuple(marks)
    return replace(details, **changes)


def changed(world: World, old: Mark | None, new: Mark | None) -> Revise:
    """Add a mark, remove one, or put one in the other's place."""
    if old and new and not isinstance(new, Note):
        field = _FIELDS[type(old)]
        marks = list(getattr(world.details, field))
        if old in marks:
            marks[marks.index(old)] = new
        return Revise(replace(world.details, **{field: tuple(marks)}))
    return Revise(with_marks(world.details, [new] if new else [], [old] if old else []))


def note_at(world: World, at: Hex) -> Note | None:
    return next((note for note in world.details.notes if note.hex == at), None)


def label_extent(label: Label) -> tuple[float, float]:
    """Roughly half the label's width and height, in map units."""
    lines = label.text.splitlines() or [""]
    return (max(map(len, lines)) + 1) * _LETTER_WIDTH * label.size / 2, len(lines) * label.size * 0.65


def label_at(world: World, point: Point, slack: float = 0) -> Label | None:
    """The smallest label that covers a point."""

    def covers(label: Label) -> bool:
        x, y = turned((point[0] - label.at[0], point[1] - label.at[1]), -label.angle)
        width, height = label_extent(label)
        return abs(x) <= width + slack and abs(y) <= height + slack

    return min(filter(covers, world.details.labels), key=lambda label: label.size, default=None)


def turned(point: Point, degrees: float) -> Point:
    """Clockwise on the page, about the origin."""
    if not degrees:
        return point
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def hex_of(grid: Grid, mark: Place | Label | Note) -> Hex:
    return grid.hex_under(*mark.at) if isinstance(mark, Label) else mark.hex


def marks_within(world: World, inside: NDArray[np.bool_], *, regions: bool = True) -> list[Mark]:
    """The marks that stand in the cells of a mask. A region must lie wholly in them."""
    grid, details = world.grid, world.details
    pinned: tuple[Place | Label | Note, ...] = (*details.places, *details.labels, *details.notes)
    found: list[Mark] = [m for m in pinned if (c := grid.cell(hex_of(grid, m))) != OFF_MAP and inside[c]]
    everywhere = regions and inside.all()
    for region in details.regions if regions else ():
        if everywhere or (len(cells := area_of(region).cells(grid)) and inside[cells].all()):
            found.append(region)
    return found


def _one_a_hex(notes: Iterable[Note]) -> tuple[Note, ...]:
    texts: dict[Hex, list[str]] = {}
    for note in notes:
        texts.setdefault(note.hex, []).append(note.text)
    return tuple(Note(at, "\n\n".join(parts)) for at, parts in texts.items())
