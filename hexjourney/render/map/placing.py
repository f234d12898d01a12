"""Where each kind of name would like to stand, best first."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from hexjourney.grid.layout import Box
from hexjourney.render.fonts import BOOK, CAPITALS
from hexjourney.render.map.crowd import Option, area, overlap
from hexjourney.render.map.lettering import Emblem, Words, turned
from hexjourney.render.map.regions import Shape
from hexjourney.render.map.style import INK, SECRET
from hexjourney.world.features import Label, Place

SMALLEST_LABEL, LARGEST_LABEL, LARGEST_REGION_NAME = 8.5, 240, 34  # pixels
LONGEST_NAME = 60  # letters
_LONGEST_LINE, _MOST_LINES = 200, 40
FURTHEST_NUDGE = 3.6  # letter heights
_FURTHEST_SLIDE = 300  # pixels, of a region's name from its middle
_LEGIBLE = 0.1  # the most of a name that may be hidden
_NUDGES = (0, *(way * n for n in (0.6, 1.2, 1.8, 2.4, FURTHEST_NUDGE) for way in (-1, 1)))
_RUMOUR, _LABEL, _REGION = "#3d342d", "#45301f", "#6a3520"


def box_at(at: complex, across: float, down: float) -> Box:
    return at.real - across, at.imag - down, at.real + across, at.imag + down


def lies_within(option: Option, frame: Box) -> bool:
    west, north, east, south = frame
    return all(a >= west and b >= north and c <= east and d <= south for a, b, c, d in option.boxes)


def clear_of(options: Iterable[Option], markers: Sequence[Box]) -> list[Option]:
    """The least hidden first, and no words that could not be read. A symbol stays where it is."""

    def hidden(option: Option) -> float:
        if isinstance(option.pieces[0][0], Emblem):
            return 0
        return max((area(overlap(a, b)) / area(a) for a in option.boxes for b in markers), default=0)

    ranked = sorted(((hidden(option), option) for option in options), key=itemgetter(0))
    return [option for share, option in ranked if share < _LEGIBLE]


def emblem_options(emblem: Emblem, at: complex) -> list[Option]:
    return [Option([(emblem, at)], [box_at(at, *emblem.extent)])]


def name_options(place: Place, at: complex, radius: float, size: int, sheet: Box) -> Iterator[Option]:
    """Below the symbol, or on any other side of it, and always on the map if it can be."""
    text = " ".join(place.name.split())
    text = text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1] + "…"
    text += "?" * (place.visibility == "rumoured")
    colour = {"known": INK, "rumoured": _RUMOUR, "secret": SECRET}[place.visibility]
    upright = place.settlement and place.visibility != "rumoured"
    family = CAPITALS if place.kind == "city" and upright else BOOK
    words = Words(text, family, size, colour, bold=upright, italic=not upright)
    across, down = words.extent
    x, y = radius + across + 2, radius + down + 0.6
    slide = max(0.0, across - radius)
    for step in (1j * y, x, -x, -1j * y, slide + 1j * y, -slide + 1j * y, slide - 1j * y, -slide - 1j * y):
        option = Option([(words, at + step)], [box_at(at + step, across, down)])
        if lies_within(option, sheet) or sheet[2] - sheet[0] < 4 * across:
            yield option


def label_lines(label: Label) -> list[str]:
    return [line[:_LONGEST_LINE] for line in label.text.splitlines()[:_MOST_LINES]]


def label_options(label: Label, scale: float, *, insists: bool) -> Iterator[Option]:
    """Where the GM put it, or a little to one side. One that `insists` may then pass under symbols."""
    size = round(min(label.size * scale, LARGEST_LABEL))
    colour, heading = SECRET if label.secret else _LABEL, cmath.rect(1, math.radians(label.angle))
    lines = [Words(line, BOOK, size, colour, italic=True, angle=label.angle) for line in label_lines(label)]
    nudges = [(nudge, False) for nudge in _NUDGES[:5]] + [(nudge, True) for nudge in _NUDGES if insists]
    for nudge, last_resort in nudges:
        first = complex(*label.at) * scale + 1j * heading * size * (nudge - (len(lines) - 1) * 0.58)
        pieces = [(line, first + 1j * heading * size * 1.16 * row) for row, line in enumerate(lines)]
        yield Option(pieces, [box for line, at in pieces for box in _boxes(line, at, heading)], last_resort)


def region_reach(shape: Shape, scale: float) -> Box:
    """A box round all its options. All that is in it is laid out first, so a vast region's is kept small."""
    left, top, right, bottom = (side * scale for side in shape.box)
    spill = 2 * LARGEST_REGION_NAME
    box = left - spill, top - spill, right + spill, bottom + spill
    far = LARGEST_REGION_NAME * min(len(shape.name), LONGEST_NAME) + _FURTHEST_SLIDE + spill
    if max(right - left, bottom - top) < 4 * far:
        return box
    return overlap(box, box_at(shape.spine.middle * scale, far, far))


def region_options(shape: Shape, scale: float) -> Iterator[Option]:
    """In spaced capitals along the shape's spine, or beside it."""
    text = " ".join(shape.name.upper().split())[:LONGEST_NAME]
    spine, colour = shape.spine, SECRET if shape.secret else _REGION
    length = spine.length * scale
    largest = min(
        length / len(text) / 0.95, spine.breadth * scale * 0.7, 9 + scale * 0.9, LARGEST_REGION_NAME
    )
    if largest < 7.5:
        return
    for size in dict.fromkeys(max(9, 2 * round(largest * share / 2)) for share in (1, 0.75)):
        widths = [2 * Words(letter, CAPITALS, size, colour).extent[0] - 2 for letter in text]
        gap = min(max((length * 0.8 - sum(widths)) / len(text), size * 0.12), size * 0.75)
        whole = sum(widths) + gap * (len(text) - 1)
        slack = min(0.35 * (length - whole), _FURTHEST_SLIDE)
        for rise in (0, -1.2, 1.2, -2.4, 2.4):
            if abs(rise) * size > spine.breadth * scale / 2 + size / 2:
                break
            for slide in (0, -slack, slack) if slack > 0.7 * size else (0,):
                along, pieces = slide - whole / 2, []
                for letter, width in zip(text, widths, strict=True):
                    x = along + width / 2
                    along += width + gap
                    slope = 2 * spine.bend * x / scale
                    at = spine.middle * scale + spine.heading * complex(x, slope * x / 2 + rise * size)
                    angle = 3 * round(math.degrees(cmath.phase(spine.heading * complex(1, slope))) / 3)
                    pieces.append((Words(letter, CAPITALS, size, colour, angle=angle), at))
                half = max(size * 0.52, (size * 0.6 + gap) / 2)
                yield Option(pieces, [box_at(at, half, half) for _, at in pieces])


def _boxes(line: Words, at: complex, heading: complex) -> list[Box]:
    """A slanting line is a chain of small boxes, which leaves its corners free for others."""
    across, down = line.extent
    count = min(24, math.ceil(across / down)) if line.angle % 90 else 1
    part = turned(across / count, down, line.angle)
    return [box_at(at + heading * across * ((2 * i + 1) / count - 1), *part) for i in range(count)]
