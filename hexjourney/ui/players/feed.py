"""Passes the campaign through the allow-list. The players' screen knows nothing but what comes from here."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct
from msgspec.structs import fields, replace
from PySide6.QtCore import QObject, QTimer, Signal

from hexjourney.campaign.players import PublicJourney, making_public, public_journey, public_path
from hexjourney.campaign.story import Calendar
from hexjourney.grid.hexes import Hex
from hexjourney.ui.jobs import SLICE_SECONDS, Job
from hexjourney.ui.journey.stage import in_play
from hexjourney.ui.session import MapChange, Session
from hexjourney.work import Work, finish
from hexjourney.world.map import World

_WHILE_PAINTING_MS = 80  # between looks at a map that is being painted


class Scene(Struct, frozen=True):
    party_name: str
    party_hex: Hex | None
    calendar: Calendar
    date: int
    planned: tuple[Hex, ...]
    journey: PublicJourney | None


def on_screen(world: World) -> Work[World]:
    return making_public(world, as_pixels=True)


class Feed(QObject):
    """A signal comes only when something public has changed, so a secret makes no flicker."""

    map_changed = Signal(MapChange)
    scene_changed = Signal()

    def __init__(self, session: Session, planned: Callable[[], tuple[Hex, ...]], world: World) -> None:
        """`world` is from `on_screen`, and may already be out of date."""
        super().__init__()
        self._session, self._planned = session, planned
        self.world = world
        self.scene = self._scene()
        self._map_is_stale = False
        self._job = Job(self)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.catch_up)
        session.map_changed.connect(self._note_map)
        session.story_changed.connect(self.note_story)
        self._note_map()

    def note_story(self) -> None:
        # Not at once: the GM's own window comes first, and the planner has yet to hear of the change.
        self._timer.start(0)

    def catch_up(self, at_once: float = SLICE_SECONDS) -> None:
        self._timer.stop()
        self._job.start(self._catching_up(), at_once)

    def _catching_up(self) -> Work[None]:
        if self._map_is_stale:
            self._show_world((yield from on_screen(self._session.world)))
            self._map_is_stale = False
        if (scene := self._scene()) != self.scene:
            self.scene = scene
            self.scene_changed.emit()

    def _in_one_slice(self) -> Work[None]:
        finish(self._catching_up())
        yield from ()

    def _note_map(self) -> None:
        self._map_is_stale = True
        if self._job.running:
            # What was half made may show what is now hidden, and a moving brush would not let slices end.
            self._job.start_after(0, self._in_one_slice())
        elif not self._timer.isActive():
            self._timer.start(_WHILE_PAINTING_MS)

    def _scene(self) -> Scene:
        world, story = self._session.world, self._session.story
        journey, prompt = in_play(self._session)
        public = public_journey(journey, prompt, world) if journey else None
        planned = () if journey else public_path(world, self._planned())
        return Scene(story.party.name, story.party.hex, story.calendar, story.party.day, planned, public)

    def _show_world(self, world: World) -> None:
        old, before = self.world, self.world.details
        if world.grid != old.grid:
            self.world = world
            self.map_changed.emit(MapChange(before, {}, whole=True))
            return
        # The canvas tells what changed by identity, so equal parts must stay the same objects.
        differing = {
            field.name: getattr(world.details, field.name)
            for field in fields(before)
            if getattr(world.details, field.name) != getattr(before, field.name)
        }
        painted = (
            (layer, np.flatnonzero(values != old.layers[layer])) for layer, values in world.layers.items()
        )
        cells = {layer: changed for layer, changed in painted if len(changed)}
        lifted = "fog" in cells and bool((world.layers["fog"] <= old.layers["fog"]).all())
        for layer, changed in cells.items():
            old.layers[layer][changed] = world.layers[layer][changed]
        if differing:
            old.details = replace(before, **differing)
        if cells or differing:
            self.map_changed.emit(MapChange(before, cells, whole=False, fog_lifted=lifted))
