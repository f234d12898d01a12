"""The open campaign. Every change goes through here, so every change can be undone."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from hexjourney.campaign import travel
from hexjourney.campaign.story import Campaign, Story
from hexjourney.grid.layout import Cells
from hexjourney.rules.journey import Journey
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.prompts import Look
from hexjourney.rules.system import Setup
from hexjourney.world.edits import Edit, Paint, Regrid, apply
from hexjourney.world.map import Details, Layer, World

UNDO_STEPS = 1_000


class MapChange(Struct, frozen=True):
    before: Details  # compare its fields with the map's by identity to see which changed
    cells: dict[Layer, Cells]
    whole: bool  # the grid or the whole map was replaced, and `cells` says nothing
    fog_lifted: bool = False  # on the players' map, and fell nowhere


class Session(QObject):
    opened = Signal()  # another campaign; the other two signals follow
    map_changed = Signal(MapChange)
    story_changed = Signal(object)  # with the Story before

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.map_changes = 0  # counted before any signal, for what is kept between them
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(UNDO_STEPS)
        self._playthrough: Playthrough | None = None
        self._played: Journey | None = None

    @property
    def world(self) -> World:
        return self.campaign.world

    @property
    def story(self) -> Story:
        return self.campaign.story

    def open(self, campaign: Campaign) -> None:
        before, self.campaign = self.campaign, campaign
        self.map_changes += 1
        self.undo_stack.clear()
        self.opened.emit()
        self.map_changed.emit(MapChange(before.world.details, {}, whole=True))
        self.story_changed.emit(before.story)

    def fall_silent(self) -> None:
        """The undo stack signals as it is destroyed, which may be after its listeners have gone."""
        self.undo_stack.blockSignals(True)

    def commit(
        self, text: str, edits: Sequence[Edit] = (), story: Story | None = None, gesture: object = None
    ) -> None:
        """Make one undoable step. Successive commits with an equal `gesture`, such as a stroke, join up."""
        undo_edits, undo_story = self.swap(edits, story or self.story)
        if not undo_edits and undo_story == self.story:
            return
        # Joined here, since PySide never frees a command that Qt has merged.
        stack = self.undo_stack
        last = None if stack.canRedo() or stack.isClean() else stack.command(stack.index() - 1)
        if isinstance(last, _Step) and gesture is not None and last.gesture == gesture:
            last.edits = undo_edits + last.edits
            stack.indexChanged.emit(stack.index())
        else:
            stack.push(_Step(self, text, undo_edits, undo_story, gesture))

    def change(self, text: str, gesture: object = None, **changes: object) -> None:
        """Commit new values for fields of the story."""
        self.commit(text, story=replace(self.story, **changes), gesture=gesture)

    def swap(self, edits: Sequence[Edit], story: Story) -> tuple[list[Edit], Story]:
        """For undo steps only: put a state in place, announce it, and return the way back."""
        details, before = self.world.details, self.story
        inverse = apply(self.world, edits)
        self.campaign.story = story
        if inverse:
            self.map_changes += 1
            painted: dict[Layer, list[Cells]] = {}
            for edit in inverse:
                if isinstance(edit, Paint):
                    painted.setdefault(edit.layer, []).append(edit.cells)
            cells = {name: np.concatenate(each) if each[1:] else each[0] for name, each in painted.items()}
            self.map_changed.emit(MapChange(details, cells, any(isinstance(e, Regrid) for e in inverse)))
        if story != before:
            self.story_changed.emit(before)
        return inverse, before

    @property
    def playthrough(self) -> Playthrough | None:
        """The story's journey, ready to be read. Change it only through `play`."""
        journey = self.story.journey
        if journey is None:
            self._playthrough = None
        elif self._playthrough is None or self._played is not journey:
            self._playthrough, self._played = Playthrough(journey, self._look), journey
        return self._playthrough

    def set_out(self, setup: Setup) -> None:
        """Begin a journey, in place of any that is open."""
        self._keep("Set Out", Playthrough.begin(setup, self._look))

    def play(self, text: str, move: Callable[[Playthrough], None]) -> None:
        if playthrough := self.playthrough:
            # Should the move fail half-way, the next use starts again from the story.
            self._playthrough = None
            move(playthrough)
            self._keep(text, playthrough)

    def set_journey(self, text: str, journey: Journey | None) -> None:
        """Replace the journey, lifting or restoring fog to match. None abandons it."""
        fog, story = travel.with_journey(self.world, self.story, journey)
        self.commit(text, [fog], story)

    def _keep(self, text: str, playthrough: Playthrough) -> None:
        self._playthrough, self._played = playthrough, playthrough.journey
        self.set_journey(text, playthrough.journey)

    def _look(self, look: Look) -> tuple[str, ...]:
        return travel.looker(self.world)(look)


class _Step(QUndoCommand):
    """Holds the state on the other side of the step, so undo and redo are the same swap."""

    def __init__(self, session: Session, text: str, edits: list[Edit], story: Story, gesture: object) -> None:
        super().__init__(text)
        self._session, self.edits, self._story, self.gesture = session, edits, story, gesture
        self._just_made = True

    def undo(self) -> None:
        self.edits, self._story = self._session.swap(self.edits, self._story)

    def redo(self) -> None:
        if not self._just_made:
            self.undo()
        self._just_made = False
