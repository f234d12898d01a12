"""Keeps the recovery copy of the open campaign up to date."""

import os
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from hexjourney.campaign.story import Story
from hexjourney.folders import data_folder
from hexjourney.formats.atomic import why_not_written
from hexjourney.formats.recovery import Bulletin, Origin, Recorder, Snapshot, discard
from hexjourney.ui.files.background import Background
from hexjourney.ui.files.locks import claim
from hexjourney.ui.session import MapChange, Session
from hexjourney.world.map import LAYER_TYPES, Layer

INTERVAL_MS = 500
RETRY_MS = 3_000
_BUSY_MS = 50


def recovery_folder() -> Path:
    return data_folder() / "recovery"


class Autosave(QObject):
    """Starts with `begin` or at the first change, and starts afresh for each campaign."""

    failed = Signal(str)  # with the reason; not again until it has worked in between

    def __init__(self, parent: QObject, session: Session, background: Background, origin: Origin) -> None:
        super().__init__(parent)
        self.origin = origin
        self._session, self._background = session, background
        self._recorder: Recorder | None = None
        self._lock: QLockFile | None = None
        self._first: Future[None] | None = None  # until it is done, a story on disk has no map
        self._writing: Future[None] | None = None
        self._layers: set[Layer] = set()
        self._behind = self._whole = self._failing = self._opening = self._unsaved = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)
        session.opened.connect(self._opened)
        session.map_changed.connect(self._map_changed)
        session.story_changed.connect(self._story_changed)
        session.undo_stack.cleanChanged.connect(self._clean_changed)

    def begin(self) -> None:
        if self._recorder is None:
            folder = recovery_folder() / os.urandom(8).hex()
            self._lock, self._recorder = claim(folder), Recorder(folder, self._session.story)
            self._whole = True
            self._first = self._write(self._recorder)

    def describe(self, origin: Origin) -> None:
        self.origin = origin
        self._post()

    def secure(self) -> bool:
        """Write everything now, and wait for it. False if it could not be written."""
        self.begin()
        assert self._recorder
        self._whole = True
        self._first = self._write(self._recorder)
        return self.first_written()

    def first_written(self) -> bool:
        """Whether the campaign as it was opened has reached the disk. Waits to see."""
        return self._first is not None and self._first.exception() is None

    def end(self) -> None:
        """The campaign has been saved or given up, so its copy can go."""
        self._timer.stop()
        if self._recorder:
            self._background.submit(partial(discard, self._recorder.folder))
        if self._lock:
            self._lock.unlock()
        self._recorder = self._lock = self._first = self._writing = None
        self._behind = self._unsaved = False

    def _opened(self) -> None:
        self.end()
        self._opening = True  # the two signals that follow are no change of the GM's

    def _map_changed(self, change: MapChange) -> None:
        if not self._opening:
            self._layers.update(LAYER_TYPES if change.whole else change.cells)
            self._unsaved = True
            self.begin()
            self._schedule()

    def _story_changed(self, before: Story) -> None:
        if self._opening:
            self._opening = False
            return
        self._unsaved = True  # the undo stack hears of a change only afterwards
        self.begin()
        posted = self._post()
        if self._session.story.journey is not before.journey:
            # A roll is not shown before it is safe.
            safe = self.first_written() and posted
            if not safe and not self._failing:
                self.secure()

    def _clean_changed(self, clean: bool) -> None:
        self._unsaved = not clean
        self._post()

    def _bulletin(self, recorder: Recorder) -> Bulletin:
        return recorder.bulletin(self.origin, self._session.story, unsaved=self._unsaved)

    def _post(self) -> bool:
        if self._recorder is None:
            return False
        self._schedule()
        try:
            self._recorder.post(self._bulletin(self._recorder))
        except OSError:
            return False  # the next snapshot carries the story too, and tells the GM if it fails as well
        return True

    def _schedule(self) -> None:
        self._behind = True
        if not self._timer.isActive():
            self._timer.start(INTERVAL_MS)

    def _tick(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start(_BUSY_MS)
            return
        finished, self._writing = self._writing, None
        if finished and (error := finished.exception()):
            self._fail(error)
            return
        if finished:
            self._failing = False
        if self._behind and self._recorder:
            self._write(self._recorder)

    def _write(self, recorder: Recorder) -> Future[None]:
        world = self._session.world
        layers = {
            layer: world.layers[layer].copy() for layer in (LAYER_TYPES if self._whole else self._layers)
        }
        snapshot = Snapshot(self._bulletin(recorder), world.grid, world.details, layers, self._whole)
        self._layers, self._behind, self._whole = set(), False, False
        self._writing = self._background.submit(partial(recorder.write, snapshot))
        self._timer.start(INTERVAL_MS)
        return self._writing

    def _fail(self, error: BaseException) -> None:
        self._whole = self._behind = True
        self._timer.start(RETRY_MS)
        if not self._failing:
            self._failing = True
            self.failed.emit(why_not_written(error) if isinstance(error, OSError) else "something went wrong")
            if not isinstance(error, OSError):
                raise error
