"""What the rest of the app takes on trust, made sure of as a campaign comes in.

A flaw with one obvious remedy that costs the GM nothing is mended. Any other is refused as damage.
"""

from collections.abc import Iterable
from itertools import chain, pairwise

import numpy as np
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.campaign.story import Campaign, Story
from hexjourney.errors import UserError
from hexjourney.formats.records import Damage
from hexjourney.grid.hexes import DIRECTIONS, Hex, opposite
from hexjourney.grid.layout import Grid
from hexjourney.routing.route import Route, Waypoint
from hexjourney.rules.journey import Journey
from hexjourney.rules.log import Entry
from hexjourney.rules.party import Party
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.world.map import UNKNOWN, WAYS, Details, World
from hexjourney.world.terrain import Terrain

# Axial coordinates and map units both run somewhat further than the offsets that the limit is stated in.
_FARTHEST = 4 * limits.COORDINATE
_LAST_DAY = 10**9


def sound_campaign(campaign: Campaign, *, mend_layers: bool = True) -> Campaign:
    """Takes over the campaign's layers. Raises Damage, or UserError for one that is past a limit."""
    world = campaign.world
    check_grid(world.grid)
    _check_details(world.details)
    world.details = replace(world.details, terrains=_every_terrain(world))
    if mend_layers:
        np.minimum(world.layers["fog"], UNKNOWN, out=world.layers["fog"])
        np.minimum(world.layers["avoid"], 1, out=world.layers["avoid"])
        _trim_ways(world)
    return Campaign(world, _sound_story(campaign.story))


def check_grid(grid: Grid) -> None:
    if grid.columns < 1 or grid.rows < 1:
        raise Damage("the map has no hexes")
    limits.check_map_size(grid.columns, grid.rows)
    _within((grid.left, grid.top), 2 * limits.COORDINATE, "the map's position")


def _within(numbers: Iterable[float], most: float, what: str) -> None:
    if not all(-most <= number <= most for number in numbers):
        raise Damage(f"{what} is out of range")


def _check_hexes(hexes: Iterable[Hex | None], what: str) -> None:
    _within(chain.from_iterable(filter(None, hexes)), _FARTHEST, what)


def _check_details(details: Details) -> None:
    _check_hexes((place.hex for place in details.places), "the position of a place")
    _check_hexes((note.hex for note in details.notes), "the position of a note")
    _within(
        (n for label in details.labels for n in (*label.at, label.angle)), _FARTHEST, "a label's position"
    )
    points = (point for region in details.regions for ring in region.rings for point in ring)
    _within(chain.from_iterable(points), _FARTHEST, "a region's outline")
    _within((details.numbering.first_column, details.numbering.first_row), _FARTHEST, "the first hex number")
    if underlay := details.underlay:
        numbers = (*underlay.origin, underlay.angle, underlay.scale, 1 / underlay.scale)
        _within(numbers, _FARTHEST, "the picture's position")


def _every_terrain(world: World) -> tuple[Terrain, ...]:
    """The map's terrains, and a stand-in for any that is painted but not described, so its hexes are kept."""
    terrains, highest = world.details.terrains, int(world.layers["terrain"].max())
    if len(terrains) > limits.TERRAINS:
        raise UserError(f"A map can have at most {limits.TERRAINS:,} terrains.")
    ids = {terrain.id for terrain in terrains}
    if not terrains or len(ids) < len(terrains) or highest > limits.TERRAINS:
        raise Damage("its terrains are muddled")
    for value in range(len(terrains) + 1, highest + 1):
        new_id = f"unknown-{value}"
        while new_id in ids:
            new_id += "x"
        terrains += (Terrain(new_id, f"Unknown terrain {value}", "#b9b2a6", 2, 2.0, stand_in=True),)
    return terrains


