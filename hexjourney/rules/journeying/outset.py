"""All that is settled before the party leaves, which the plan and every playing share."""

import msgspec

from hexjourney.phrases import counted
from hexjourney.rules.fields import filled
from hexjourney.rules.journeying.course import Course
from hexjourney.rules.journeying.tables import ID, Tables
from hexjourney.rules.journeying.travellers import ROLES, travellers_of
from hexjourney.rules.rulebook import Rulebook
from hexjourney.rules.system import Setup


class Baggage(msgspec.Struct, gc=False):
    """The party's own sheet."""

    rations: int
    water: float
    fodder: float
    animals: int
    animal_exhaustion: int
    followers: int

    def supplies(self) -> list[str]:
        """The supplies in words; fodder only if there is some."""
        words = [counted(self.rations, "ration"), f"{counted(self.water, 'gallon')} of water"]
        return [*words, f"{counted(self.fodder, 'lb', 'lb')} of fodder"] if self.fodder else words


class Outset:
    def __init__(self, setup: Setup, book: Rulebook) -> None:
        self.setup, self.book = setup, book
        self.tables = tables = Tables.of(setup.tables)
        self.means, self.pace = str(setup.options["means"]), str(setup.options["pace"])
        self.course = Course(setup.survey, self.means, tables)
        self.travellers = travellers_of(setup.party, book.character)
        self.living = [each for each in self.travellers if each.exhaustion < tables.fatal_level]
        self.skills_ordered = {role for role in ROLES if setup.tables[f"use_{role}"]}

        self.units_a_day = self.course.units * tables.speed(self.pace)
        self.journeys = self.course.journeys(self.units_a_day)
        self.days = sum(self.journeys)
        self.legs = sum(map(tables.legs, self.journeys))
        self.rest_days = self._rest_days()
        self.spare_days = int(setup.options["spare_days"])

        self.sheet = msgspec.convert(filled(book.party, setup.party.sheet(ID)), Baggage)
        usual = {"mount": len(self.living), "carriage": tables.carriage_team}
        self.animals = max(self.sheet.animals, usual.get(self.means, 0))
        self.needed = self._supplies_for(self.days + self.rest_days)
        self.packs_enough = setup.options["supplies"] == "planned"
        self.baggage = self._packed()

    def _rest_days(self) -> int:
        """The Long Rests that the standing orders will call for, if nobody goes short."""
        tables = self.tables
        level, rests = max((each.exhaustion for each in self.living), default=0), 0
        for leg in range(self.legs + 1):
            level += tables.fast_exhaustion if leg and self.pace == "fast" else 0
            while tables.resting_level <= level < tables.fatal_level:
                level, rests = max(0, level - tables.rest_removes), rests + 1
        return rests

    def _supplies_for(self, days: int) -> Baggage:
        mouths, tables = len(self.living), self.tables
        return msgspec.structs.replace(
            self.sheet,
            rations=days * mouths * tables.rations_a_day,
            water=days * mouths * tables.water_a_day,
            fodder=days * self.animals * tables.fodder(self.pace),
        )

    def _packed(self) -> Baggage:
        """Packing tops the supplies up, and never takes any away."""
        days = self.days + self.rest_days + self.spare_days
        wanted, sheet = self._supplies_for(days if self.packs_enough else 0), self.sheet
        return msgspec.structs.replace(
            sheet,
            rations=max(sheet.rations, wanted.rations),
            water=max(sheet.water, wanted.water),
            fodder=max(sheet.fodder, wanted.fodder),
            animals=self.animals,
        )
