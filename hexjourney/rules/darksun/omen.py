"""What an Embarkation result does to the rest of the journey."""

from collections.abc import Iterator

from hexjourney.phrases import counted, signed
from hexjourney.rules.darksun.course import EVENT_DICE, HIGHEST_PERIL, Course
from hexjourney.rules.darksun.names import EVENTS, OMENS
from hexjourney.rules.darksun.plan import peril_name
from hexjourney.rules.prompts import Modifier, Roll
from hexjourney.world.terrain import GRADE_NAMES

Modifiers = tuple[Modifier, ...]

DARK_SIGNS, FELL_START, HUNGER, TOIL, HARSH_WEATHER, MEAGRE_SUPPLIES = range(1, 7)
FEASTS, FINE_WEATHER, SWIFT_PATHS, BLESSINGS, HOPEFUL_HEARTS, AUSPICIOUS = range(7, 13)
_MOST_EVENTS = 7


def labelled(label: str, value: int) -> Modifiers:
    """A modifier, or none if it makes no difference."""
    return ((label, value),) if value else ()


class Omen:
    """Row 0 stands for a journey whose Embarkation is still to be rolled."""

    def __init__(self, row: int, course: Course) -> None:
        tables = course.tables
        self.row = row
        self.name = OMENS[row - 1] if row else ""
        self.peril = max(1, min(HIGHEST_PERIL, course.peril + (row == TOIL) - (row == SWIFT_PATHS)))
        self._echo: int = tables["embarkation.echo"]

        def own(effect: str) -> Modifiers:
            return labelled(self.name, tables.get(f"embarkation.{row}.{effect}", 0))

        def terrain(effect: str) -> Modifiers:
            return labelled(f"{GRADE_NAMES[self.peril]} terrain", tables[f"peril.{effect}.{self.peril}"])

        self._own_checks = own("checks")
        self.proficiency = (terrain("checks") + self._own_checks) if row else ()
        self.opening = own("opening")
        self.opening_ability = () if row == DARK_SIGNS else self.opening
        self.gloom = own("gloom")
        self.arrival = terrain("arrival")

        scorching = HARSH_WEATHER if tables["house.harsh-weather-heat"] else TOIL
        weather = tables["embarkation.heat"] * ((row == FINE_WEATHER) - (row == scorching))
        self._own_heat = labelled(self.name, weather)
        self.heat = (terrain("checks") if tables["house.peril-on-heat"] else ()) + self._own_heat

        sides, plus = EVENT_DICE[course.length]
        self.count_roll = Roll(
            "Number of events",
            "",
            (sides,),
            labelled(f"{course.length.title()} journey", plus) + terrain("events"),
            outcomes=[counted(count, "event") for count in range(1, _MOST_EVENTS + 1)],
            why="Roll in secret. There is always at least one.",
        )
        self.event_roll = Roll(
            "Journey event", "", (12,), own("table"), outcomes=EVENTS, why="What the road brings next."
        )

    def echo(self, bad: int, good: int) -> Modifiers:
        """For an event that goes worse after one Embarkation result, and better after another."""
        return labelled(f"{self.name} (this event)", self._echo * ((self.row == good) - (self.row == bad)))

    def effects(self) -> Iterator[str]:
        if self.row in (TOIL, SWIFT_PATHS):
            going = "harder" if self.row == TOIL else "easier"
            yield f"Terrain is a grade {going}, if it can be: Peril Rating {peril_name(self.peril)}."
        if self.row == FINE_WEATHER:
            yield "Everyone ignores one point of Constitution damage."
        first = "first proficiency check" if self.row == DARK_SIGNS else "first roll"
        for modifiers, what in (
            (self.event_roll.modifiers, "rolls on the event table"),
            (self.opening, f"the {first} of each event"),
            (self.gloom, "checks in events, until one succeeds"),
            (self._own_checks, "proficiency checks"),
            (self._own_heat, "heat protection"),
        ):
            for _, value in modifiers:
                yield f"{signed(value)} to {what}."
