"""From waypoints to the hexes that join them, or the reason why nothing does."""

import math
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Floats, Hex
from hexjourney.routing.mobility import SKIMMER_MILES, Mobility
from hexjourney.routing.network import Network
from hexjourney.routing.route import Preference, Route, Waypoint
from hexjourney.routing.search import Search
from hexjourney.routing.survey import Step
from hexjourney.routing.surveyor import survey_path
from hexjourney.work import Work
from hexjourney.world.map import World

Leg = tuple[Hex, ...]  # the hexes entered between two waypoints
# What a step costs before travel time breaks the tie; a whole number. None goes by time alone.
Toll = Callable[[Step], int] | None
TOLLS: dict[Preference, Toll] = {"fastest": None, "shortest": lambda step: 1}
_OUTWEIGHS = 2**14  # more steps than any one leg has
_KEPT_SEARCHES, _KEPT_LEGS, _KEPT_HEXES = 2, 200, 20_000


class Course(Struct, frozen=True, dict=True):
    start: Hex
    legs: tuple[Leg, ...]

    @cached_property
    def path(self) -> tuple[Hex, ...]:
        return (self.start, *(at for leg in self.legs for at in leg))

    @property
    def stops(self) -> list[int]:
        """Where in the path each waypoint is."""
        return list(accumulate(map(len, self.legs), initial=0))

    def as_route(self) -> Route:
        """A route that keeps to exactly these hexes."""
        return Route((Waypoint(self.start), *(Waypoint(leg[-1], leg) for leg in self.legs if leg)))


class Router:
    """Remembers its searches, so make another when the map or the means changes."""

    def __init__(self, world: World, mobility: Mobility, *, avoiding: bool = True) -> None:
        self.world, self.mobility = world, mobility
        self._avoiding = avoiding
        self._weights: dict[Toll, Floats] = {}
        self._searches: dict[tuple[Hex, Toll], Search] = {}
        self._legs: dict[tuple[Hex, Hex, Toll], Leg | None] = {}

    def course(self, route: Route) -> Work[Course]:
        """Raises UserError, saying why, if two waypoints cannot be joined."""
        return self.course_by(route, TOLLS[route.prefer])

    def course_by(self, route: Route, toll: Toll) -> Work[Course]:
        for waypoint in route.waypoints:
            self._check_ground(waypoint.hex)
        legs = []
        for here, there in pairwise(route.waypoints):
            if there.fixed and here.hex.distance(there.fixed[0]) == 1:
                self._check_drawn((here.hex, *there.fixed))
                legs.append(there.fixed)
            elif (leg := (yield from self.leg(here.hex, there.hex, toll))) is not None:
                legs.append(leg)
            else:
                raise UserError((yield from self._why_not(here.hex, there.hex)))
        return Course(route.waypoints[0].hex, tuple(legs))

    def leg(self, start: Hex, goal: Hex, toll: Toll = None) -> Work[Leg | None]:
        if start not in self.world.grid or not self._can_enter(goal):
            return None
        if (start, goal, toll) not in self._legs:
            search = self._searches.pop((start, toll), None)
            self._searches = dict(list(self._searches.items())[1 - _KEPT_SEARCHES :])
            search = self._searches[start, toll] = search or Search(self._network, self._weigh(toll), start)
            found = yield from search.path_to(goal)
            while (
                len(self._legs) > _KEPT_LEGS or sum(map(len, filter(None, self._legs.values()))) > _KEPT_HEXES
            ):
                del self._legs[next(iter(self._legs))]
            self._legs[start, goal, toll] = found
        return self._legs[start, goal, toll]

    def look_past(self, start: Hex, goal: Hex, toll: Toll) -> Work[None]:
        """After a leg, get ready for longer ones from the same start."""
        if self._legs.get((start, goal, toll)) and (search := self._searches.get((start, toll))):
            yield from search.spread_past(goal)

    @cached_property
    def _network(self) -> Network:
        return Network(self.world, avoiding=self._avoiding)

    def _weigh(self, toll: Toll) -> Floats:
        """Keep to ground that the mounts can cover, then pay the least toll, then take the least time."""
        if toll not in self._weights:
            mobility, network = self.mobility, self._network
            # Whole numbers add up exactly, so equal costs are seen to be equal.
            unit = 8 * mobility.walking * (mobility.riding or 1) * (mobility.sailing or 1)

            def time(step: Step) -> float:
                if step.passage == "afloat" and not mobility.sailing:
                    return math.inf
                return max(1, round(unit * mobility.days_a_mile(step.cost, step.passage)))

            def dismounts(step: Step) -> bool:
                return mobility.riding > 0 and step.passage != "afloat" and not mobility.rides(step.passage)

            weights = network.weights(time)
            usable = np.isfinite(weights)
            weights /= np.gcd.reduce(weights[usable].astype(np.int64))
            for charge in filter(None, (toll, dismounts)):
                weights[usable] += network.weights(charge)[usable] * weights[usable].max() * _OUTWEIGHS
            self._weights[toll] = weights
        return self._weights[toll]

    def _can_enter(self, at: Hex) -> bool:
        terrain, world = self.world.terrain_at(at), self.world
        bridged = world.value("road", at) or world.value("trail", at)
        return terrain is not None and bool(terrain.passage != "afloat" or self.mobility.sailing or bridged)

    def _check_ground(self, at: Hex) -> None:
        if at not in self.world.grid:
            raise UserError("A waypoint lies off the map. Remove it, or make the map larger.")
        if (terrain := self.world.terrain_at(at)) is None:
            raise UserError(f"{self.world.name_of(at)} has no terrain. Paint it, or choose another hex.")
        if not self._can_enter(at):
            raise UserError(f"{self.world.name_of(at)} lies in {self._needs_vessel(terrain.name)}")

    def _check_drawn(self, path: tuple[Hex, ...]) -> None:
        for step in survey_path(self.world, path).steps:
            if step.passage == "afloat" and not self.mobility.sailing:
                raise UserError(f"At {step.where} the route enters {self._needs_vessel(step.name)}")

    def _needs_vessel(self, terrain_name: str) -> str:
        return (
            f"{terrain_name.split(',')[0].lower()}, which cannot be crossed without {self.mobility.vessel}."
        )

    def _why_not(self, start: Hex, goal: Hex) -> Work[str]:
        world, afloat = self.world, replace(self.mobility, sailing=SKIMMER_MILES)
        opening = f"There is no way from {world.name_of(start)} to {world.name_of(goal)}"
        if world.layers["avoid"].any() and (
            yield from Router(world, self.mobility, avoiding=False).leg(start, goal)
        ):
            return f"{opening} but through hexes that are marked to avoid."
        if leg := (yield from Router(world, afloat, avoiding=False).leg(start, goal)):
            wet = next(step for step in survey_path(world, (start, *leg)).steps if step.passage == "afloat")
            return f"{opening} but over {self._needs_vessel(wet.name)}"
        return f"{opening}: hexes with no terrain lie between them."
