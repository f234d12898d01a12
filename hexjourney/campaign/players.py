"""The one allow-list for all that players see.

Each value here is built up from permitted fields, so a field added elsewhere is the GM's until it is named.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from hexjourney.caches import campaign_cache
from hexjourney.campaign.story import Campaign, Story
from hexjourney.grid.area import Area
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Grid, Point
from hexjourney.grid.loops import outline
from hexjourney.routing.survey import Step, Survey
from hexjourney.rules.cards import FACEDOWN
from hexjourney.rules.journey import Journey
from hexjourney.rules.log import Audience, CardRow, Entry, Figure, Plan, Status
from hexjourney.rules.party import Party
from hexjourney.rules.prompts import Choose, Question, Roll
from hexjourney.rules.system import Setup
from hexjourney.work import Work, finish
from hexjourney.world.features import Label, Place, Region
from hexjourney.world.map import EXPLORED, UNKNOWN, WAYS, Details, World, blank_layers
from hexjourney.world.terrain import Terrain

Rings = tuple[tuple[Point, ...], ...]
_UNKNOWN_LAND = Terrain("unknown", "Unknown land", "#c9b28a", 1, 1)  # a map must list some terrain


class PublicPrompt(Struct, frozen=True):
    title: str
    who: str
    lines: tuple[str, ...] = ()  # the dice and the reckoning, or the choices


class PublicJourney(Struct, frozen=True):
    title: str
    system: str
    party: Party
    path: tuple[Hex, ...]  # what has been travelled, and the way ahead as far as the fog
    step: int
    off_route: Hex | None
    first_date: int  # the campaign day of setting out
    day: int
    log: tuple[Entry, ...]
    figures: tuple[Figure, ...]  # of the plan
    status: Status
    finished: bool
    prompt: PublicPrompt | None = None

    @property
    def hex(self) -> Hex | None:
        """Where the token is."""
        return self.off_route or self._after(self.step)

    def hex_of(self, entry: Entry) -> Hex | None:
        return entry.off_route or self._after(entry.step)

    def date_of(self, day: int) -> int:
        return self.first_date + day - 1

    def _after(self, entered: int) -> Hex | None:
        return self.path[min(entered, len(self.path) - 1)] if self.path else None


def public_world(world: World, *, as_pixels: bool = False) -> World:
    """The map as the players know it. Under unknown hexes there is nothing but rumours.

    A picture under the map is one file that cannot be handed over in part, so it is left out while any hex
    is unknown. `as_pixels` keeps it, for a caller that paints solid fog over it and gives out only the
    flattened pixels: a screen, a PNG or a JPEG, but never a PDF, an SVG or a map file.
    """
    return finish(making_public(world, as_pixels=as_pixels))


def making_public(world: World, *, as_pixels: bool) -> Work[World]:
    grid, details = world.grid, world.details
    known = world.layers["fog"] != UNKNOWN
    layers = blank_layers(grid)
    layers["fog"] = world.layers["fog"].copy()
    layers["terrain"], terrains = _known_terrain(world, known)
    for way in WAYS:
        yield
        layers[way] = _known_way(grid, world.layers[way], known)
    yield
    regions = yield from _regions(world, known)
    cells = grid.cells_of(place.hex for place in details.places)
    fogs = np.append(layers["fog"], np.uint8(EXPLORED))[cells]  # the last is for off the map
    places = tuple(filter(None, map(_place, details.places, fogs.tolist(), strict=True)))
    underlay = details.underlay if as_pixels or known.all() else None
    used = {terrain.image for terrain in terrains} | {place.symbol for place in places}
    used |= {underlay.image} if underlay else set()
    public = Details(
        details.name,
        terrains,
        details.miles_per_hex,
        details.numbering,
        places,
        _labels(world, known),
        regions,
        underlay=underlay,
        images={key: details.images[key] for key in sorted(used & details.images.keys())},
    )
    return World(grid, public, layers)


def public_path(world: World, path: Sequence[Hex]) -> tuple[Hex, ...]:
    """A planned route as far as the fog. Beyond that, its bends would give the ground away."""
    return tuple(path[: _count_leading(world.value("fog", at) != UNKNOWN for at in path)])


def public_journey(
    journey: Journey, prompt: Question | None = None, world: World | None = None
) -> PublicJourney:
    """With `world`, the way ahead ends at today's fog; without, at the fog on the day of setting out."""
    survey, revealed, status = journey.survey, journey.revealed, journey.status
    ahead = survey.steps[journey.step :]
    if world is None:
        in_sight = _count_leading(step.known for step in ahead)
    else:
        in_sight = len(public_path(world, survey.path[journey.step + 1 :]))
    # The plan is worked out from the whole route, the part under fog included.
    plan_is_public = revealed or not survey.path or in_sight == len(ahead)
    return PublicJourney(
        _title(journey, world),
        journey.setup.system,
        # Sheets that a journey has written on hold its secrets, such as damage that nobody was told of.
        _party(journey.party if revealed else journey.setup.party),
        survey.path[: journey.step + 1 + in_sight],
        journey.step,
        journey.off_route,
        journey.date_of(1),
        journey.day,
        tuple(filter(None, (_entry(entry, revealed) for entry in journey.log))),
        _figures(journey.plan.figures if plan_is_public else (), revealed),
        Status(
            status.columns,
            status.rows,
            _figures(status.figures, revealed),
            status.cards if plan_is_public else tuple(map(_uncounted, status.cards)),
            _figures(status.carried, revealed),
        ),
        journey.finished,
        _prompt(prompt, revealed) if prompt else None,
    )


