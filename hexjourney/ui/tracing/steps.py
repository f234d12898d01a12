"""How far the GM has got with tracing the open map."""

from enum import IntEnum

from PySide6.QtCore import QObject, Signal

from hexjourney.ui.desk import Desk
from hexjourney.ui.session import MapChange
from hexjourney.ui.tracing.picture import Picture


class Step(IntEnum):
    CHOOSE = 0
    LINE_UP = 1
    EXAMPLES = 2
    CHECK = 3
    FINISH = 4


class Steps(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, picture: Picture) -> None:
        super().__init__(desk)
        self._desk, self._picture = desk, picture
        self._wanted, self._filled = Step.CHOOSE, False
        desk.session.opened.connect(self._resume)
        desk.session.map_changed.connect(self._follow)
        self._resume()

    @property
    def current(self) -> Step:
        return self._wanted if self._picture.present else Step.CHOOSE

    def go_to(self, step: Step) -> None:
        self._wanted = step
        self.changed.emit()

    def _resume(self) -> None:
        self._filled = self._is_filled()
        if self._filled:
            self.go_to(Step.CHECK)
        else:
            self.go_to(Step.EXAMPLES if self._desk.session.world.layers["terrain"].any() else Step.LINE_UP)

    def _follow(self, _: MapChange) -> None:
        """Undoing the first fill goes back to the examples, and redoing it goes on again."""
        was, self._filled = self._filled, self._is_filled()
        if was != self._filled and self._wanted in (Step.EXAMPLES, Step.CHECK):
            self.go_to(Step.CHECK if self._filled else Step.EXAMPLES)

    def _is_filled(self) -> bool:
        return self._picture.present and bool(self._desk.session.world.layers["guess"].any())
