"""Surveys, from a path on the map or from a typed list of terrain."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP
from hexjourney.phrases import folded
from hexjourney.routing.survey import Step, Survey
from hexjourney.world.map import BLANK, UNKNOWN, Way, World
from hexjourney.world.terrain import TERRAIN_SETS, Terrain, terrain_set

ROAD = Step("road", "Road", grade=1, cost=1, colour="#8a4b2a", stand_in=True)
TRAIL = Step("trail", "Trail", grade=2, cost=1, colour="#b98a5a", stand_in=True)
# Where two ways share a step, the first listed counts.
TRAVELLED_WAYS: tuple[Way, ...] = ("road", "trail", "lane")


def step_onto(terrain: Terrain, way: Way | None = None, terrains: Sequence[Terrain] = ()) -> Step:
    """What entering a terrain counts as, across country or along a way. A road afloat is a bridge."""
    if way == "road":
        return replace(ROAD, ground=terrain.id, high=terrain.high)
    if way == "trail":
        grade, cost = min(TRAIL.grade, terrain.grade), max(1, terrain.cost / 2)
        passage = "open" if terrain.passage == "afloat" else terrain.passage
        return replace(TRAIL, grade=grade, cost=cost, passage=passage, ground=terrain.id, high=terrain.high)
    if way == "lane" and terrain.passage == "afloat":
        charted = next((known for known in terrains if known.id == terrain.lane_as), None)
        terrain = charted or replace(terrain, grade=1)
    return Step(
        terrain.id,
        terrain.name,
        terrain.grade,
        terrain.cost,
        terrain.passage,
        ground=terrain.id,
        colour=terrain.colour,
        high=terrain.high,
        stand_in=terrain.stand_in,
    )


def survey_path(world: World, path: Sequence[Hex]) -> Survey:
    """Survey a run of neighbouring hexes, the first being where the party stands."""
    _check_length(len(path) - 1)
    cells = [world.grid.cell(at) for at in path]
    for at, cell in zip(path, cells, strict=True):
        if cell == OFF_MAP or world.layers["terrain"].item(cell) == BLANK:
            raise UserError(f"{world.name_of(at)} has no terrain. Paint it, or go another way.")
    values, fog = (world.layers[layer][cells].tolist() for layer in ("terrain", "fog"))
    exits = zip(*(world.layers[way][cells].tolist() for way in TRAVELLED_WAYS), strict=True)
    ways = [None, *map(_way_between, pairwise(path), exits, strict=False)]
    terrains = world.details.terrains
    kinds = {
        (value, way): step_onto(terrains[value - 1], way, terrains)
        for value, way in {*zip(values, ways, strict=True)}
    }
    start, *steps = (
        _step(world, at, kinds[value, way], known=cover != UNKNOWN)
        for at, value, way, cover in zip(path, values, ways, fog, strict=True)
    )
    return Survey(start, tuple(steps), world.details.miles_per_hex)


def survey_listed(text: str) -> Survey:
    """Survey a list such as "sandy-wastes:12,road:3", for a GM with a paper map."""
    known = {step.terrain: step for step in (ROAD, TRAIL)}
    for name in TERRAIN_SETS:
        for terrain in terrain_set(name):
            known.setdefault(terrain.id, step_onto(terrain))
    by_name = {folded(terrain_id): step for terrain_id, step in known.items()}
    steps: list[Step] = []
    for item in filter(str.strip, re.split("[,;]", text)):
        match = re.fullmatch(r"([^:=]+)[:=]\s*0*([1-9]\d{0,17})\s*", item)
        if not match:
            raise UserError(f"“{item.strip()}” should be a terrain and a count of hexes, such as road:3.")
        if folded(match[1]) not in by_name:
            raise UserError(
                f"There is no terrain called “{match[1].strip()}”. Choose from {', '.join(known)}."
            )
        _check_length(len(steps) + int(match[2]))
        steps += [by_name[folded(match[1])]] * int(match[2])
    _check_length(len(steps))
    return Survey(steps[0], tuple(steps))


def _check_length(hexes: int) -> None:
    if hexes < 1:
        raise UserError("A journey must enter at least one hex.")
    if hexes > limits.ROUTE_HEXES:
        raise UserError(f"A route can be at most {limits.ROUTE_HEXES:,} hexes long.")


def _way_between(hexes: tuple[Hex, Hex], exits: tuple[int, ...]) -> Way | None:
    """`exits` has the first hex's bits for each of TRAVELLED_WAYS."""
    bit = 1 << hexes[0].direction_to(hexes[1])
    if not any(exits):
        return None
    return next((way for way, bits in zip(TRAVELLED_WAYS, exits, strict=True) if bits & bit), None)


def _step(world: World, at: Hex, kind: Step, *, known: bool) -> Step:
    if not (places := world.places_at(at)):
        return replace(kind, hex=at, number=world.number(at), known=known)
    named = next((place for place in places if place.name), None)
    return replace(
        kind,
        hex=at,
        number=world.number(at),
        place=named.name if named else "",
        secret=bool(named and (named.visibility == "secret" or (named.visibility == "known" and not known))),
        water=any(place.water for place in places),
        settlement=any(place.settlement for place in places),
        known=known,
    )
