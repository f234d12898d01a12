"""What every playing of one set-up shares. Distance is counted in shifts of marching."""

import math
from collections.abc import Sequence

from hexjourney.routing.mobility import whole_days
from hexjourney.rules.fields import Checked, Field
from hexjourney.rules.gloomtrail.traveller import Traveller
from hexjourney.rules.rulebook import Rulebook
from hexjourney.rules.system import Setup

EASY_SHIFTS = 2  # in a row, with no fatigue; also a travel day's distance
ALL_SHIFTS = 4


def stretch_distance(left: int, shifts: int, frequency: int, met_any: bool) -> int:
    """How far it is to the next encounter, with `left` to go at so many shifts a day."""
    days = math.ceil(left / shifts)
    if not met_any and days <= frequency:
        # The arrival is not to be the only encounter, unless there is just one day.
        frequency = math.ceil(days / 2)
    return min(left, frequency * shifts)


def encounters_in(left: int, shifts: int, frequency: int, met_any: bool) -> int:
    """How many lie ahead if nothing goes wrong, the arrival included."""
    beyond = left - stretch_distance(left, shifts, frequency, met_any)
    return 1 + math.ceil(beyond / (frequency * shifts))


class Course:
    def __init__(self, setup: Setup, book: Rulebook, travellers: Sequence[Traveller], gear: Checked) -> None:
        tables: Checked = setup.tables
        options: Checked = setup.options
        self.setup = setup
        self.survey = setup.survey
        self.tables, self.options = tables, options
        self.travellers = travellers
        self.fields: dict[str, Field] = {f.key: f for f in (*book.options, *book.table_fields["orders"])}

        self.grade = self.survey.grade
        self.speed: int = tables[f"speed.{options['means']}"]
        self.slowing: float = tables[f"slowing.{self.grade}"]
        self.normal_days = whole_days(self.survey.miles / self.speed * self.slowing)
        self.distance = self.normal_days * EASY_SHIFTS
        self.shifts: int = options["shifts"]
        self.days = math.ceil(self.distance / self.shifts)

        self.suggested = options["danger"] == "terrain"
        self.danger: str = tables[f"danger.{self.grade}"] if self.suggested else options["danger"]
        self.difficulty: int = tables[f"difficulty.{self.grade}"]
        self.prepared = [value for key, value in options.items() if key.startswith("prepared.")]

        self.needed = self.days * len(travellers)
        self.restocks: bool = gear["restock"]
        self.bought = max(0, self.needed - gear["rations"]) if self.restocks else 0
        self.rations: int = gear["rations"] + self.bought
        self.broken_gear: int = gear["broken-gear"]

    def frequency(self, danger: str) -> int:
        return int(self.tables[f"frequency.{danger}"])
