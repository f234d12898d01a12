"""The hex that a GM means by a typed name or number."""

from collections import Counter
lazy from difflib import get_close_matches

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.phrases import folded, listed
from hexjourney.world.map import World

_MANY_NAMES = 1_000


def hex_named(world: World, text: str) -> Hex:
    """Takes a place's name, a hex number, or both as in "Tyr (44.27)"."""
    places, numbering, text = world.details.places, world.details.numbering, text.strip()
    found = {place.hex for place in places if place.name == text} or {
        place.hex for place in places if folded(place.name) == folded(text)
    }
    if len(found) > 1 and text:
        numbers = listed(sorted(map(world.number, found))[:8], "or")
        raise UserError(f"More than one place is called “{text}”. Give its hex number: {numbers}.")
    if len(found) == 1 and text:
        return found.pop()
    number = text.rpartition("(")[2].removesuffix(")").lower().removeprefix("hex")
    if (at := numbering.find(world.grid, number)) is not None:
        return at

    typed, names = text.title(), {place.name for place in places}
    if len(names) > _MANY_NAMES:
        # Comparing with them all would be slow, and a slip seldom spoils both ends of a name.
        names = {name for name in names if name[:1] == typed[:1] or name[-2:] == typed[-2:]}
    close = get_close_matches(typed, names, n=1)
    raise UserError(
        f"There is no place or hex “{text}” on this map." + "".join(f" Did you mean {c}?" for c in close)
    )


def unique_names(world: World) -> list[str]:
    """Every named place in order, each as `hex_named` will take it."""
    places = [place for place in world.details.places if place.name]
    counts = Counter(place.name for place in places)
    names = {p.name if counts[p.name] == 1 else f"{p.name} ({world.number(p.hex)})" for p in places}
    return sorted(names, key=str.casefold)
