"""The Tarisia rules, as the rest of the app meets them."""

from collections.abc import Callable
from functools import partial

from hexjourney.errors import UserError
from hexjourney.routing.mobility import Mobility
from hexjourney.rules.fields import Checked, Values, filled
from hexjourney.rules.log import Entry, Plan
from hexjourney.rules.outlook import amount, chance_of, days_on_the_way
from hexjourney.rules.party import Party
from hexjourney.rules.system import Measure, Setup, System, Trip
from hexjourney.rules.tarisia.course import Course, mobility_of, restock
from hexjourney.rules.tarisia.plan import plan_for, too_many_legs
from hexjourney.rules.tarisia.traveller import Traveller
from hexjourney.rules.tarisia.trip import TarisiaTrip


class Tarisia(System):
    id = "tarisia"
    measures = (
        Measure("falls", "Someone falls", "chance", phrase=chance_of("someone being Incapacitated")),
        Measure(
            "mean_fatigue",
            "Fatigue taken",
            "mean",
            phrase=amount("level of Fatigue each", "levels of Fatigue each", "Fatigue"),
        ),
        Measure("mean_days", "Days", "mean", phrase=days_on_the_way),
        Measure("mean_legs", "Legs, with Rests", "mean"),
        Measure("mean_rests", "Rests", "mean"),
        Measure("mean_caches", "Caches used each", "mean"),
        Measure("mean_hope", "Hope spent each", "mean"),
        Measure("mean_threats", "Threats", "mean"),
        Measure("fortune", "Fortune", "chance"),
    )

    def mobility(self, party: Party, options: Values, tables: Values) -> Mobility:
        return mobility_of(str(options["means"]), tables)

    def plan(self, setup: Setup) -> Plan:
        return plan_for(self._course(setup))

    def prepare(self, setup: Setup) -> Callable[[list[Entry] | None], Trip]:
        return partial(TarisiaTrip, self._course(setup))

    def check(self, setup: Setup) -> None:
        super().check(setup)
        course = self._course(setup)
        if not course.travellers:
            raise UserError(f"Everyone in {setup.party.name} was left behind. Change that on the Party page.")
        if not course.quick and course.normal_legs > course.most_legs:
            raise UserError(too_many_legs(course))

    def rest(self, party: Party, days: int, tables: Values) -> Party:
        numbers: Checked = tables
        travellers = self._travellers(party) if days else []
        for each in travellers:
            each.fatigue = max(0, each.fatigue - days * numbers["recovery.day"])
            each.hope = max(each.hope, numbers["hope"])
            restock(each, numbers)
        return party.with_members(self.id, {each.index: each.lasting() for each in travellers})

    def _course(self, setup: Setup) -> Course:
        supplies = filled(self.book.party, setup.party.sheet(self.id))
        return Course(setup, self._travellers(setup.party), supplies)

    def _travellers(self, party: Party) -> list[Traveller]:
        everyone = (
            Traveller.read(index, member.name, filled(self.book.character, member.sheet(self.id)))
            for index, member in enumerate(party.members)
        )
        return [each for each in everyone if not each.left_behind]
