"""A Tarisia table for tests."""

from hexjourney.rules.cards import DECK, card_name
from hexjourney.rules.systems import system
from tests.builders import setup_for
from tests.rules.scripted import Script, party_of

RULES = system("tarisia")
CARDS = {card_name(card): card for card in DECK}
PASS, FAIL = (5, 1), (2, 1)
SURE = (11, 1)  # passes through any Fatigue
BARE = {"hope": 0, "caches": "empty"}
FIVE_LEGS = "sandy-wastes:20"  # 13 days on foot


def setup(*sheets, hexes=FIVE_LEGS, rules=None, restock=False, **options):
    who = party_of("tarisia", sheets or [{}], {"restock": restock})
    return setup_for("tarisia", hexes, who, options, rules)


def plan(*sheets, **terms):
    return RULES.plan(setup(*sheets, **terms))


class Table(Script):
    @classmethod
    def dealt(cls, *sheets, **terms):
        """With the twos in hand."""
        table = cls.begin(setup(*sheets, **terms))
        return table.draw(*("2♣", "2♦", "2♥", "2♠")[: len(sheets) or 1])

    def draw(self, *names):
        for name in names:
            self.answer(CARDS[name])
        return self

    def leg(self, name, *rolls):
        return self.draw(name).pick("Move on").roll(*rolls)

    def row(self, label):
        return next(row for row in self.journey.status.cards if row.label == label)

    @property
    def facedown(self):
        return self.row("Route").cards.count(-1)
