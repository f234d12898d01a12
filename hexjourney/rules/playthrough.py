"""Plays a journey a move at a time. Every driver but the forecast goes through here."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.rules.fields import filled
from hexjourney.rules.journey import Journey, Move, Restart
from hexjourney.rules.log import Entry
from hexjourney.rules.prompts import Answer, Ask, Draw, Look, Prompt, Question, Random, Roll
from hexjourney.rules.system import Setup
from hexjourney.rules.systems import system

Looker = Callable[[Look], tuple[str, ...]]
RESTARTED = "This version plays these rules differently, so the journey carries on afresh from here."


def nothing_in_sight(look: Look) -> tuple[str, ...]:
    return ()


def _happenings(journey: Journey) -> object:
    """All but the wording, which a later release may improve. A roll's result is its last sentence."""

    def gist(entry: Entry) -> Entry:
        results = {"roll": entry.text.rpartition(". ")[2], "event": entry.text}
        return replace(entry, text=results.get(entry.kind, ""), hint="")

    return [gist(entry) for entry in journey.log], journey.party, journey.finished


class Playthrough:
    """`journey` is always the whole state as an immutable value, and `prompt` is what is asked next."""

    def __init__(self, journey: Journey, looker: Looker = nothing_in_sight) -> None:
        """Take up a stored journey. A finished one is only read, until the GM steps back into it."""
        self.journey = journey
        self._looker = looker
        self._prompt: Prompt | None = None
        self._replayed = False
        if not journey.finished:
            self._take_up()

    @classmethod
    def begin(cls, setup: Setup, looker: Looker = nothing_in_sight) -> Playthrough:
        rules = system(setup.system)
        rules.check(setup)
        return cls(Journey(setup, rules.plan(setup), setup.party), looker)

    @property
    def prompt(self) -> Question | None:
        return None if isinstance(self._prompt, Look) else self._prompt

    def answer(self, answer: Answer) -> None:
        """Raises UserError, and changes nothing, if the answer does not fit the prompt."""
        self._make(Move(answer))
        self._settle()

    def note(self, text: str, *, public: bool = False) -> None:
        move = Move(note=text, public=public)
        if self._replayed or self._replays_true():
            self._make(move)
            self._settle()
            return
        journey = self.journey
        entry = Entry(
            "note", text, "all" if public else "gm", "", journey.step, journey.day, journey.off_route
        )
        self.journey = replace(journey, moves=(*journey.moves, move), log=(*journey.log, entry))

    def play_on(self, random: Random, *, group: str = "") -> None:
        """Answer by dice and standing orders to the end, or for as long as prompts are of one group."""
        if self._prompt is None:
            return
        while (prompt := self._prompt) is not None:
            if isinstance(prompt, Look):
                self._make(Move(self._looker(prompt)))
            elif not group or (isinstance(prompt, Roll | Draw) and prompt.group == group):
                self._make(Move(prompt.automatic(random)))
            else:
                break
        self._settle()

    def step_back(self) -> None:
        """Take back the latest move that a person made."""
        self._need_replay()
        own = [index for index, asked in enumerate(self._asked) if not isinstance(asked, Look)]
        if own:
            self._replay(self._moves[: own[-1]])

    def step_back_to(self, entry: int) -> None:
        """Return to the prompt whose answer wrote a line of the log."""
        self._need_replay()
        before = [
            index
            for index, length in enumerate(self._log_lengths)
            if length + len(self._earlier) <= entry and not isinstance(self._asked[index], Look)
        ]
        self._replay(self._moves[: before[-1] if before else 0])

    def last_roll(self) -> Roll | None:
        """The latest roll that has outcomes to choose from, which `overrule` would change."""
        index = self._last_roll_index() if self._replayed or self._replays_true() else None
        asked = None if index is None else self._asked[index]
        return asked if isinstance(asked, Roll) else None

    def overrule(self, outcome: int) -> None:
        """Put the GM's ruling in place of the last roll. Answers since are dropped; notes are kept."""
        self._need_replay()
        index = self._last_roll_index()
        if index is None:
            raise UserError("There is no roll to overrule yet.")
        notes = [move for move in self._moves[index:] if move.answer is None]
        self._replay([*self._moves[:index], Move(outcome), *notes])

    def _last_roll_index(self) -> int | None:
        rolls = (i for i, asked in enumerate(self._asked) if isinstance(asked, Roll) and asked.outcomes)
        return max(rolls, default=None)

    @property
    def _earlier(self) -> tuple[Entry, ...]:
        return self.journey.restart.log if self.journey.restart else ()

    def _take_up(self) -> None:
        if self._replays_true():
            return
        stored = self.journey
        step = min(stored.step, stored.survey.hexes - 1)
        log = (*stored.log, Entry("reminder", RESTARTED, step=step, day=stored.day))
        self.journey = replace(stored, restart=Restart(log, stored.party, step, stored.day))
        self._replay(())

    def _need_replay(self) -> None:
        if not (self._replayed or self._replays_true()):
            raise UserError(
                "This journey was played under an earlier version's rules, so it stands as it is."
            )

    def _replays_true(self) -> bool:
        """Replay the stored moves, and leave the journey as stored unless the same things happen."""
        stored = self.journey
        unbegun = not (stored.log or stored.moves)
        try:
            self._replay(stored.moves)
            self._replayed = unbegun or _happenings(self.journey) == _happenings(stored)
        except UserError:
            self._replayed = False
        if not self._replayed:
            self.journey, self._prompt = stored, None
        return self._replayed

    def _replay(self, moves: Iterable[Move]) -> None:
        setup, restart = self.journey.setup, self.journey.restart
        rules = system(setup.system)
        # A stored set-up may lack a field that was added since.
        options, tables = filled(rules.book.options, setup.options), rules.book.tables_as_stored(setup.tables)
        setup = replace(setup, options=options, tables=tables)
        if restart:
            party = restart.party.on_day(self.journey.date_of(restart.day))
            setup = replace(setup, survey=setup.survey.between(restart.step, setup.survey.hexes), party=party)
        self._log: list[Entry] = []
        self._moves: list[Move] = []
        self._asked: list[Prompt | None] = []  # for each move; None for a note
        self._log_lengths: list[int] = []  # before each move
        self._trip = rules.prepare(setup)(self._log)
        self._play = self._trip.play()
        self._prompt = next(self._play, None)
        self._replayed = True
        for move in moves:
            self._make(move)
        self._settle()

    def _make(self, move: Move) -> None:
        asked, length = self._prompt, len(self._log)
        if move.answer is None:
            asked = None
            self._trip.write("note", move.note, "all" if move.public else "gm")
        elif asked is None:
            raise UserError("The journey is over.")
        else:
            asked.check(move.answer)
            answer = move.answer
            if isinstance(asked, Ask) and isinstance(answer, dict):
                answer = filled((field for field in asked.fields if field.key in answer), answer)
            try:
                self._prompt = self._play.send(answer)
            except StopIteration:
                self._prompt = None
        self._moves.append(move)
        self._asked.append(asked)
        self._log_lengths.append(length)

    def _settle(self) -> None:
        """Answer what is asked of the map, and bring `journey` up to date."""
        while isinstance(self._prompt, Look):
            self._make(Move(self._looker(self._prompt)))
        trip, restart = self._trip, self.journey.restart
        steps, days = (restart.step, restart.day - 1) if restart else (0, 0)
        log = [replace(e, step=e.step + steps, day=e.day + days) for e in self._log] if restart else self._log
        self.journey = replace(
            self.journey,
            moves=tuple(self._moves),
            log=(*self._earlier, *log),
            status=trip.status(),
            party=trip.party(),
            step=trip.step + steps,
            day=trip.day + days,
            off_route=trip.off_route,
            finished=self._prompt is None,
        )
