"""The journey on the GM's map. Events are numbered pins, and the one pointed at says what, where and when."""

import textwrap

from msgspec.structs import replace

from hexjourney.grid.hexes import Hex
from hexjourney.render.track import Pin, Track, journey_track
from hexjourney.rules.journey import Journey
from hexjourney.world.map import World

_LONGEST_TITLE = 36


def pinned_track(world: World, journey: Journey, pointed_at: Hex | None) -> Track:
    track = journey_track(journey)
    under_pointer = [index for index, pin in enumerate(track.pins) if pin.hex == pointed_at]
    if not under_pointer:
        return track
    events = [entry for entry in journey.log if entry.kind == "event" and journey.hex_of(entry) is not None]
    pin, event = track.pins[under_pointer[-1]], events[under_pointer[-1]]
    title = textwrap.shorten(event.text, _LONGEST_TITLE, placeholder="…")
    told = Pin(pin.hex, f"{title} · hex {world.number(pin.hex)} · day {event.day}")
    # Last, so that it lies over its neighbours.
    return replace(track, pins=(*(each for each in track.pins if each.hex != pin.hex), told))
