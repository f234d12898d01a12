"""A Gloomtrail table for tests."""

from msgspec.structs import replace

from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.systems import system
from tests.builders import setup_for
from tests.rules.scripted import Script, party_of

RULES = system("gloomtrail")


def setup(*sheets, days=12, hexes=None, rations=None, rules=None, **options):
    """Two travellers with +2 in all skills, on a road of a hex a day: Risky, with a challenge of 8 each."""
    survey = hexes or replace(survey_listed(f"road:{days}"), miles_per_hex=24)
    supplies = {} if rations is None else {"rations": rations, "restock": False}
    who = party_of("gloomtrail", sheets or [{}, {}], supplies)
    return setup_for("gloomtrail", survey, who, {"hour": False, "setting": False} | options, rules)


def plan(*sheets, **terms):
    return RULES.plan(setup(*sheets, **terms))


class Table(Script):
    @classmethod
    def of(cls, *sheets, **terms):
        return cls.begin(setup(*sheets, **terms))

    def march(self, face=20, **terms):
        """Agree the terms, and have everyone roll the same in the challenge."""
        return self.fill(**terms).roll(*[face] * len(self.journey.party.members))

    def pass_by(self):
        """An encounter that changes nothing."""
        return self.roll(10).pick("Pass it by")

    @property
    def rations(self):
        return self.journey.party.sheet("gloomtrail")["rations"]

    @property
    def ahead(self):
        return int(self.figure("Encounters to come"))
