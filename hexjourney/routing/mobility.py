"""How fast a party moves, and where its mounts, wagons and vessels can go."""

import math
from itertools import accumulate

from msgspec import Struct

from hexjourney.routing.survey import Survey
from hexjourney.world.terrain import Passage


class Mobility(Struct, frozen=True):
    walking: float = 24  # movement points a day
    riding: float = 0  # movement points a day, or 0 with no mounts or wagon
    wheeled: bool = False
    sailing: float = 0  # miles a day, or 0 with no vessel
    vessel: str = "a skimmer"  # what this system calls the means that crosses silt or water
    terrain_slows: bool = True  # otherwise every mile costs one point

    def rides(self, passage: Passage) -> bool:
        """Whether the mounts can cover such ground. Elsewhere the party goes on foot."""
        return self.riding > 0 and (passage == "open" or (passage == "steep" and not self.wheeled))

    def days_a_mile(self, cost: float, passage: Passage) -> float:
        # The search keeps a party with no vessel ashore; without a map it can cross whatever is listed.
        if passage == "afloat":
            return 1 / (self.sailing or SKIMMER_MILES)
        points = cost if self.terrain_slows else 1
        return points / (self.riding if self.rides(passage) else self.walking)

    def elapsed(self, survey: Survey) -> list[float]:
        """The days gone by once 0, 1, 2… hexes have been entered."""
        each = (survey.miles_per_hex * self.days_a_mile(step.cost, step.passage) for step in survey.steps)
        return list(accumulate(each, initial=0.0))

    def days(self, survey: Survey) -> int:
        return whole_days(self.elapsed(survey)[-1])


SKIMMER_MILES = 30


def whole_days(days: float) -> int:
    """Round up, but not for the dust that adding fractions leaves."""
    return max(1, math.ceil(days - 1e-9))
