"""A route measured in units, and where its known and unknown stretches lie."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate, groupby

from hexjourney.grid.hexes import Hex
from hexjourney.routing.mobility import whole_days
from hexjourney.routing.survey import Step, Survey
from hexjourney.rules.journeying.tables import Tables

DUST = 1e-6  # what adding fractions may leave over


class Course:
    """Positions are counts of hexes entered."""

    def __init__(self, survey: Survey, means: str, tables: Tables) -> None:
        self.survey = survey
        self.end = survey.hexes
        self.units = self._units(tables.miles(means))
        self.units_on_foot = self._units(tables.miles_foot)
        costs = (_cost(step) if tables.terrain_slows else 1 for step in survey.steps)
        self._spent = list(accumulate(costs, initial=0.0))
        self._edges = [index for index, step in enumerate(survey.steps) if not step.known]

    def _units(self, miles: int) -> int:
        return max(1, int(miles / self.survey.miles_per_hex + 0.5))

    def units_between(self, first: int, last: int) -> float:
        return self._spent[last] - self._spent[first]

    def reach(self, first: int, units: float) -> int:
        return bisect_right(self._spent, self._spent[first] + units + DUST) - 1

    def days(self, first: int, last: int, units_a_day: float, in_hand: float = 0) -> int:
        return whole_days((self.units_between(first, last) - in_hand - DUST) / units_a_day)

    def edge(self, first: int) -> int:
        """How far the known goes on from here."""
        index = bisect_left(self._edges, first)
        return self._edges[index] if index < len(self._edges) else self.end

    def known_again(self, at: int) -> bool:
        """Whether explorers go back to travel here: a day of known country lies ahead, or all the rest."""
        edge = self.edge(at)
        return edge == self.end or self.units_between(at, edge) >= self.units

    def exploring_until(self, first: int) -> int:
        return self._returns[bisect_right(self._returns, first)]

    @cached_property
    def _returns(self) -> list[int]:
        return [at for at in range(self.end + 1) if self.known_again(at)]

    def unknown_stretches(self) -> list[tuple[int, int]]:
        runs = (list(run) for _, run in groupby(enumerate(self._edges), lambda pair: pair[1] - pair[0]))
        return [(run[0][1], run[-1][1] + 1) for run in runs]

    def journeys(self, units_a_day: float) -> list[int]:
        """The days of each journey, with the exploration that follows it, if nothing goes wrong."""
        lengths: list[int] = []
        at = day = 0
        while at < self.end:
            began, edge = day, self.edge(at)
            day = self.days(0, min(edge + 1, self.end), units_a_day)
            while not self.known_again(at := self.reach(0, day * units_a_day)):
                day = max(day + 1, self.days(0, at + 1, units_a_day))
            lengths.append(day - began)
        return lengths

    def beside(self, at: int, side: int) -> list[Hex]:
        """The hexes that touch both this one and the next, with any that is on the route last."""
        here, ahead = self.survey.after(at).hex, self.survey.steps[at].hex
        if here is None or ahead is None:
            return []
        heading = here.direction_to(ahead)
        near = {self.survey.after(index).hex for index in range(at - 2, at + 4)}
        return sorted((here.neighbour((heading + turn) % 6) for turn in (side, -side)), key=near.__contains__)


def _cost(step: Step) -> float:
    return 1 if step.passage == "afloat" else max(1, step.cost)
