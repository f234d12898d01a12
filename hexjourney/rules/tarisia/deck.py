"""The Action Deck. A facedown card is not settled until it is turned, so a GM may use a real deck."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

from hexjourney.rules.cards import DECK
from hexjourney.rules.prompts import Answer, Draw, Random


class UnevenDraw(Draw, gc=False):
    """A draw after a reshuffle that took in unseen cards, when some cards are likelier than others."""

    chances: Sequence[float] = ()

    def automatic(self, random: Random) -> Answer:
        point = random()
        reached = zip(self.cards, accumulate(self.chances), strict=True)
        return next((card for card, total in reached if point < total), self.cards[-1])


class Shuffle:
    """What went into one shuffle and has not been seen since.

    Its facedown cards are all alike, so each of them is held as the shuffle that it came from.
    """

    def __init__(self, cards: list[int], unseen: list[Shuffle]) -> None:
        self.cards = cards
        self.unseen = unseen  # facedown cards of earlier shuffles

    def odds(self) -> dict[int, float]:
        share = 1 / (len(self.cards) + len(self.unseen))
        odds = defaultdict(float, dict.fromkeys(self.cards, share))
        for earlier, count in Counter(self.unseen).items():
            for card, chance in earlier.odds().items():
                odds[card] += count * share * chance
        return odds

    def draw(self, title: str, who: str = "", group: str = "", why: str = "") -> Draw:
        """The prompt that turns one of its cards."""
        if not self.unseen:
            return Draw(title, who, tuple(self.cards), group, why=why)
        cards, chances = zip(*sorted(self.odds().items()), strict=True)
        return UnevenDraw(title, who, cards, group, why=why, chances=chances)

    def settle(self, card: int) -> None:
        """One of its facedown cards has turned out to be this one."""
        if card in self.cards:
            self.cards.remove(card)
            return
        earlier = next(each for each in self.unseen if card in each.odds())
        self.unseen.remove(earlier)
        earlier.settle(card)


class Deck:
    def __init__(self) -> None:
        self.shuffle = Shuffle(list(DECK), [])
        self.left = len(DECK)
        self.discards: list[int] = []
        self.unseen_discards: list[Shuffle] = []

    def deal(self) -> Shuffle:
        """Take the top card, facedown."""
        self.left -= 1
        return self.shuffle

    def reshuffle(self) -> None:
        self.shuffle = Shuffle(sorted(self.discards), self.unseen_discards)
        self.left = len(self.discards) + len(self.unseen_discards)
        self.discards, self.unseen_discards = [], []
