"""What every playing of one set-up shares: its days, Legs, Pace and travellers."""

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy

from hexjourney.routing.mobility import Mobility, whole_days
from hexjourney.rules.cards import DECK
from hexjourney.rules.fields import Checked
from hexjourney.rules.system import DUST, Setup
from hexjourney.rules.tarisia.traveller import CACHES_STEPS, Traveller

# A Pace's place here is both the Legs that it saves and the least Fatigue that it allows.
PACES = ("Normal", "Fast", "Forced")
REST_CARDS = 2


def mobility_of(means: str, tables: Checked) -> Mobility:
    return Mobility(
        walking=tables["speed.foot"],
        riding=tables["speed.mount"] if means == "mount" else 0,
        sailing=tables["speed.vessel"] if means == "vessel" else 0,
        vessel="a skimmer or boat",
    )


def restock(traveller: Traveller, tables: Checked) -> None:
    traveller.caches = max(traveller.caches, CACHES_STEPS[tables["caches.start"]])


class Course:
    def __init__(self, setup: Setup, travellers: Sequence[Traveller], supplies: Checked) -> None:
        tables: Checked = setup.tables
        options: Checked = setup.options
        self.setup = setup
        self.survey = setup.survey
        self.tables, self.options = tables, options
        self.quick = options["pace"] == "quick"

        self.travellers = [copy(each) for each in travellers]
        if supplies["restock"] and not self.quick:
            for each in self.travellers:
                restock(each, tables)
        self.restocked = [
            now for now, was in zip(self.travellers, travellers, strict=True) if now.caches > was.caches
        ]

        self._elapsed = mobility_of(options["means"], tables).elapsed(self.survey)
        self.normal_days = whole_days(self._elapsed[-1])
        self.length = self._length()
        self.normal_legs: int = options["legs"] or tables[f"legs.{self.length}"]
        self.leg_days = self.normal_days / self.normal_legs
        self.chosen_pace = 0 if self.quick else PACES.index(options["pace"].title())
        anyone_fallen = any(each.fallen for each in travellers)
        self.pace = 0 if anyone_fallen else min(self.chosen_pace, self.normal_legs - 1)
        self.legs = self.normal_legs - self.pace
        self.most_legs = len(DECK) - len(travellers) - REST_CARDS

    def step_at(self, share: float) -> int:
        """The hexes entered once a share of the normal travel time has gone by."""
        return bisect_right(self._elapsed, share * self._elapsed[-1] + DUST) - 1

    def _length(self) -> str:
        if self.normal_days <= self.tables["length.short"]:
            return "short"
        return "medium" if self.normal_days < self.tables["length.long"] else "long"