def _trim_ways(world: World) -> None:
    """Drop the ends of ways that lead off the map, or to a hex that does not lead back."""
    grid = world.grid
    for way in WAYS:
        if not world.layers[way].any():
            continue
        # Rows (columns, for flat hexes) of one parity all have their neighbours at the same offsets.
        plane = world.plane(way)
        padded, kept = np.pad(plane, 1), np.zeros_like(plane)
        for shift in (0, 1):
            column, row = (shift, 0) if grid.flat else (0, shift)
            lines = np.s_[:, shift::2] if grid.flat else np.s_[shift::2, :]
            here = grid.hex_at_offset(grid.left + column, grid.top + row)
            for direction in range(len(DIRECTIONS)):
                there = grid.to_offset(*here.neighbour(direction))
                x, y = 1 + there[0] - grid.left - column, 1 + there[1] - grid.top - row
                beyond = padded[y : y + grid.rows, x : x + grid.columns][lines]
                kept[lines] |= (beyond >> opposite(direction) & 1) << direction
        plane &= kept


def _sound_story(story: Story) -> Story:
    journeys = (*story.chronicle, story.journey) if story.journey else story.chronicle
    for system_id in {story.system, *(journey.setup.system for journey in journeys)}:
        if system_id not in SYSTEM_NAMES:
            raise UserError(f"It uses rules called “{_brief(system_id)}”, which this release does not have.")
    for party in story.parties:
        _check_party(party)
    if len({party.id for party in story.parties}) < len(story.parties):
        raise Damage("its parties are muddled")
    for journey in journeys:
        _check_journey(journey)
    _check_hexes((at for at, _, _ in story.lifted), "the fog that a journey lifted")
    if not all(0 <= value <= UNKNOWN for _, *values in story.lifted for value in values):
        raise Damage("the fog that a journey lifted is out of range")
    return replace(
        story,
        route=_sound_route(story.route),
        onward=tuple(map(_sound_route, story.onward)),
        routes=tuple(map(_sound_route, story.routes)),
    )


def _brief(text: str) -> str:
    return " ".join(text[:40].split())


def _sound_route(route: Route) -> Route:
    """A drawn stretch that does not join its waypoints is left to be searched for."""
    stops = route.waypoints
    if max(len(stops), sum(len(stop.fixed) for stop in stops)) > 10 * limits.ROUTE_HEXES:
        raise Damage("a route is far too long")
    _check_hexes((stop.hex for stop in stops), "a route")
    later = (stop if _joins(before.hex, stop) else Waypoint(stop.hex) for before, stop in pairwise(stops))
    return replace(route, waypoints=(Waypoint(stops[0].hex), *later)) if stops else route


def _joins(start: Hex, stop: Waypoint) -> bool:
    return not stop.fixed or (stop.fixed[-1] == stop.hex and _is_run((start, *stop.fixed)))


def _is_run(path: Iterable[Hex]) -> bool:
    return all((b.q - a.q, b.r - a.r) in DIRECTIONS for a, b in pairwise(path))


def _check_party(party: Party) -> None:
    if len(party.members) > limits.PARTY_MEMBERS:
        raise UserError(f"A party can have at most {limits.PARTY_MEMBERS} characters.")
    _check_hexes((party.hex, *(zone.hex for zone in party.zones)), "a party's position")
    _within((party.day, party.id, *(zone.until for zone in party.zones)), _LAST_DAY, "a party's date")


def _check_journey(journey: Journey) -> None:
    survey, restart = journey.survey, journey.restart
    parties = [journey.setup.party, journey.party, *([restart.party] if restart else [])]
    for party in parties:
        _check_party(party)
    if len({len(party.members) for party in parties}) > 1:
        raise Damage("a journey's travellers do not match those who set out")
    path = survey.path
    _check_hexes(path, "a journey's route")
    if len(path) not in (0, survey.hexes + 1) or not _is_run(path):
        raise Damage("a journey's route has a gap in it")
    marks: list[Journey | Entry] = [journey, *journey.log, *(restart.log if restart else ())]
    _check_hexes((mark.off_route for mark in marks), "a journey's position")
    steps, days = {mark.step for mark in marks}, {mark.day for mark in marks}
    if restart:
        steps |= {restart.step, restart.step + 1}  # there must be a hex left to enter
        days.add(restart.day)
    steps.update(n for stretch in journey.plan.stretches for n in (stretch.first, stretch.last))
    if min(steps) < 0 or max(steps) > survey.hexes:
        raise Damage("a journey's log does not match its route")
    _within((*days, journey.plan.days), _LAST_DAY, "a journey's date")
