"""Where along a line its tag stands: near the middle, clear of other tags, and off the map's names."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QRectF

from hexjourney.campaign.alternatives import Alternative
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import SPACING
from hexjourney.render.tag import tag_box
from hexjourney.render.view import View

# Shorter than this on screen, a line's tag would hide more than it tells.
_ROOM_FOR_A_TAG = 150  # pixels
_SHARES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9)


class Tag(Struct, frozen=True):
    line: Sequence[Hex]
    text: str
    colour: str
    way: Alternative | None = None  # which a click on it adopts


def stand_tags(view: View, tags: Sequence[Tag], hides: Callable[[QRectF], float]) -> list[tuple[Tag, Hex]]:
    """Each that finds room, and the hex that it points at. `hides` is the area of the names under a box."""
    standing: list[tuple[Tag, Hex]] = []
    taken: list[QRectF] = []
    for tag in tags:
        if len(tag.line) * view.scale * SPACING < _ROOM_FOR_A_TAG:
            continue
        options = []
        for share in _SHARES:
            at = tag.line[int(len(tag.line) * share)]
            if not any(map((box := tag_box(view.centre(at), tag.text)).intersects, taken)):
                options.append((hidden := hides(box), at, box))
                if not hidden:
                    break
        if options:
            _, at, box = min(options, key=lambda option: option[0])
            standing.append((tag, at))
            taken.append(box)
    return standing
