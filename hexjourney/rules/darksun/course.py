"""What a route means for one party, worked out before any die is rolled: Peril, length, days and water."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from hexjourney.routing.mobility import Mobility, whole_days
from hexjourney.routing.survey import Survey
from hexjourney.rules.darksun.names import ANIMALS, HEATS
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.fields import Checked
from hexjourney.rules.system import DUST, Setup

HIGHEST_PERIL = 5
SCORCHING = ("furnace", "inferno")
# For each length, the die for the number of events and what is added to it.
EVENT_DICE = {"short": (2, 0), "medium": (2, 1), "long": (3, 2)}
# Each event leaves this share of the way still to go, so that its place says nothing of how many follow.
_WAY_LEFT = {"short": 0.62, "medium": 0.7, "long": 0.77}


class DrySpell(Struct, frozen=True):
    """From one refill to the next, or to the journey's end."""

    first: int  # hexes entered
    last: int
    days: int
    ends_at_water: bool


def pace_of(traveller: Traveller, tables: Checked) -> int:
    pace: int = tables.get(f"pace.{traveller.race}", tables["pace.other"])
    return pace + (traveller.scores["con"] if traveller.race == "elf" else 0)


def mobility_of(travellers: Sequence[Traveller], means: str, tables: Checked) -> Mobility:
    return Mobility(
        walking=min((pace_of(each, tables) for each in travellers), default=tables["pace.human"]),
        riding=tables[f"pace.{means}"] if means in ANIMALS else 0,
        wheeled=means == "mekillot",
        sailing=tables["pace.skimmer"] if means == "skimmer" else 0,
    )


class Course:
    def __init__(self, setup: Setup, travellers: Sequence[Traveller], supplies: Checked, means: str) -> None:
        self.survey: Survey = setup.survey
        self.tables: Checked = setup.tables
        self.means = means
        self.heat = str(setup.options["heat"])
        self.shaded = setup.options["march"] != "day"
        self.peril = min(HIGHEST_PERIL, self.survey.grade + (self.heat in SCORCHING))
        self.length = self._length()
        self.exposure = self._exposure()

        self.mobility = mobility_of(travellers, means, self.tables)
        self.elapsed = self.mobility.elapsed(self.survey)
        self.days = whole_days(self.elapsed[-1])
        passages = [step.passage for step in self.survey.steps]
        self.carried_hexes = (
            passages.count("afloat") if means == "skimmer" else sum(map(self.mobility.rides, passages))
        )
        self.eased = 2 * self.carried_hexes > self.survey.hexes
        self.mounted = self.eased and means in ANIMALS
        self.must_coax = self.mobility.rides("steep") and "steep" in passages

        self.animals: int = (supplies["animals"] or self._animals_for(travellers)) if means in ANIMALS else 0
        self.capacity: float = (setup.options["water"] == "sheet" and supplies["water.capacity"]) or math.inf
        drunk = 0 if self.survey.start.water else supplies["water.drunk"]
        self.water: float = max(0, self.capacity - drunk)
        # The last place with water that is reached on each day, as hexes entered.
        self.refills = {self.day_of(n): n for n, step in enumerate(self.survey.steps, 1) if step.water}
        self._event_places: dict[int, tuple[int, int]] = {}

    def day_of(self, step: int) -> int:
        return whole_days(self.elapsed[step])

    def reached_by(self, day: int) -> int:
        """The hexes entered by the end of a day."""
        return bisect_right(self.elapsed, day + DUST) - 1

    def event_place(self, number: int) -> tuple[int, int]:
        """The hexes entered, and the day, when the first, second… event befalls."""
        if number not in self._event_places:
            step = max(1, round(self.survey.hexes * (1 - _WAY_LEFT[self.length] ** number)))
            self._event_places[number] = step, self.day_of(step)
        return self._event_places[number]

    def gallons_a_day(self, travellers: Sequence[Traveller]) -> float:
        beasts: float = self.animals * self.tables[f"water.{self.means}"] if self.animals else 0
        return (sum(each.gallons for each in travellers) + beasts) / (2 if self.shaded else 1)

    def dry_spells(self) -> list[DrySpell]:
        stops = {0: 0, self.days: self.survey.hexes} | self.refills
        return [
            DrySpell(stops[start], stops[end], end - start, end in self.refills)
            for start, end in pairwise(sorted(stops))
        ]

    def _animals_for(self, travellers: Sequence[Traveller]) -> int:
        riders: int = self.tables[f"riders.{self.means}"]
        return math.ceil(len(travellers) / riders)

    def _length(self) -> str:
        if self.survey.hexes <= self.tables["length.short"]:
            return "short"
        return "medium" if self.survey.hexes <= self.tables["length.medium"] else "long"

    def _exposure(self) -> str:
        """The band of heat that the party feels; empty if it does no harm."""
        bands = list(HEATS)
        band = bands.index(self.heat) - (self.tables["exposure.shade"] if self.shaded else 0)
        return bands[band] if band > 0 else ""