def public_campaign(campaign: Campaign) -> Campaign:
    """A players' copy. A journey under way is in its chronicle, as far as it has gone."""
    story = campaign.story
    journeys = (*story.chronicle, story.journey) if story.journey else story.chronicle
    public = Story(
        tuple(map(_party, story.parties)),
        story.party_id,
        story.system,
        chronicle=tuple(_record(journey) for journey in journeys if journey.step > 0),
        calendar=story.calendar,
    )
    return Campaign(public_world(campaign.world), public)


def is_public(audience: Audience, revealed: bool) -> bool:
    return audience == "all" or (audience == "revealed" and revealed)


def _known_terrain(world: World, known: NDArray[np.bool_]) -> tuple[NDArray[np.uint16], tuple[Terrain, ...]]:
    """The terrain layer, renumbered for a list of only those terrains that are in sight."""
    values, terrains = world.layers["terrain"] * known, world.details.terrains
    # Typed, as mypy otherwise spends a minute on NumPy's overloads.
    changes: NDArray[np.bool_] = values[1:] != values[:-1]
    later_starts: NDArray[np.uint16] = values[1:][changes]
    run_starts = np.append(later_starts, values[:1])
    in_sight = np.bincount(run_starts, minlength=len(terrains) + 1) > 0
    in_sight[0] = False
    kept = [terrain for terrain, shown in zip(terrains, in_sight[1:], strict=True) if shown]
    ids = {terrain.id for terrain in kept}
    listed = tuple(
        Terrain(
            *(each.id, each.name, each.colour, each.grade, each.cost, each.symbol, each.image),
            *(each.passage, each.high, each.lane_as if each.lane_as in ids else "", each.stand_in),
        )
        for each in kept
    )
    return np.cumsum(in_sight).astype(values.dtype).take(values), listed or (_UNKNOWN_LAND,)


