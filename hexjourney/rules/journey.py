"""A journey as a value: its set-up, the moves made, and what they have come to."""

from msgspec import Struct

from hexjourney.grid.hexes import Hex
from hexjourney.routing.survey import Survey
from hexjourney.rules.log import Entry, Plan, Status
from hexjourney.rules.party import Party
from hexjourney.rules.prompts import Answer
from hexjourney.rules.system import Setup


class Move(Struct, frozen=True, omit_defaults=True):
    """An answer to the prompt, or else a note of the GM's."""

    answer: Answer | None = None
    note: str = ""
    public: bool = False


class Restart(Struct, frozen=True):
    """Where play took up again after the stored moves stopped giving the stored log."""

    log: tuple[Entry, ...]
    party: Party
    step: int
    day: int


class Journey(Struct, frozen=True, omit_defaults=True):
    setup: Setup
    plan: Plan
    party: Party  # the latest state
    moves: tuple[Move, ...] = ()  # since the restart, if there was one
    log: tuple[Entry, ...] = ()
    status: Status = Status()
    step: int = 0
    day: int = 1
    off_route: Hex | None = None
    finished: bool = False
    revealed: bool = False
    restart: Restart | None = None

    @property
    def survey(self) -> Survey:
        return self.setup.survey

    @property
    def hex(self) -> Hex | None:
        return self.off_route or self.survey.after(self.step).hex

    def hex_of(self, entry: Entry) -> Hex | None:
        return entry.off_route or self.survey.after(entry.step).hex

    def date_of(self, day: int) -> int:
        """The campaign day on which a day of the journey falls."""
        return self.setup.party.day + day - 1
