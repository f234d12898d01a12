"""A day's thirst and heat, gathered into one line of the log."""

from collections.abc import Iterator, Sequence

from hexjourney.phrases import listed
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.log import Die
from hexjourney.rules.prompts import Roll


class DayLine:
    def __init__(self) -> None:
        self.dice: list[Die] = []
        self.harmed = False
        # By character: what the GM reads, and what players may.
        self._notes: dict[Traveller, list[tuple[str, str]]] = {}

    def note(self, who: Traveller, text: str, public: str) -> None:
        self._notes.setdefault(who, []).append((text, public))

    def add_dice(self, roll: Roll, answer: Sequence[int] | int) -> None:
        if not isinstance(answer, int):
            self.dice += roll.thrown(answer)

    def heat_check(self, who: Traveller, roll: Roll, answer: Sequence[int] | int, passed: bool) -> None:
        self.add_dice(roll, answer)
        verdict = "bears the heat" if passed else "wilts"
        if isinstance(answer, int):
            self.note(who, f"{verdict} (the GM rules)", verdict)
        else:
            rolled = f"{verdict} (rolled {answer[0]}"
            self.note(who, f"{rolled}, {roll.needs()})", f"{rolled})")

    def loss(self, who: Traveller, roll: Roll, answer: Sequence[int] | int, points: int) -> None:
        """Note damage that is about to be dealt."""
        self.add_dice(roll, answer)
        self.harmed = True
        text = f"loses {points} Constitution to {roll.title.lower()}"
        ignored = min(points, who.spared)
        self.note(who, f"{text} (ignoring {ignored})" if ignored else text, text)

    def news(self) -> Iterator[str]:
        """For the GM, and then for the players."""
        for reader in (0, 1):
            told = {who: [n[reader] for n in notes if n[reader]] for who, notes in self._notes.items()}
            yield "".join(f" {who.name} {listed(notes)}." for who, notes in told.items() if notes)
