"""Opens and closes the players' screen, in a window or filling a display."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QScreen

from hexjourney.grid.hexes import Hex
from hexjourney.ui.desk import Desk
from hexjourney.ui.journey.stage import Stage
from hexjourney.ui.route.planner import Planner
from hexjourney.ui.widgets import add_entry
from hexjourney.work import finish
lazy from hexjourney.ui.players.feed import Feed, on_screen
lazy from hexjourney.ui.players.screen import PlayersScreen

DISPLAY = "players-display"  # the setting: a display's name, or IN_A_WINDOW
IN_A_WINDOW = "window"


class Showing(QObject):
    def __init__(self, desk: Desk, planner: Planner, stage: Stage) -> None:
        super().__init__(desk)
        self.screen: PlayersScreen | None = None
        self._desk, self._planner, self._stage = desk, planner, stage
        self._switch = desk.commands.add(
            "players.screen",
            "View/players",
            "Players’ Screen",
            "Show players a second window, without your secrets",
            self._toggle,
            "F5",
            icon_name="monitor",
            checked=False,
        )
        self._menu = desk.commands.submenu("View/players", "Show the Players’ Screen")
        self._menu.aboutToShow.connect(self._list_displays)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The players' screen goes when the GM's window closes, but not when it is minimised."""
        if event.type() == QEvent.Type.Hide and not event.spontaneous() and self.screen:
            self.screen.close()
        return False

    def _toggle(self) -> None:
        if self.screen:
            self.screen.close()
            return
        # Never the GM's own display unasked: it would hide the GM's window.
        others = [each for each in QGuiApplication.screens() if each is not self._desk.screen()]
        wanted = self._desk.settings.get(DISPLAY, "")
        chosen = [each for each in others if each.name() == wanted] or others
        self._show_on(chosen[0] if chosen and wanted != IN_A_WINDOW else None)

    def _list_displays(self) -> None:
        self._menu.clear()
        tip = "For sharing in a call, or dragging where you like"
        add_entry(self._menu, "In a Window", tip, partial(self._choose, None))
        for number, display in enumerate(QGuiApplication.screens(), 1):
            size, own = display.size(), ", this one" * (display is self._desk.screen())
            title = f"Filling Display {number} ({size.width()} × {size.height()}{own})"
            add_entry(
                self._menu, title, "Give players the whole of this display", partial(self._choose, display)
            )

    def _choose(self, display: QScreen | None) -> None:
        self._desk.settings.set(DISPLAY, display.name() if display else IN_A_WINDOW)
        self._show_on(display)

    def _show_on(self, display: QScreen | None) -> None:
        screen = self.screen = self.screen or self._build()
        self._switch.setChecked(screen is not None)
        if screen is None:
            return
        if display is None:
            screen.showNormal()
        else:
            screen.hide()
            screen.setScreen(display)
            screen.move(display.geometry().topLeft())
            screen.showFullScreen()
            self._desk.tell("F5 closes the players’ screen.")

    def _build(self) -> PlayersScreen | None:
        """None if the GM cancels."""
        session = self._desk.session
        world = self._desk.waiter.work_out(
            "Making the players’ map…", partial(finish, on_screen(session.world))
        )
        if world is None:
            return None
        feed = Feed(session, self._planned, world)
        self._planner.changed.connect(feed.note_story)
        screen = PlayersScreen(feed, lambda: self._stage.animated)
        screen.addActions([self._switch, self._desk.commands["journey.next"]])
        screen.closed.connect(self._forget)
        self._desk.installEventFilter(self)
        return screen

    def _forget(self) -> None:
        self._desk.removeEventFilter(self)
        self._switch.setChecked(False)
        if self.screen:
            # The desk holds it until it is deleted, as Python must not free it inside its own event.
            self.screen.setParent(self._desk)
            self.screen.deleteLater()
        self.screen = None

    def _planned(self) -> tuple[Hex, ...]:
        return self._planner.course.path if self._planner.course else ()
