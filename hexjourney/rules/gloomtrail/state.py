"""A journey's travellers, supplies and days, and the changes that any part of the rules may make to them."""

from collections.abc import Sequence
from copy import copy

from hexjourney.phrases import counted, listed
from hexjourney.rules.gloomtrail.course import Course
from hexjourney.rules.gloomtrail.traveller import Traveller
from hexjourney.rules.log import Audience, Entry
from hexjourney.rules.prompts import Play, Roll
from hexjourney.rules.system import Trip, names

D20 = (20,)
VERDICTS = ("a success", "a failure")


class State(Trip):
    def __init__(self, course: Course, log: list[Entry] | None) -> None:
        super().__init__(course.setup, log)
        self.course = course
        self.tables = course.tables
        self.travellers = [copy(each) for each in course.travellers]
        self.rations = course.rations
        self.broken_gear = course.broken_gear
        self.left = course.distance
        self.progress = 0.0  # the share of the route that is behind the party
        self.days_gone = 0
        self.in_a_row = 0  # shifts marched since the last rest
        self.met_any = False  # an encounter that counted
        # The GM's terms, which hold until they are changed.
        self.danger, self.shifts = course.danger, course.shifts
        self.supplies: str = self.tables["order.supplies"]
        # What the present stretch has brought.
        self.set_back = self.noticed = self.starved = False
        self.fell = self.went_without = False
        self.stretches = self.encounters = self.setbacks = self.fights = 0
        self.fatigue_taken = self.wounds_taken = self.eaten = 0

    @property
    def terrain_audience(self) -> Audience:
        """Who may know the numbers that the majority terrain sets."""
        return "revealed" if self.fog_ahead else "all"

    @property
    def rations_audience(self) -> Audience:
        """Rations that were topped up give away the planned days."""
        return self.terrain_audience if self.course.restocks else "all"

    def attempt(self, roll: Roll) -> Play[bool]:
        answer = yield roll
        passed: bool = answer == 0 if isinstance(answer, int) else answer[0] + roll.bonus >= roll.against
        self.write_roll(roll, answer, "Success" if passed else "Failure", passed)
        return passed

    def roll_on(self, table: Roll) -> Play[int]:
        """The row, from 0, that is rolled or that the GM picks."""
        answer = yield table
        row: int = answer if isinstance(answer, int) else answer[0] - 1
        if self.log is not None:
            self.write_roll(table, answer, table.outcomes[row])
        return row

    def next_day(self) -> None:
        self.days_gone += 1
        self.day = self.days_gone

    def lose_days(self, days: int) -> Play[None]:
        """Days of eating and sleeping that bring the goal no nearer."""
        if self.log is not None and days:
            self.write("effect", f"The party loses {counted(days, 'day')}.", "all", good=False)
        for _ in range(days):
            self.next_day()
            yield from self.sleep()
        self.eat(days * len(self.travellers))

    def sleep(self) -> Play[None]:
        """A night's long rest, with an attempt at one wound each, or a short rest if the party starves."""
        self.in_a_row = 0
        relief = self.tables["rest.short" if self.starved else "rest.long"]
        for each in self.travellers:
            if each.fatigue:
                each.fatigue = max(0, each.fatigue - relief)
            if each.wounds and not self.starved:
                yield from self._mend(each)

    def _mend(self, traveller: Traveller) -> Play[None]:
        roll = Roll(
            "Recover a wound",
            traveller.name,
            D20,
            [("Recovery", traveller.recovery)],
            "over",
            self.tables["wound.check"],
            VERDICTS,
            group="wounds",
            audience="all",
            why="One attempt for each long rest, against a stand-in number. A failure grants no Boon.",
        )
        if (yield from self.attempt(roll)):
            traveller.wounds -= 1
            if self.log is not None:
                self.write("effect", f"{traveller.name} recovers from a wound.", "all", good=True)

    def tire(self, damage: Sequence[tuple[Traveller, int]]) -> Play[None]:
        """Deal fatigue damage. However many collapse from it, one day is lost."""
        collapsed = []
        for each, amount in damage:
            self.fatigue_taken += amount
            each.fatigue = min(each.fatigue + amount, each.limit)
            if amount and each.fatigue == each.limit:
                collapsed.append(each)
        if self.log is not None and (taken := [(each, amount) for each, amount in damage if amount]):
            now = listed(f"{each.name} {amount} (now {each.fatigue})" for each, amount in taken)
            self.write("effect", f"Fatigue damage: {now}.", "all", good=False)
        if collapsed:
            self.fell = True
            self.narrate("collapse", names=names(collapsed))
            for each in collapsed:
                self.wound(each)
            yield from self.lose_days(1)

    def tire_everyone(self, amount: int) -> Play[None]:
        return self.tire([(each, amount) for each in self.travellers])

    def wound(self, traveller: Traveller, wounds: int = 1) -> None:
        traveller.wounds += wounds
        self.wounds_taken += wounds
        if self.log is not None and wounds:
            self.write("effect", f"{traveller.name} takes {counted(wounds, 'wound')}.", "all", good=False)

    def eat(self, rations: int, remark: str = "") -> None:
        if self.supplies == "without":
            self.went_without = True
            return
        eaten = min(rations, self.rations)
        self.rations -= eaten
        self.eaten += eaten
        self.went_without |= eaten < rations
        if self.log is None or not rations:
            return
        if eaten < rations:
            ate = f"eats its last {counted(eaten, 'ration')}" if eaten else "has nothing to eat"
            self.write("effect", f"The party {ate}, and goes {rations - eaten} short.", "all", good=False)
        else:
            self._tell_rations(f"The party eats {counted(eaten, 'ration')}{remark}.")

    def change_rations(self, change: int) -> None:
        change = max(change, -self.rations)
        self.rations += change
        if self.log is not None and change:
            text = f"The party {'gains' if change > 0 else 'loses'} {counted(abs(change), 'ration')}."
            self._tell_rations(text, change > 0)

    def _tell_rations(self, text: str, good: bool | None = None) -> None:
        self.tell(f"{text} It has {self.rations or 'none'} left.", self.rations_audience, text, good)
