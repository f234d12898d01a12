"""A table with loaded dice, and a party whose numbers are easy to follow."""

from msgspec.structs import replace

from hexjourney.rules.darksun.names import ABILITIES, SKILLS
from hexjourney.rules.party import Member, Party
from tests.builders import setup_for
from tests.rules.scripted import Script

CAST = {"Gus": "guide", "Sal": "scout", "Hal": "hunter", "Lou": "look-out"}
# Faces against a target of 10 to 14.
GREAT, PASS, FAIL, DIRE = 1, 10, 15, 19


def member(name, role="none", race="human", changes=None):
    """Every score is 12 and every proficiency is known, with no slots to spare."""
    sheet = {f"abilities.{key}": 12 for key in ABILITIES} | {f"slots.{key}": 1 for key in SKILLS}
    return Member(name, race, {"darksun": sheet | {"role": role, "save": 10} | (changes or {})})


def party(everyone=None, supplies=None, **own):
    members = [member(n, role, changes=(everyone or {}) | own.get(n, {})) for n, role in CAST.items()]
    return party_of(*members, supplies=supplies)


def party_of(*members, supplies=None):
    return Party("Testers", members, {"darksun": supplies or {}})


def surveyed(hexes, **marks):
    """A listed route with some steps changed, as in `s3={"water": True}`; `s0` is the start."""
    survey = setup_for("darksun", hexes).survey
    start, *steps = (
        replace(s, **marks.get(f"s{n}", {})) for n, s in enumerate((survey.start, *survey.steps))
    )
    return replace(survey, start=start, steps=tuple(steps))


class Table(Script):
    @classmethod
    def of(cls, hexes="salt-flats:4", who=None, rules=None, **options):
        """Unless told otherwise: Peril 2, one day, and so no modifier from the terrain."""
        return cls.begin(setup_for("darksun", hexes, who or party(), options, rules))

    def embark(self, row=9, events=1):
        return self.pick(row).pick(events)

    def fight(self, **record):
        """End a fight, and return what the GM was told of it."""
        assert self.prompt.title == "A fight"
        why = self.prompt.why
        self.answer(record)
        return why

    @property
    def con(self):
        return self.each("damage.con")

    @property
    def arrival_bonus(self):
        assert self.prompt.title == "Arrival"
        return self.prompt.bonus

    @property
    def text(self):
        return "\n".join(self.texts())


# House rules under which Embarkation 11 does nothing, so that an event can be seen alone.
PLAIN = {"embarkation.11.checks": 0}


def event(row, embarkation=11, events=1, rules=None, **table):
    return Table.of(rules=PLAIN | (rules or {}), **table).embark(embarkation, events).pick(row)


def arriving(row, embarkation=11, **table):
    """After an event that changes nothing: some scouts, seen and avoided."""
    return event(5, embarkation, **table).pick(1).pick("Sneak").pick(row)
