"""A GM's table for tests: parties, routes and scripted play."""

from msgspec.structs import replace

from hexjourney.grid.hexes import Hex
from hexjourney.routing.survey import Survey
from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.party import Member, Party
from hexjourney.rules.playthrough import Playthrough, nothing_in_sight
from hexjourney.rules.prompts import Choose, Roll
from hexjourney.rules.systems import system
from tests.builders import setup_for

RULES = system("journeying")
SHEET = {"supplies": "sheet"}
QUIET = {"encounter_on": 21}


def party(*sheets, **common):
    """Members are named A, B, C…"""
    members = (Member(chr(65 + i), sheets={"journeying": sheet}) for i, sheet in enumerate(sheets or [{}]))
    return Party("Testers", tuple(members), {"journeying": common})


def fogged(fog, terrain="salt-flats"):
    """A straight route with a character for each hex: "." is known and "?" is not."""
    step = survey_listed(f"{terrain}:1").start
    steps = [replace(step, hex=Hex(i, 0), known=mark == ".") for i, mark in enumerate("." + fog)]
    return Survey(steps[0], tuple(steps[1:]))


def setup(hexes="road:50", who=None, options=None, **house_rules):
    return setup_for("journeying", hexes, who or party(), options, house_rules)


def plan(*args, **house_rules):
    return RULES.plan(setup(*args, **house_rules))


class Table(Playthrough):
    @classmethod
    def of(cls, *args, looker=nothing_in_sight, **house_rules):
        return cls.begin(setup(*args, **house_rules), looker)

    def offers(self, words):
        return [index for index, option in enumerate(self.prompt.options) if option.startswith(words)]

    def pick(self, *choices):
        for words in choices:
            (index,) = self.offers(words)
            self.answer(index)
        return self

    def roll(self, *faces):
        assert isinstance(self.prompt, Roll)
        self.answer(faces)
        return self

    def stop(self, **terms):
        self.pick("Stop").answer(terms)
        return self

    def finish(self, die=0.5):
        self.play_on(lambda: die)
        return self

    @property
    def order(self):
        assert isinstance(self.prompt, Choose)
        return self.prompt.options[self.prompt.default]

    def each(self, key):
        return [member.sheet("journeying").get(key, 0) for member in self.journey.party.members]

    def stock(self, key):
        return self.journey.party.sheet("journeying").get(key, 0)

    def figure(self, label):
        return next((each.value for each in self.journey.status.figures if each.label == label), None)

    def texts(self, kind=None):
        return [entry.text for entry in self.journey.log if kind in (None, entry.kind)]
