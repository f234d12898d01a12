"""Everything in a campaign but its map, as one immutable value."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hexjourney.grid.hexes import Hex
from hexjourney.routing.mobility import Mobility
from hexjourney.routing.route import Route
from hexjourney.routing.survey import Survey
from hexjourney.rules.fields import Values, filled
from hexjourney.rules.journey import Journey
from hexjourney.rules.party import Party
from hexjourney.rules.system import Setup, System
from hexjourney.rules.systems import DEFAULT_SYSTEM, system
from hexjourney.world.map import World
from hexjourney.world.terrain import Grade

Calendar = Literal["tyr", "plain"]
NOBODY = Party("The party")


def calendar_for(terrain_set: str) -> Calendar:
    """The one that a new campaign starts with."""
    return "tyr" if terrain_set == "athas" else "plain"


class Story(Struct, frozen=True, omit_defaults=True):
    parties: tuple[Party, ...] = ()
    party_id: int = 0
    system: str = DEFAULT_SYSTEM
    options: dict[str, Values] = {}  # for the next journey, by system
    house_rules: dict[str, Values] = {}  # only what differs from the book, by system
    route: Route = Route()
    override: Grade | None = None
    onward: tuple[Route, ...] = ()  # the later parts of a route that was broken at stops
    routes: tuple[Route, ...] = ()  # kept by name
    journey: Journey | None = None  # under way, or finished and not yet entered in the chronicle
    lifted: tuple[tuple[Hex, int, int], ...] = ()  # the fog that it has changed: where, from what, to what
    chronicle: tuple[Journey, ...] = ()
    calendar: Calendar = "tyr"

    @property
    def party(self) -> Party:
        chosen = (party for party in self.parties if party.id == self.party_id)
        return next(chosen, self.parties[0] if self.parties else NOBODY)

    @property
    def rules(self) -> System:
        return system(self.system)

    def tables(self) -> Values:
        return self.rules.book.tables(self.house_rules.get(self.system, {}))

    def journey_options(self) -> Values:
        return filled(self.rules.book.options, self.options.get(self.system, {}))

    def mobility(self) -> Mobility:
        return self.rules.mobility(self.party, self.journey_options(), self.tables())

    def setup(self, survey: Survey) -> Setup:
        survey = replace(survey, override=self.override)
        return Setup(self.system, survey, self.party, self.journey_options(), self.tables())

    def with_options(self, changes: Values) -> Story:
        options = self.options.get(self.system, {}) | changes
        return replace(self, options={**self.options, self.system: options})

    def with_party(self, party: Party) -> Story:
        """Put a party in place of the one with its id."""
        if all(known.id != party.id for known in self.parties):
            return replace(self, parties=(*self.parties, party))
        return replace(
            self, parties=tuple(party if known.id == party.id else known for known in self.parties)
        )

    def with_new_party(self, party: Party) -> Story:
        """Add a party and choose it."""
        journeys = (*self.chronicle, self.journey) if self.journey else self.chronicle
        taken = [known.id for known in self.parties] + [journey.party.id for journey in journeys]
        party = replace(party, id=max(taken, default=0) + 1)
        return replace(self.with_party(party), party_id=party.id)


class Campaign(Struct):
    world: World
    story: Story