def _known_way(grid: Grid, way: NDArray[np.uint8], known: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Only the stretches that have both ends in sight."""
    public = np.zeros_like(way)
    cells = np.flatnonzero((way != 0) & known)
    for direction in range(6):
        leaving = cells[way[cells] & (1 << direction) != 0]
        public[leaving[known[grid.neighbours(leaving, direction)]]] |= 1 << direction
    return public


def _place(place: Place, fog: int) -> Place | None:
    """From afar a place has a name and a shape; its water and its note wait until the hex is explored."""
    if place.visibility == "rumoured":
        return Place(place.name, place.hex, place.kind, place.symbol, visibility="rumoured", note=place.note)
    if place.visibility != "known" or fog == UNKNOWN:
        return None
    if fog != EXPLORED:
        return Place(place.name, place.hex, place.kind, place.symbol)
    return Place(place.name, place.hex, place.kind, place.symbol, place.water, note=place.note)


def _labels(world: World, known: NDArray[np.bool_]) -> tuple[Label, ...]:
    labels = [label for label in world.details.labels if not label.secret]
    x, y = np.array([label.at for label in labels], dtype=float).reshape(-1, 2).T
    # The extra last entry answers for the margin, off the map.
    shown = np.append(known, True)[world.grid.cells_at(*world.grid.axial_under(x, y))]
    return tuple(Label(e.text, e.at, e.size, e.angle) for e, ok in zip(labels, shown, strict=True) if ok)


def _regions(world: World, known: NDArray[np.bool_]) -> Work[tuple[Region, ...]]:
    """Each cut down to its known part, as an outline would show what lies under the fog."""
    regions = [Region(each.name, each.rings) for each in world.details.regions if not each.secret]
    if known.all():
        return tuple(regions)
    cut = []
    for region in regions:
        if rings := _outline_of(world.grid, region.rings).within(known):
            cut.append(Region(region.name, rings))
        yield
    return tuple(cut)


class _Outline:
    """It remembers only its latest cut, as one through ragged fog can be many megabytes."""

    def __init__(self, grid: Grid, rings: Rings) -> None:
        self._grid, self._rings, self._cells = grid, rings, Area(rings).cells(grid)
        self._latest: tuple[NDArray[np.bool_], Rings] = np.zeros(len(self._cells), dtype=bool), ()

    def within(self, known: NDArray[np.bool_]) -> Rings:
        in_sight, (before, rings) = known[self._cells], self._latest
        if not in_sight.any():
            return ()
        if not np.array_equal(in_sight, before):
            rings = self._rings if in_sight.all() else outline(self._grid, self._cells[in_sight])
            self._latest = in_sight, rings
        return rings


_outline_of = campaign_cache(256)(_Outline)


def _count_leading(flags: Iterable[bool]) -> int:
    return [*flags, False].index(False)


def _entry(entry: Entry, revealed: bool) -> Entry | None:
    where = (entry.step, entry.day, entry.off_route)
    if is_public(entry.audience, revealed):
        return Entry(
            entry.kind, entry.text, "all", "", *where, dice=entry.dice, cards=entry.cards, good=entry.good
        )
    return Entry(entry.kind, entry.hint, "all", "", *where, dice=entry.dice) if entry.hint else None


def _figures(figures: Iterable[Figure], revealed: bool) -> tuple[Figure, ...]:
    shown = (each for each in figures if is_public(each.audience, revealed))
    return tuple(Figure(each.label, each.value, each.reason, "all", each.stand_in) for each in shown)


def _uncounted(row: CardRow) -> CardRow:
    """A row of cards up to its first facedown one, since their number comes from the whole route."""
    shown = _count_leading(card != FACEDOWN for card in row.cards) + 1
    return CardRow(row.label, row.cards[:shown], row.captions[:shown], row.token)


def _prompt(prompt: Question, revealed: bool) -> PublicPrompt | None:
    if not is_public(prompt.audience, revealed):
        is_open = isinstance(prompt, Roll) and prompt.open
        return PublicPrompt(prompt.title, prompt.who, _dice_line(prompt)) if is_open else None
    lines = _dice_line(prompt)
    if isinstance(prompt, Roll) and prompt.reckoning():
        lines += (prompt.reckoning(),)
    elif isinstance(prompt, Choose) and len(prompt.options) > 1:
        lines = tuple(prompt.options)
    return PublicPrompt(prompt.title, prompt.who, lines)


def _dice_line(prompt: Question) -> tuple[str, ...]:
    return (f"Roll {prompt.notation()}",) if isinstance(prompt, Roll) else ()


def _party(party: Party) -> Party:
    return Party(party.name, party.members, party.sheets, party.id, party.hex, party.day)


def _step(step: Step) -> Step:
    ground = (step.terrain, step.name, step.grade, step.cost, step.passage, step.ground, step.colour)
    return Step(*ground, hex=step.hex, number=step.number, place="" if step.secret else step.place)


def _named(step: Step, world: World | None) -> Step:
    """A step under the name that players know it by: today's, if the map is at hand."""
    if world is None or step.hex is None:
        return _step(step)
    fog = world.value("fog", step.hex)
    names = (place.name for place in world.places_at(step.hex) if place.name and _place(place, fog))
    return replace(_step(step), place=next(names, ""))


def _title(journey: Journey, world: World | None) -> str:
    """A nameless goal under the fog is not given away by its hex's number."""
    survey, last = journey.survey, journey.survey.steps[-1]
    if last.hex is None:
        return survey.title
    start, goal = _named(survey.start, world), _named(last, world)
    seen = world.value("fog", last.hex) != UNKNOWN if world else last.known
    if goal.place or seen or journey.step >= survey.hexes:
        return Survey(start, (goal,)).title
    return f"{start.where} into the unknown"


def _record(journey: Journey) -> Journey:
    """A journey to be read and never played on, with only the hexes that were entered."""
    public, survey = public_journey(journey), journey.survey
    travelled = tuple(map(_step, survey.steps[: journey.step]))
    entered = Survey(_step(survey.start), travelled, survey.miles_per_hex)
    return Journey(
        Setup(public.system, entered, _party(journey.setup.party), {}, {}),
        Plan(public.day, public.figures),
        public.party,
        log=public.log,
        status=public.status,
        step=public.step,
        day=public.day,
        off_route=public.off_route,
        finished=public.finished,
    )
