"""A GM's table for tests: parties, routes and scripted play."""

from msgspec.structs import replace

from hexjourney.grid.hexes import Hex
from hexjourney.routing.survey import Survey
from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.playthrough import nothing_in_sight
from hexjourney.rules.prompts import Choose
from hexjourney.rules.systems import system
from tests.builders import setup_for
from tests.rules.scripted import Script, party_of

RULES = system("journeying")
SHEET = {"supplies": "sheet"}
QUIET = {"encounter_on": 21}


def party(*sheets, **common):
    return party_of("journeying", sheets or [{}], common)


def fogged(fog, terrain="salt-flats"):
    """A straight route with a character for each hex: "." is known and "?" is not."""
    step = survey_listed(f"{terrain}:1").start
    steps = [replace(step, hex=Hex(i, 0), known=mark == ".") for i, mark in enumerate("." + fog)]
    return Survey(steps[0], tuple(steps[1:]))


def setup(hexes="road:50", who=None, options=None, **house_rules):
    return setup_for("journeying", hexes, who or party(), options, house_rules)


def plan(*args, **house_rules):
    return RULES.plan(setup(*args, **house_rules))


class Table(Script):
    @classmethod
    def of(cls, *args, looker=nothing_in_sight, **house_rules):
        return cls.begin(setup(*args, **house_rules), looker)

    def stop(self, **terms):
        self.pick("Stop").answer(terms)
        return self

    @property
    def order(self):
        assert isinstance(self.prompt, Choose)
        return self.prompt.options[self.prompt.default]

    def stock(self, key):
        return self.journey.party.sheet("journeying").get(key, 0)
