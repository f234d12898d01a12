"""What a rule system asks of the table. Answers are plain values, so that they can be stored and replayed."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, ClassVar, Literal

from msgspec import Struct

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.phrases import counted, signed
from hexjourney.rules.fields import Field, Values
from hexjourney.rules.log import Audience, Die

Answer = int | tuple[int | str, ...] | Values
Random = Callable[[], float]
Modifier = tuple[str, int]  # a label and its value
HIGHEST_ACE = 999


class Roll(Struct, gc=False):
    """Answered with a tuple of faces, or with the index of an outcome that the GM picks instead."""

    title: str
    who: str
    dice: tuple[int, ...]  # the sides of each
    modifiers: Sequence[Modifier] = ()
    # "under": the modifiers add up to the target, and the top face fails. Otherwise they add to the dice.
    goal: Literal["under", "over", "total"] = "total"
    against: int = 0  # what an "over" roll must reach
    outcomes: Sequence[str] = ()  # table rows, or the results that a GM may rule
    keep: Literal["sum", "high", "low"] = "sum"
    group: str = ""  # a run of rolls with the same group can be made in one press
    audience: Audience = "gm"  # who may know the modifiers and target
    open: bool = False  # players see the dice even so
    aces: bool = False  # a highest face rolls again and adds; the answer holds each die's whole total
    wild: bool = False  # the last die is the Wild Die
    why: str = ""
    routine: bool = False  # too humdrum to roll one by one: a press makes the whole group

    @property
    def bonus(self) -> int:
        return sum([value for _, value in self.modifiers])

    def kept(self, faces: Sequence[int]) -> int:
        return sum(faces) if self.keep == "sum" else max(faces) if self.keep == "high" else min(faces)

    def notation(self) -> str:
        if self.wild:
            return f"d{self.dice[0]} and Wild Die"
        kinds = dict.fromkeys(self.dice)
        names = " + ".join(f"{n if (n := self.dice.count(sides)) > 1 else ''}d{sides}" for sides in kinds)
        return names + {"sum": "", "high": ", keep the higher", "low": ", keep the lower"}[self.keep]

    def reckoning(self) -> str:
        """Such as "Observation 17, Hard terrain −5, Dark Signs −10: needs 2 or less"."""
        parts = [f"{label} {signed(value)}" for label, value in self.modifiers]
        if self.goal == "under" and parts:
            # A score that nothing modifies would only repeat the target.
            parts[0] = "{} {}".format(*self.modifiers[0]) if len(parts) > 1 else ""
        return ": ".join(filter(None, (", ".join(parts), self.needs())))

    def needs(self) -> str:
        if self.goal == "under":
            top = self.dice[0]
            return f"needs {self.bonus} or less".replace("-", "−") + f", but a {top} fails" * (
                self.bonus >= top
            )
        return f"needs {self.against} or more" if self.goal == "over" else ""

    def thrown(self, faces: Sequence[int]) -> tuple[Die, ...]:
        last = len(self.dice) - 1
        return tuple(Die(sides, faces[i], self.wild and i == last) for i, sides in enumerate(self.dice))

    def automatic(self, random: Random) -> Answer:
        dice = self.dice
        if self.aces:
            return tuple([_acing(sides, random) for sides in dice])
        if len(dice) == 1:
            return (int(random() * dice[0]) + 1,)
        return tuple([int(random() * sides) + 1 for sides in dice])

    def check(self, answer: Answer) -> None:
        if isinstance(answer, int):
            return _check_index(answer, self.outcomes)
        if not isinstance(answer, tuple) or len(answer) != len(self.dice):
            raise UserError(f"This roll takes {counted(len(self.dice), 'die', 'dice')}: {self.notation()}.")
        for sides, face in zip(self.dice, answer, strict=True):
            if not isinstance(face, int) or not 1 <= face <= (HIGHEST_ACE if self.aces else sides):
                raise UserError(f"A d{sides} cannot show {face}.")
            if self.aces and face % sides == 0:
                raise UserError(f"{face} on a d{sides} is an ace. Roll it again and enter the total.")
        return None


class Draw(Struct, gc=False):
    """Answered with the card that comes up."""

    title: str
    who: str
    cards: Sequence[int]  # those that it could be
    group: str = ""
    audience: Audience = "all"
    why: str = ""

    def automatic(self, random: Random) -> Answer:
        return self.cards[int(random() * len(self.cards))]

    def check(self, answer: Answer) -> None:
        if answer not in self.cards:
            raise UserError("That card has already left the deck.")


class Choose(Struct, gc=False):
    """Answered with an option's index. With one option it is a pause that a press moves past."""

    title: str
    who: str
    options: Sequence[str]
    default: int = 0  # what the standing orders pick
    cards: Sequence[int] = ()  # one for each option, when the choice is between cards
    audience: Audience = "gm"
    why: str = ""

    def automatic(self, random: Random) -> Answer:
        return self.default

    def check(self, answer: Answer) -> None:
        _check_index(answer, self.options)


class Ask(Struct, gc=False):
    """A small form for the GM. Answered with values by key; one that is left out has its default."""

    title: str
    who: str
    fields: Sequence[Field]
    button: str = "Continue"
    audience: Audience = "gm"
    why: str = ""

    def automatic(self, random: Random) -> Answer:
        return {}

    def check(self, answer: Answer) -> None:
        fields = {field.key: field for field in self.fields}
        if not isinstance(answer, dict) or not answer.keys() <= fields.keys():
            raise UserError(f"That is no answer to “{self.title}”.")
        for key, value in answer.items():
            fields[key].checked(value)


class Look(Struct, gc=False):
    """Put to the map, never to a person. Answered with the names of places in range, nearest first."""

    hex: Hex | None
    radius: int

    def automatic(self, random: Random) -> Answer:
        return ()

    def check(self, answer: Answer) -> None:
        if not isinstance(answer, tuple):
            raise UserError("The map gave no list of places.")


class Barrier(Look, gc=False):
    """Asks the map what would keep a party out of a hex. Answered with one of these, or with nothing."""

    NO_GROUND: ClassVar[str] = "no ground"
    AFLOAT: ClassVar[str] = "afloat"


Question = Roll | Draw | Choose | Ask
Prompt = Question | Look
# Each kind of prompt has its own kind of answer, which the driver has checked.
type Play[Result] = Generator[Prompt, Any, Result]


def _acing(sides: int, random: Random) -> int:
    total = 0
    while (face := int(random() * sides) + 1) == sides:
        total += face
    return total + face


def _check_index(answer: Answer, options: Sequence[str]) -> None:
    if not isinstance(answer, int) or not 0 <= answer < len(options):
        raise UserError("That is not one of the choices.")
