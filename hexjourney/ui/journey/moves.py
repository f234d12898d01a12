"""All that a GM can do to the journey under way. Each is one undoable step."""

import random
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from hexjourney.campaign import travel
from hexjourney.errors import UserError
from hexjourney.rules.cards import card_name, suit
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Answer, Ask, Choose, Draw, Roll
from hexjourney.ui.asking import choose, explaining
from hexjourney.ui.desk import Desk
from hexjourney.ui.journey.stage import Stage
from hexjourney.ui.journey.typed import SUIT_NAMES
from hexjourney.ui.widgets import add_entry, caption
from hexjourney.work import Progress
lazy from hexjourney.ui.journey.note_dialog import NoteDialog

_UNDO_NAMES = {Roll: "Roll", Draw: "Draw", Choose: "Choice", Ask: "Answer"}


class Moves:
    def __init__(self, desk: Desk, stage: Stage) -> None:
        self.random = random.Random()
        self._desk, self._session, self._stage = desk, desk.session, stage

    def lands_dice(self) -> bool:
        """A press while dice are in the air only lands them, as it was aimed at the prompt before."""
        moving = self._stage.tray.moving
        self._stage.tray.skip()
        return moving

    def answer(self, answer: Answer, *, real: bool = False) -> None:
        if self.lands_dice() or (prompt := self._stage.prompt) is None:
            return
        self._stage.throws = not real
        try:
            self._play(_UNDO_NAMES[type(prompt)], lambda play: play.answer(answer))
        finally:
            self._stage.throws = True

    def answer_automatically(self) -> None:
        if not self.lands_dice() and self._stage.prompt:
            self.answer(self._stage.prompt.automatic(self.random.random))

    def roll_group(self) -> None:
        if not self.lands_dice() and isinstance(prompt := self._stage.prompt, Roll | Draw) and prompt.group:
            name = _UNDO_NAMES[type(prompt)]
            self._play(f"{name} for All", lambda play: play.play_on(self.random.random, group=prompt.group))

    def play_to_end(self) -> None:
        def dice(progress: Progress) -> float:
            progress(0)  # which stops a play that has been cancelled
            return self.random.random()

        def play_on(play: Playthrough) -> None:
            self._desk.waiter.follow("Playing the journey…", lambda heard: play.play_on(partial(dice, heard)))

        self._play("Play to the End", play_on)
        self._stage.tray.skip()

    def step_back(self) -> None:
        self._play("Step Back", Playthrough.step_back)

    def step_back_to(self, line: int) -> None:
        self._play("Step Back", lambda play: play.step_back_to(line))

    def add_note(self) -> None:
        dialog = NoteDialog(self._desk)
        if dialog.exec() and dialog.text:
            self._play("Note", lambda play: play.note(dialog.text, public=dialog.public))
        dialog.deleteLater()

    def toggle_secrets(self) -> None:
        if journey := self._session.story.journey:
            name = "Hide Secrets" if journey.revealed else "Reveal Secrets"
            self._session.set_journey(name, replace(journey, revealed=not journey.revealed))

    def end(self) -> None:
        journey = self._session.story.journey
        if journey is None:
            return
        if not journey.finished:
            detail = "The party stops where it is, keeps all that has happened, and the Chronicle records it."
            if choose(self._desk, "End the journey here?", "End Here", "Cancel", detail=detail) == "Cancel":
                return
        self._session.commit("Enter in the Chronicle", story=travel.ended(self._session.story))
        self._desk.panel.show_page("route")
        self._desk.tell(f"{journey.survey.title} is in the Chronicle.")

    def abandon(self) -> None:
        detail = "It will be as if the party had never set out. Undo brings it back."
        if choose(self._desk, "Abandon this journey?", "Abandon", "Cancel", detail=detail) == "Abandon":
            self._session.set_journey("Abandon Journey", None)
            self._desk.panel.show_page("route")

    def list_picks(self, menu: QMenu) -> None:
        """The results that the GM may name in place of the roll or draw that is asked for."""
        self._empty(menu)
        prompt = self._stage.prompt
        if isinstance(prompt, Roll):
            for index, outcome in enumerate(prompt.outcomes):
                add_entry(menu, outcome, "Take this result without rolling", partial(self.answer, index))
        elif isinstance(prompt, Draw):
            for mark, name in (*reversed(SUIT_NAMES.items()), ("", "Jokers")):
                cards = menu.addMenu(name)
                for card in sorted((each for each in prompt.cards if suit(each) == mark), reverse=True):
                    add_entry(cards, card_name(card), "Draw this card", partial(self.answer, card))
                cards.setEnabled(not cards.isEmpty())

    def list_rulings(self, menu: QMenu) -> None:
        self._empty(menu)
        try:
            roll = playthrough.last_roll() if (playthrough := self._session.playthrough) else None
        except UserError:
            roll = None
        if roll is None:
            menu.addAction("There is no roll to overrule").setEnabled(False)
            return
        menu.addAction(caption(", ".join(filter(None, (roll.who, roll.title))))).setEnabled(False)
        menu.addSeparator()
        for index, outcome in enumerate(roll.outcomes):
            add_entry(menu, outcome, "Make this the result of the last roll", partial(self._overrule, index))

    def _empty(self, menu: QMenu) -> None:
        self._stage.tray.skip()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()

    def _overrule(self, outcome: int) -> None:
        self._play("Overrule", lambda play: play.overrule(outcome))

    def _play(self, name: str, move: Callable[[Playthrough], None]) -> None:
        self._stage.tray.skip()
        with explaining(self._desk):
            self._session.play(name, move)
