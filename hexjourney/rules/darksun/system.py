"""The Dark Sun rules, as the rest of the app meets them."""

from collections.abc import Callable
from functools import partial

from hexjourney.errors import UserError
from hexjourney.routing.mobility import Mobility
from hexjourney.rules.darksun.course import Course, mobility_of
from hexjourney.rules.darksun.names import ABILITIES, ARRIVALS, EMBARKATIONS
from hexjourney.rules.darksun.outset import Outset
from hexjourney.rules.darksun.plan import plan_for
from hexjourney.rules.darksun.roles import best_roles
from hexjourney.rules.darksun.traveller import SYSTEM_ID, Traveller, read_traveller
from hexjourney.rules.darksun.trip import DarkSunTrip
from hexjourney.rules.fields import Checked, Values, filled
from hexjourney.rules.log import Entry, Plan
from hexjourney.rules.outlook import amount, chance_of, days_on_the_way
from hexjourney.rules.party import Party
from hexjourney.rules.system import Measure, Setup, System, Trip


class DarkSun(System):
    id = SYSTEM_ID
    secrets = "the Peril Rating and Embarkation result"
    has_roles = True
    measures = (
        Measure("death", "A death", "chance", phrase=chance_of("a death")),
        Measure(
            "mean_con_damage",
            "Constitution lost",
            "mean",
            phrase=amount(
                "point of Constitution lost each", "points of Constitution lost each", "loss of Constitution"
            ),
        ),
        Measure("mean_days", "Days", "mean", phrase=days_on_the_way),
        Measure("fight", "A fight", "chance", phrase=chance_of("a fight")),
        Measure("mean_events", "Events", "mean"),
        Measure("arrival", "Arrival", "spread", ARRIVALS),
        Measure("embarkation", "Embarkation", "spread", EMBARKATIONS),
    )

    def mobility(self, party: Party, options: Values, tables: Values) -> Mobility:
        return mobility_of(self._living(party, tables), str(options["means"]), tables)

    def plan(self, setup: Setup) -> Plan:
        travellers = self._living(setup.party, setup.tables)
        supplies = filled(self.book.party, setup.party.sheet(self.id))
        return plan_for(Course(setup, travellers, supplies, str(setup.options["means"])), travellers)

    def prepare(self, setup: Setup) -> Callable[[list[Entry] | None], Trip]:
        supplies = filled(self.book.party, setup.party.sheet(self.id))
        return partial(DarkSunTrip, Outset(setup, self._living(setup.party, setup.tables), supplies))

    def check(self, setup: Setup) -> None:
        super().check(setup)
        if not self._living(setup.party, setup.tables):
            raise UserError(f"Nobody in {setup.party.name} is alive. Add a character on the Party page.")

    def rest(self, party: Party, days: int, tables: Values) -> Party:
        numbers: Checked = tables
        travellers = self._living(party, tables)
        for each in travellers:
            # A rest rolls no dice, so water gives back its die's average, rounded down.
            each.slake(days * (numbers["thirst.recovery"] // 2))
            each.cool(days * numbers["exposure.recovery"])
            for ability in ABILITIES:
                each.heal(ability, days * numbers["rest.recovery"])
        party = party.with_members(self.id, {each.index: each.lasting() for each in travellers})
        return party.with_values(self.id, {"water.drunk": 0.0}) if days else party

    def suggest_roles(self, party: Party, tables: Values) -> Party:
        roles = best_roles(self._living(party, tables))
        held = [role for role, _ in roles.values()]
        changes: dict[int, Values] = {
            each.index: {"role": role, "lead": lead and held.count(role) > 1}
            for each, (role, lead) in roles.items()
        }
        return party.with_members(self.id, changes)

    def _living(self, party: Party, tables: Values) -> list[Traveller]:
        sheets = [filled(self.book.character, member.sheet(self.id)) for member in party.members]
        return [
            read_traveller(index, party.members[index], sheet, tables)
            for index, sheet in enumerate(sheets)
            if not sheet["dead"]
        ]
