"""Journeying, as the rest of the app sees it."""

from collections.abc import Callable
from functools import partial

from hexjourney.errors import UserError
from hexjourney.routing.mobility import Mobility
from hexjourney.rules.fields import Values, filled
from hexjourney.rules.journeying.outset import Outset
from hexjourney.rules.journeying.plan import plan_of
from hexjourney.rules.journeying.tables import ID, Tables
from hexjourney.rules.journeying.travellers import suggested_roles, travellers_of, with_travellers
from hexjourney.rules.journeying.trip import JourneyingTrip
from hexjourney.rules.log import Entry, Plan
from hexjourney.rules.outlook import amount, chance_of, days_on_the_way
from hexjourney.rules.party import Party
from hexjourney.rules.system import Measure, Setup, System, Trip


class Journeying(System):
    id = ID
    has_roles = True
    measures = (
        Measure("falls", "Someone dies", "chance", phrase=chance_of("a death")),
        Measure(
            "mean_exhaustion",
            "Exhaustion gained",
            "mean",
            phrase=amount("level of Exhaustion each", "levels of Exhaustion each", "Exhaustion"),
        ),
        Measure("mean_days", "Days", "mean", phrase=days_on_the_way),
        Measure("goes_short", "Food or water runs out", "chance"),
        Measure("mean_rations", "Rations eaten", "mean"),
        Measure("mean_water", "Gallons drunk", "mean"),
        Measure("mean_encounters", "Encounters", "mean"),
        Measure("mean_strays", "Hexes strayed", "mean"),
    )

    def mobility(self, party: Party, options: Values, tables: Values) -> Mobility:
        numbers, means = Tables.of(tables), str(options["means"])
        miles = numbers.miles(means) * numbers.speed(str(options["pace"]))
        sailing = miles if means == "vehicle" else 0
        return Mobility(miles, sailing=sailing, vessel="a vehicle", terrain_slows=numbers.terrain_slows)

    def plan(self, setup: Setup) -> Plan:
        return plan_of(Outset(setup, self.book))

    def prepare(self, setup: Setup) -> Callable[[list[Entry] | None], Trip]:
        return partial(JourneyingTrip, Outset(setup, self.book))

    def check(self, setup: Setup) -> None:
        super().check(setup)
        fatal = Tables.of(setup.tables).fatal_level
        if all(each.exhaustion >= fatal for each in travellers_of(setup.party, self.book.character)):
            raise UserError(
                f"Everyone in {setup.party.name} is dead of Exhaustion. Lower it on the Party page."
            )

    def rest(self, party: Party, days: int, tables: Values) -> Party:
        """A Long Rest a day, on the food and water of the place."""
        numbers = Tables.of(tables)
        travellers = travellers_of(party, self.book.character)
        for each in travellers:
            if each.exhaustion < numbers.fatal_level:
                each.long_rest(numbers, days)
        party = with_travellers(party, travellers)
        if level := int(filled(self.book.party, party.sheet(ID))["animal_exhaustion"]):
            return party.with_values(ID, {"animal_exhaustion": max(0, level - days * numbers.rest_removes)})
        return party

    def suggest_roles(self, party: Party, tables: Values) -> Party:
        fatal = Tables.of(tables).fatal_level
        travellers = travellers_of(party, self.book.character)
        roles = iter(suggested_roles([each for each in travellers if each.exhaustion < fatal]))
        held = (next(roles) if each.exhaustion < fatal else "none" for each in travellers)
        return party.with_members(ID, {index: {"role": role} for index, role in enumerate(held)})
