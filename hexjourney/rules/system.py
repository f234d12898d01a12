"""What every rule system provides. Nothing outside a system's package knows which one is running."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Literal, Protocol

from msgspec import Struct

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.phrases import listed
from hexjourney.routing.mobility import Mobility
from hexjourney.routing.survey import Survey
from hexjourney.rules.fields import Values, fill_in
from hexjourney.rules.log import Audience, Die, Entry, Kind, Plan, Status
from hexjourney.rules.party import Party
from hexjourney.rules.prompts import Play, Roll
from hexjourney.rules.rulebook import Rulebook

DUST = 1e-9  # what adding fractions leaves


class Setup(Struct, frozen=True):
    """Everything that a journey depends on besides its answers. `options` and `tables` are complete."""

    system: str
    survey: Survey
    party: Party
    options: Values
    tables: Values


class Measure(Struct, frozen=True):
    """One number that a forecast takes from each journey."""

    key: str  # in `hexjourney odds --json`
    label: str
    # "chance": 0 or 1, reported as a share. "mean": any number. "spread": a table row, from 1.
    kind: Literal["chance", "mean", "spread"]
    rows: tuple[str, ...] = ()
    phrase: Callable[[float], str] | None = None  # makes its part of the forecast's sentence from its mean


class Named(Protocol):
    @property
    def name(self) -> str: ...


def names(travellers: Iterable[Named]) -> str:
    return listed(each.name for each in travellers)


class Trip(ABC):
    """One playing of a journey. It never touches a random source, a clock or a widget.

    `log` is None in a forecast, where nobody reads it: skip building words there, and nothing else.
    """

    def __init__(self, setup: Setup, log: list[Entry] | None) -> None:
        self.setup = setup
        self.log = log
        self.step = 0
        self.day = 1
        self.sight = 1
        self.off_route: Hex | None = None

    @abstractmethod
    def play(self) -> Play[None]:
        """The rules, from setting out to the end."""

    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def party(self) -> Party:
        """The party as it would be if the journey stopped now. The campaign sets its hex and date."""

    @abstractmethod
    def outcome(self) -> tuple[float, ...]:
        """A value for each of the system's measures, once play has ended."""

    @property
    def fog_ahead(self) -> bool:
        """While it lies, a number worked out from the whole route would tell players of the ground."""
        return not all(step.known for step in self.setup.survey.steps[self.step :])

    def text(self, key: str, /, **words: object) -> str:
        return fill_in(str(self.setup.tables[key]), **words)

    def lines(self, key: str, turn: int) -> list[str]:
        """A text's lines, led by a different one on each turn so that the telling does not repeat."""
        lines = [line.strip() for line in self.text(key).splitlines() if line.strip()]
        first = turn % len(lines)
        return lines[first:] + lines[:first]

    def narrate(self, key: str, /, **words: object) -> None:
        if self.log is not None:
            self.write("narration", self.text(key, **words), "all")

    def write(
        self,
        kind: Kind,
        text: str,
        audience: Audience = "gm",
        *,
        hint: str = "",
        dice: tuple[Die, ...] = (),
        cards: tuple[int, ...] = (),
        good: bool | None = None,
    ) -> None:
        if self.log is not None:
            place = (self.step, self.day, self.off_route, self.sight)
            self.log.append(Entry(kind, text, audience, hint, *place, dice, cards, good))

    def tell(self, text: str, audience: Audience, otherwise: str, good: bool | None = None) -> None:
        """Log an effect, with other words for players who may not read it."""
        self.write("effect", text, audience, hint="" if audience == "all" else otherwise, good=good)

    def write_roll(
        self, roll: Roll, answer: Sequence[int] | int, verdict: str = "", good: bool | None = None
    ) -> None:
        """Log a roll with its reckoning, or the GM's ruling in its place."""
        if self.log is None:
            return
        heading = ", ".join(filter(None, (roll.who, roll.title)))
        if isinstance(answer, int):
            self.write("roll", f"{heading}: the GM rules {roll.outcomes[answer]}.", roll.audience, good=good)
            return
        rolled = f"olled {' and '.join(map(str, answer))} on {roll.notation()}"
        total = roll.kept(answer) + roll.bonus
        makes = f", making {total}".replace("-", "−") if roll.goal != "under" and (total,) != answer else ""
        reckoning = roll.reckoning()
        result = f"{reckoning}. R{rolled}" if reckoning else f"r{rolled}"
        text = f"{heading}: {result}{makes}." + (f" {verdict}." if verdict else "")
        hint = f"{heading}: r{rolled}." if roll.open else ""
        self.write("roll", text, roll.audience, hint=hint, dice=roll.thrown(answer), good=good)


class System(ABC):
    id: ClassVar[str]
    # The first three rank routes, lowest best: the chance that someone falls, the harm done, the days.
    measures: ClassVar[tuple[Measure, ...]]
    # What lifting a journey's secrecy shows players, such as "the Peril Rating"; empty if nothing.
    secrets: ClassVar[str] = ""
    has_roles: ClassVar[bool] = False
    # False if days depend on the whole route, as on its majority, and not on each hex's cost.
    days_add_up: ClassVar[bool] = True

    def __init__(self) -> None:
        self.book = Rulebook(self.id)

    @abstractmethod
    def mobility(self, party: Party, options: Values, tables: Values) -> Mobility: ...

    @abstractmethod
    def plan(self, setup: Setup) -> Plan:
        """Works for any party, even one that `check` would refuse."""

    @abstractmethod
    def prepare(self, setup: Setup) -> Callable[[list[Entry] | None], Trip]:
        """Work out once what all playings of a set-up share, and return what starts one."""

    @abstractmethod
    def rest(self, party: Party, days: int, tables: Values) -> Party:
        """What resting somewhere safe does to the sheets. The campaign moves the date."""

    def check(self, setup: Setup) -> None:
        """Raise UserError if this party cannot set out."""
        if not setup.party.members:
            raise UserError(f"{setup.party.name} has nobody in it. Add a character on the Party page.")

    def suggest_roles(self, party: Party, tables: Values) -> Party:
        return party

    def roll_landmark(self, tables: Values, random: Callable[[], float]) -> tuple[str, str, str] | None:
        """A place to drop on the map, as name, kind and GM's note; None if the system has no such table."""
        return None
