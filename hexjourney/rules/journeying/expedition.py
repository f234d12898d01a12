"""The state of a party on its way, and the keeping of its log."""

from copy import copy

from msgspec import Struct

from hexjourney.phrases import counted, listed
from hexjourney.routing.survey import Step
from hexjourney.rules.journeying.outset import Outset
from hexjourney.rules.journeying.travellers import Traveller, in_charge
from hexjourney.rules.log import Audience, Die, Entry, Kind
from hexjourney.rules.prompts import Modifier
from hexjourney.rules.system import Trip

FARTHEST_SIGHT = 100
DISADVANTAGE_ON_PASSIVE = -5


class _Spell(Struct):
    """Days spent alike, which become one line of the log."""

    halt: str  # what the party did at a stop; empty on the move
    sight: int
    first_day: int
    first_step: int
    last_day: int = 0
    last_step: int = 0


class Expedition(Trip):
    def __init__(self, outset: Outset, log: list[Entry] | None) -> None:
        super().__init__(outset.setup, log)
        self.outset, self.tables, self.course = outset, outset.tables, outset.course
        self.travellers = [copy(each) for each in outset.travellers]
        self.baggage = copy(outset.baggage)
        self.count_the_living()
        self.units = self.course.units
        self.in_hand = 0.0  # units that have not yet bought a hex
        self.over = False
        self.eventful = False  # today calls for a word from the GM

        self.first_day = 1  # of this journey; a return to known country starts another
        self.leg = 0
        self.pace = ""  # the leg's moving pace, once chosen
        self.stopped = False
        self.paid_for_haste = False
        self.vista_beyond: float | None = None  # the leg's vista comes on the day that passes this point
        self.skills_open = False
        self.skills_used: set[str] = set()
        self.doubled_days = 0
        self.vantage: int | None = None  # today's Surveillance: hexes beyond doubled sight

        self.exploring = self.course.edge(0) == 0
        self.astray = False
        self.places_used: set[tuple[str, str]] = set()  # a use, and the name of a place
        self.vistas = self.encounters = self.strays = self.levels_gained = self.rations_eaten = 0
        self.water_drunk = 0.0
        self.went_without: set[str] = set()
        self._spell: _Spell | None = None

    def count_the_living(self) -> None:
        self.living = [each for each in self.travellers if each.exhaustion < self.tables.fatal_level]
        self.roles = in_charge(self.living)

    @property
    def here(self) -> Step:
        return self.course.survey.after(self.step)

    @property
    def supplies_audience(self) -> Audience:
        """Where terrain slows travel, supplies that are measured to the route give away its ground."""
        return "gm" if self.tables.terrain_slows and self.fog_ahead else "all"

    @property
    def pace_now(self) -> str:
        return "stopped" if self.stopped else self.pace

    @property
    def day_of_leg(self) -> int:
        return (self.day - self.first_day) % self.tables.leg_days + 1

    @property
    def units_a_day(self) -> float:
        return self.units * self.tables.speed(self.pace or self.outset.pace)

    @property
    def units_today(self) -> float:
        return self.units_a_day * (2 if self.doubled_days else 1)

    def days_to(self, last: int) -> int:
        return self.course.days(self.step, last, self.units_a_day, self.in_hand)

    def guidance(self, traveller: Traveller) -> list[Modifier]:
        """Guiding Hand, which the Advisor gives to the others."""
        advisor = self.roles.get("advisor")
        helps = advisor is not None and advisor is not traveller and advisor.charisma > 0
        return [("Guiding Hand", advisor.charisma)] if advisor and helps else []

    def sharp_eye(self, scout: Traveller) -> list[Modifier]:
        parts = [("Passive Perception", scout.passive_perception), *self.guidance(scout)]
        if self.pace_now == "fast":
            parts.append(("Fast pace", self.tables.fast_perception))
        if scout.exhaustion >= self.tables.hampering_level:
            parts.append(("Exhaustion", DISADVANTAGE_ON_PASSIVE))
        return parts

    def sight_from(self, *, high: bool) -> int:
        if not self.exploring and self.vantage is None:
            return 1
        sight = max(self.tables.sight, self.tables.high_sight if high else 0)
        return sight if self.vantage is None else min(FARTHEST_SIGHT, 2 * sight + self.vantage)

    def look_around(self) -> None:
        self.sight = self.sight_from(high=self.here.high and not self.astray)

    def move_to(self, last: int) -> None:
        """Each run of hexes with the same sight gets its own line, from which the fog is lifted."""
        self.in_hand = max(0.0, self.in_hand - self.course.units_between(self.step, last))
        if last > self.step:
            self.astray, self.off_route = False, None
        if self.log is None:
            self.step = last
            return
        for entered in self.course.survey.steps[self.step : last]:
            self.sight = self.sight_from(high=entered.high)
            self.spend_day(entering=1)

    def spend_day(self, halt: str = "", *, entering: int = 0) -> None:
        if self._spell and (self._spell.halt, self._spell.sight) != (halt, self.sight):
            self.sum_up()
        self._spell = spell = self._spell or _Spell(halt, self.sight, self.day, self.step)
        self.step += entering
        spell.last_day, spell.last_step = self.day, self.step

    def sum_up(self) -> None:
        """Write the days that have passed since the last line."""
        spell, self._spell = self._spell, None
        if spell is None or self.log is None:
            return
        first, last = spell.first_day, spell.last_day
        days = f"Day {first}" if first == last else f"Days {first}–{last}"
        text = f"{days}: {spell.halt or self._march(spell)}."
        self.log.append(Entry("effect", text, "all", "", spell.last_step, last, self.off_route, spell.sight))

    def _march(self, spell: _Spell) -> str:
        steps = self.course.survey.steps[spell.first_step : spell.last_step]
        if not steps:
            return "on the move, but not yet into the next hex"
        ground = listed(dict.fromkeys(step.name.lower() for step in steps))
        name = steps[-1].told_as(f"hex {steps[-1].number}" if steps[-1].number else "")
        reached = f", to {name}" if name else ""
        seen = f", seeing {spell.sight} hexes around" if spell.sight > 1 else ""
        return f"{counted(len(steps), 'hex', 'hexes')} of {ground}{reached}{seen}"

    def write(
        self,
        kind: Kind,
        text: str,
        audience: Audience = "gm",
        *,
        hint: str = "",
        dice: tuple[Die, ...] = (),
        cards: tuple[int, ...] = (),
        good: bool | None = None,
    ) -> None:
        self.sum_up()
        super().write(kind, text, audience, hint=hint, dice=dice, cards=cards, good=good)
