"""Where a journey meets the campaign: what it sees of the map, and what it leaves when it ends."""

import numpy as np
from msgspec.structs import replace

from hexjourney.campaign.story import Story
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import OFF_MAP, Grid
from hexjourney.routing.route import Route
from hexjourney.rules.fields import Values
from hexjourney.rules.journey import Journey
from hexjourney.rules.party import Member, Party
from hexjourney.rules.playthrough import Looker
from hexjourney.rules.prompts import Barrier, Look
from hexjourney.world.edits import Paint
from hexjourney.world.map import EXPLORED, SEEN, World


def looker(world: World) -> Looker:
    """Answers a journey's questions about the map. Secret places are among the names."""

    def answer(look: Look) -> tuple[str, ...]:
        if (centre := look.hex) is None:
            return ()
        if isinstance(look, Barrier):
            terrain = world.terrain_at(centre) if centre in world.grid else None
            if terrain is None:
                return (Barrier.NO_GROUND,)
            return (Barrier.AFLOAT,) if terrain.passage == "afloat" else ()
        columns = range(centre.q - look.radius, centre.q + look.radius + 1)  # a quick first sieve
        near = [
            place
            for place in world.details.places
            if place.hex.q in columns and centre.distance(place.hex) <= look.radius
        ]
        return tuple(place.name for place in sorted(near, key=lambda p: centre.distance(p.hex)) if place.name)

    return answer


def uncovered(world: World, journey: Journey) -> Paint:
    """The fog that a journey has lifted so far."""
    most = _paint(_sighted(world.grid, journey))
    return Paint("fog", most.cells, np.minimum(world.layers["fog"][most.cells], most.values))


def _sighted(grid: Grid, journey: Journey) -> dict[int, int]:
    """The most fog that is left on each cell. It comes from the log, so stepping back covers it again."""
    views: dict[int, set[Hex]] = {}
    reached = 0
    marks = [(entry.step, entry.off_route, entry.sight) for entry in journey.log]
    for step, off_route, sight in [(0, None, 1), *marks, (journey.step, journey.off_route, 1)]:
        # An entry's sight holds for the hexes entered since the one before it.
        passed = [journey.survey.after(entered).hex for entered in (*range(reached + 1, step), step)]
        views.setdefault(sight, set()).update(at for at in (*passed, off_route) if at is not None)
        reached = step
    seen = (cell for sight, hexes in views.items() for cell in grid.cells(hexes, sight).tolist())
    return dict.fromkeys(seen, SEEN) | dict.fromkeys(
        grid.cells(set().union(*views.values())).tolist(), EXPLORED
    )


def _paint(fog: dict[int, int]) -> Paint:
    cells = sorted(fog)
    return Paint("fog", np.array(cells, np.intp), np.array([fog[cell] for cell in cells], np.uint8))


def with_journey(world: World, story: Story, journey: Journey | None) -> tuple[Paint, Story]:
    """The fog and the story once the journey under way has become `journey`. None abandons it."""
    grid, now = world.grid, world.layers["fog"].item
    # Fog that the GM has painted since stays as painted.
    earlier = ((grid.cell(at), before, after) for at, before, after in story.lifted)
    fog = {cell: before for cell, before, after in earlier if cell != OFF_MAP and now(cell) == after}
    lifted = []
    for cell, most in sorted(_sighted(grid, journey).items()) if journey else ():
        if (covered := fog.get(cell, now(cell))) > most:
            fog[cell] = most
            lifted.append((grid.hex_of(cell), covered, most))
    changes = {cell: value for cell, value in fog.items() if value != now(cell)}
    return _paint(changes), replace(story, journey=journey, lifted=tuple(lifted))


def ended(story: Story) -> Story:
    """Enter the journey in the chronicle, finished or cut short, and bring the party to where it stopped."""
    journey = story.journey
    if journey is None:
        return story
    current = next((party for party in story.parties if party.id == journey.party.id), journey.setup.party)
    party = _carried_over(journey.setup.party, journey.party, current)
    party = replace(party, hex=journey.hex or party.hex).on_day(party.day + journey.day)
    route, onward = Route(), story.onward
    if journey.hex is not None and journey.hex != journey.survey.steps[-1].hex:
        route = Route.through(journey.hex, journey.survey.path[-1])
    elif onward:
        route, onward = onward[0], onward[1:]
    elif journey.hex is not None:
        route = Route.through(journey.hex)
    # A chronicled journey is only ever read, so its copy of the tables and its moves can go.
    past = replace(journey, setup=replace(journey.setup, tables={}), moves=(), restart=None)
    chronicle = (*story.chronicle, past)
    story = replace(story, journey=None, lifted=(), chronicle=chronicle, override=None)
    return replace(story, route=route, onward=onward).with_party(party)


def rested(story: Story, days: int) -> Story:
    party = story.rules.rest(story.party, days, story.tables())
    return story.with_party(party.on_day(party.day + days))


def _carried_over(before: Party, after: Party, current: Party) -> Party:
    """Apply what the journey changed, and keep whatever else the GM edited meanwhile."""
    names = [member.name for member in before.members]
    current_names = [member.name for member in current.members]

    def member_now(index: int, member: Member) -> Member:
        if names[index : index + 1] != [member.name]:
            if member.name in names:
                index = names.index(member.name)
            elif len(names) != len(current_names) or names[index] in current_names:
                return member  # joined since, rather than renamed
        sheets = _merged(before.members[index].sheets, after.members[index].sheets, member.sheets)
        return replace(member, sheets=sheets)

    return replace(
        current,
        members=tuple(member_now(index, member) for index, member in enumerate(current.members)),
        sheets=_merged(before.sheets, after.sheets, current.sheets),
        zones=(*current.zones, *(zone for zone in after.zones if zone not in before.zones)),
    )


def _merged(before: dict[str, Values], after: dict[str, Values], now: dict[str, Values]) -> dict[str, Values]:
    changed = {
        system_id: now.get(system_id, {})
        | {key: value for key, value in sheet.items() if before.get(system_id, {}).get(key) != value}
        for system_id, sheet in after.items()
    }
    return now | changed
