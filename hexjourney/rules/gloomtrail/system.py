"""The Gloomtrail rules, as the rest of the app meets them."""

from collections.abc import Callable
from functools import partial

from hexjourney.routing.mobility import Mobility
from hexjourney.rules.fields import Checked, Values, filled
from hexjourney.rules.gloomtrail.course import Course
from hexjourney.rules.gloomtrail.landmarks import random_landmark
from hexjourney.rules.gloomtrail.plan import plan_for
from hexjourney.rules.gloomtrail.traveller import Traveller
from hexjourney.rules.gloomtrail.trip import GloomtrailTrip
from hexjourney.rules.log import Entry, Plan
from hexjourney.rules.outlook import amount, chance_of, days_on_the_way
from hexjourney.rules.party import Party
from hexjourney.rules.system import Measure, Setup, System, Trip


class Gloomtrail(System):
    id = "gloomtrail"
    days_add_up = False
    secrets = "the danger level and any numbers that fog hides"
    measures = (
        Measure("falls", "A collapse", "chance", phrase=chance_of("a collapse")),
        Measure(
            "mean_fatigue",
            "Fatigue damage",
            "mean",
            phrase=amount("point of fatigue damage each", "points of fatigue damage each", "fatigue damage"),
        ),
        Measure("mean_days", "Days", "mean", phrase=days_on_the_way),
        Measure("mean_rations", "Rations eaten", "mean"),
        Measure("hunger", "Going hungry", "chance"),
        Measure(
            "mean_setbacks", "Setbacks", "mean", phrase=amount("setback", "setbacks", "trouble from setbacks")
        ),
        Measure("mean_encounters", "Encounters", "mean"),
        Measure("mean_wounds", "Wounds", "mean"),
        Measure("fight", "A fight", "chance"),
    )

    def mobility(self, party: Party, options: Values, tables: Values) -> Mobility:
        numbers: Checked = tables
        means, speed = options["means"], numbers[f"speed.{options['means']}"]
        return Mobility(
            walking=numbers["speed.foot"],
            riding=speed if means in ("cart", "mount") else 0,
            wheeled=means == "cart",
            sailing=speed if means == "boat" else 0,
            vessel="a boat",
        )

    def plan(self, setup: Setup) -> Plan:
        return plan_for(self._course(setup))

    def prepare(self, setup: Setup) -> Callable[[list[Entry] | None], Trip]:
        return partial(GloomtrailTrip, self._course(setup))

    def rest(self, party: Party, days: int, tables: Values) -> Party:
        numbers: Checked = tables
        travellers = self._travellers(party)
        for each in travellers:
            each.fatigue = max(0, each.fatigue - days * numbers["rest.long"])
            each.wounds = max(0, each.wounds - days // numbers["wound.days"])
        party = party.with_members(self.id, {index: each.lasting() for index, each in enumerate(travellers)})
        return party.with_values(self.id, {"broken-gear": 0}) if days else party

    def roll_landmark(self, tables: Values, random: Callable[[], float]) -> tuple[str, str, str]:
        return random_landmark(tables, random)

    def _course(self, setup: Setup) -> Course:
        gear = filled(self.book.party, setup.party.sheet(self.id))
        return Course(setup, self.book, self._travellers(setup.party), gear)

    def _travellers(self, party: Party) -> list[Traveller]:
        return [
            Traveller.read(member.name, filled(self.book.character, member.sheet(self.id)))
            for member in party.members
        ]
