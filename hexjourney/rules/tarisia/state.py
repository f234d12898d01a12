"""A journey's cards and travellers, and the changes that any part of the rules may make to them."""

from copy import copy

from hexjourney.phrases import counted, signed
from hexjourney.routing.mobility import whole_days
from hexjourney.rules.cards import FACEDOWN
from hexjourney.rules.log import Entry
from hexjourney.rules.prompts import Play
from hexjourney.rules.system import Trip, names
from hexjourney.rules.tarisia.course import PACES, Course
from hexjourney.rules.tarisia.deck import Deck, Shuffle
from hexjourney.rules.tarisia.traveller import INCAPACITATED, Traveller


class State(Trip):
    def __init__(self, course: Course, log: list[Entry] | None) -> None:
        super().__init__(course.setup, log)
        self.course = course
        self.tables = course.tables
        self.everyone = [copy(each) for each in course.travellers]
        self.travellers = list(self.everyone)  # less those left behind
        self.deck = Deck()
        self.turned: list[int] = []  # the Route up to the token
        self.facedown: list[Shuffle] = []  # the Route beyond it
        self.drawn: list[int] = []  # for a Rest or for Quick Travel
        self.pace = 0
        self.fortune = False
        self.progress = 0.0  # the share of the way that is behind the party
        self.legs = self.rests = 0  # begun so far
        # What the latest event means for the coming Camp.
        self.camp_modifier = self.extra_rolls = 0
        self.land = ""  # the last described
        self.advised: set[str] = set()  # the kinds of event met so far
        self.fell = False
        self.threats = self.fatigue_gained = self.hope_spent = self.caches_used = 0

    def in_turn(self, key: str) -> list[str]:
        return self.lines(key, self.legs + self.rests - 1)

    def narrate_in_turn(self, key: str) -> None:
        if self.log is not None:
            self.write("narration", self.in_turn(key)[0], "all")

    def move(self, share: float, legs_gone: float) -> None:
        """Set the party's place on the map and the day."""
        self.progress = share
        self.step = self.course.step_at(share)
        self.day = whole_days(legs_gone * self.course.leg_days)

    def deal(self) -> Shuffle:
        if not self.deck.left:
            self.deck.discards += self.turned[:-1]
            del self.turned[:-1]
            self.deck.reshuffle()
            self.write(
                "effect", "The deck runs out. Shuffle the discards and the earlier Legs’ cards.", "all"
            )
        return self.deck.deal()

    def turn(self, facedown: Shuffle, title: str, who: str = "", group: str = "", why: str = "") -> Play[int]:
        card: int = yield facedown.draw(title, who, group, why)
        facedown.settle(card)
        return card

    @property
    def spare_cards(self) -> int:
        """How many more the Route can take, with enough kept back for slowing down and for a Rest."""
        return self.course.most_legs - len(self.facedown) - self.pace - bool(self.turned)

    def alter_route(self, change: int, reason: str) -> None:
        for _ in range(change):
            self.facedown.append(self.deal())
        for _ in range(-change):
            self.deck.unseen_discards.append(self.facedown.pop())
        if self.log is not None and change:
            cards = counted(abs(change), "facedown card")
            did = f"gains {cards}" if change > 0 else f"loses {cards}, discarded unseen"
            self.write("effect", f"{reason}: the Route {did}.", "all", cards=(FACEDOWN,) * max(change, 0))

    def change_pace(self, pace: int) -> None:
        change, self.pace = self.pace - pace, pace
        self.alter_route(change, f"The Pace is now {PACES[pace]}")
        self.impose_pace()

    def impose_pace(self) -> None:
        below = [each for each in self.travellers if each.fatigue < self.pace]
        for each in below:
            self.fatigue_gained += self.pace - each.fatigue
            each.fatigue = self.pace
        if self.log is not None and below:
            text = f"{PACES[self.pace]} Pace leaves {names(below)} {below[0].condition}."
            self.write("effect", text, "all", good=False)

    def tire(self, traveller: Traveller, levels: int = 1) -> None:
        levels = min(levels, INCAPACITATED - traveller.fatigue)
        if not levels:
            return
        traveller.fatigue += levels
        self.fatigue_gained += levels
        if self.log is not None:
            text = f"{traveller.name} is now {traveller.condition} ({signed(levels)} Fatigue)."
            self.write("effect", text, "all", good=False)
        if traveller.fallen:
            self.fell = True
            self.narrate("fall", name=traveller.name)

    def slow_for_the_fallen(self) -> None:
        if self.pace and self.fallen():
            self.change_pace(0)

    def fallen(self) -> list[Traveller]:
        return [each for each in self.travellers if each.fatigue >= INCAPACITATED]
