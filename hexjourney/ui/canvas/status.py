"""What the status bar says of a hex."""

import textwrap

from hexjourney.grid.hexes import Hex
from hexjourney.world.map import SEEN, UNKNOWN, World
from hexjourney.world.regions import regions_at
from hexjourney.world.terrain import GRADE_NAMES

_FOG = {SEEN: "Seen, not explored", UNKNOWN: "Unknown to the party"}
_NOTE_LETTERS = 70


def describe(world: World, at: Hex) -> str:
    if at not in world.grid:
        return ""
    terrain, details = world.terrain_at(at), world.details
    parts = [f"Hex {world.number(at)}"]
    parts.append(f"{terrain.name}, {GRADE_NAMES[terrain.grade]}" if terrain else "Blank")
    for place in world.places_at(at):
        facts = [place.kind, *["water"] * place.water, *[place.visibility] * (place.visibility != "known")]
        parts.append(f"{place.name} ({', '.join(facts)})".strip())
    parts += [region.name for region in regions_at(world, at)]
    parts += [_FOG.get(world.value("fog", at), ""), "To be avoided" * bool(world.value("avoid", at))]
    notes = (note.text for note in details.notes if note.hex == at)
    parts += [f"Note: {textwrap.shorten(text, _NOTE_LETTERS, placeholder='…')}" for text in notes]
    return "  ·  ".join(" ".join(part.split()) for part in parts if part)
