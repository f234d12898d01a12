"""What the Journey page and the map show. It lags the session while dice are in the air."""

from PySide6.QtCore import QObject, Signal

from hexjourney.errors import UserError
from hexjourney.rules.journey import Journey
from hexjourney.rules.prompts import Question
from hexjourney.ui.session import Session
from hexjourney.ui.settings import Settings
from hexjourney.ui.tray.tray import Tray

ANIMATE = "animate"  # the setting


def in_play(session: Session) -> tuple[Journey | None, Question | None]:
    """The session's journey and its prompt. One whose rules this version lacks can only be read."""
    try:
        playthrough = session.playthrough
    except UserError:
        playthrough = None
    return (playthrough.journey, playthrough.prompt) if playthrough else (session.story.journey, None)


class Stage(QObject):
    changed = Signal()

    def __init__(self, session: Session, settings: Settings, tray: Tray) -> None:
        super().__init__(tray)
        self.tray = tray
        self.journey: Journey | None = None
        self.prompt: Question | None = None
        self.throws = True  # False while the dice are real ones, which the table has already seen
        self._session, self._settings = session, settings
        self._followed: Journey | None = None
        tray.landed.connect(self._show)
        session.opened.connect(self.take_up)
        session.story_changed.connect(self._follow)
        self.take_up()

    @property
    def animated(self) -> bool:
        return self._settings.get(ANIMATE, True)

    def take_up(self) -> None:
        """Show a journey as it stands, without throwing its last dice again."""
        self._followed = self._session.story.journey
        self._lay(animate=False)

    def _follow(self) -> None:
        if self._session.story.journey is not self._followed:
            self._followed = self._session.story.journey
            self._lay(animate=self.animated and self.throws)

    def _lay(self, *, animate: bool) -> None:
        journey, _ = in_play(self._session)
        log, cards = (journey.log, journey.status.cards) if journey else ((), ())
        self.tray.follow(log, cards, animate=animate)
        if self.journey is None or not self.tray.moving:
            self._show()

    def _show(self) -> None:
        self.journey, self.prompt = in_play(self._session)
        self.changed.emit()
