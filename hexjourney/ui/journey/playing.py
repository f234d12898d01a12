"""Puts journeys on the desk: the page, the tray, the Journey menu and the token on the map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from hexjourney.campaign.story import Story
from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.rules.journey import Journey
from hexjourney.rules.prompts import Draw, Roll
from hexjourney.rules.systems import SYSTEM_NAMES, system
from hexjourney.ui.desk import Desk
from hexjourney.ui.journey.moves import Moves
from hexjourney.ui.journey.pins import pinned_track
from hexjourney.ui.journey.stage import ANIMATE, Stage
from hexjourney.ui.journey.walk import SMALLEST_HEX, Walk, frame_route
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.tray.tray import Tray
from hexjourney.ui.widgets import tip_text
lazy from hexjourney.ui.journey.page import JourneyPage


class Playing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.tray = Tray()
        self.stage = Stage(desk.session, desk.settings, self.tray)
        self.moves = Moves(desk, self.stage)
        self.walk = Walk(desk.canvas)
        self._pointed_at: Hex | None = None
        self._menus: dict[str, QMenu] = {}
        self._add_playing()
        self._add_amending()
        self._add_ending()
        desk.panel.set_tray(self.tray)
        desk.panel.add_page("journey", self._build_page)
        desk.panel.turned.connect(self._offer_space)
        desk.canvas.hovered.connect(self._point_at)
        desk.session.opened.connect(self.turn_to_journey)
        desk.session.story_changed.connect(self._note_setting_out)
        self.stage.changed.connect(self._refresh)
        self._refresh()

    @property
    def page(self) -> JourneyPage:
        """Turns to it."""
        self._desk.panel.show_page("journey")
        return self._page

    def turn_to_journey(self) -> None:
        """A campaign that was put away in the middle of a journey opens where it left off."""
        if self.stage.journey:
            self._desk.panel.show_page("journey")
            # Later, once the canvas has its size and has looked at the new map.
            QTimer.singleShot(0, self.tray, self._look_at_journey)
        elif self._desk.panel.current == "journey":
            self._desk.panel.show_page("route")

    def _note_setting_out(self, before: Story) -> None:
        if before.journey is None and (journey := self.stage.journey) and not journey.moves:
            # The page and the new view would be too much for one frame.
            QTimer.singleShot(1, self.tray, self._look_at_journey)

    def _look_at_journey(self) -> None:
        """Close in on the route, unless the GM is already near enough to follow the token."""
        canvas, journey = self._desk.canvas, self.stage.journey
        if journey is None or journey.hex is None:
            return
        if canvas.view.scale < SMALLEST_HEX:
            frame_route(canvas, journey.survey.path, journey.hex)
        canvas.bring_into_view([journey.hex])

    def _build_page(self) -> JourneyPage:
        self._page = JourneyPage(self._desk, self.stage, self.moves, self._menus)
        return self._page

    def _add(
        self,
        name: str,
        section: str,
        text: str,
        tip: str,
        act: Callable[[], object],
        *keys: str,
        icon: str = "",
    ) -> None:
        def on_the_page() -> None:
            self._desk.panel.show_page("journey")
            act()

        self._desk.commands.add(
            f"journey.{name}", f"Journey/{section}", text, tip, on_the_page, *keys, icon_name=icon
        )

    def _add_menu(self, name: str, section: str, title: str, fill: Callable[[QMenu], None]) -> None:
        menu = self._menus[name] = self._desk.commands.submenu(f"Journey/{section}", title)
        menu.aboutToShow.connect(partial(fill, menu))

    def _add_playing(self) -> None:
        add, moves = self._add, self.moves
        add("next", "play", "Roll or Continue", "Press the large button", lambda: self.page.card.press())
        self._desk.commands["journey.next"].setAutoRepeat(False)
        add(
            "group",
            "play",
            "Roll for the Whole Group",
            "Roll or deal for everyone at once",
            moves.roll_group,
            "Shift+Space",
        )
        add(
            "real",
            "play",
            "Type Real Dice or a Card",
            "Enter what came up on the table",
            self._type_real,
            "Ctrl+R",
        )
        self._add_menu("pick", "play", "Pick the Result", moves.list_picks)
        tip = "Play the rest by dice and the standing orders"
        add("play-on", "play", "Play to the End", tip, moves.play_to_end, "Ctrl+Shift+Return")

    def _add_amending(self) -> None:
        add, moves = self._add, self.moves
        add(
            "back",
            "amend",
            "Step Back",
            "Take back the last roll or choice",
            moves.step_back,
            "Ctrl+[",
            icon="step-back",
        )
        add(
            "back-to",
            "amend",
            "Step Back to the Chosen Line",
            "Go back to the line clicked in the log",
            self._back_to,
        )
        self._add_menu("overrule", "amend", "Overrule the Last Roll", moves.list_rulings)
        add(
            "note",
            "amend",
            "Add a Note…",
            "Add a note to the log",
            moves.add_note,
            "Ctrl+J",
            icon="notebook-pen",
        )
        add("reveal", "amend", "Reveal Secrets to Players", "", moves.toggle_secrets, icon="eye")
        self._desk.commands["journey.reveal"].setCheckable(True)

    def _add_ending(self) -> None:
        desk = self._desk
        tip = "Keep what has happened, and move the party and the date"
        self._add("end", "end", "End Here…", tip, self.moves.end)
        self._add("abandon", "end", "Abandon…", "Forget this journey altogether", self.moves.abandon)
        tip = "Show or hide how everyone is faring"
        self._add("standing", "party", "The Party’s State", tip, lambda: self.page.party_switch.toggle())
        desk.commands.add(
            "journey.animate",
            "Journey/settings",
            "Animate Dice and Cards",
            "Let dice tumble, cards fly and the token walk",
            lambda: desk.settings.set(ANIMATE, desk.commands["journey.animate"].isChecked()),
            checked=self.stage.animated,
        )

    def _type_real(self) -> None:
        self.tray.skip()
        self.page.card.real.setFocus()

    def _back_to(self) -> None:
        if (line := self.page.log.chosen_line) < 0:
            raise UserError("Click a line of the log first.")
        self.moves.step_back_to(line)

    def _refresh(self) -> None:
        commands, journey, prompt = self._desk.commands, self.stage.journey, self.stage.prompt
        secrets = _secrets(journey)
        enabled = {
            "next": prompt,
            "play-on": prompt,
            "group": isinstance(prompt, Roll | Draw) and prompt.group,
            "real": isinstance(prompt, Roll | Draw),
            "back": journey and journey.moves,
            "back-to": journey and journey.moves,
            "reveal": secrets,
            **dict.fromkeys(("note", "end", "abandon", "standing"), journey),
        }
        for name, reason in enabled.items():
            commands[f"journey.{name}"].setEnabled(bool(reason))
        self._menus["pick"].setEnabled(
            isinstance(prompt, Draw) or (isinstance(prompt, Roll) and bool(prompt.outcomes))
        )
        self._menus["overrule"].setEnabled(bool(journey and journey.moves))
        commands["journey.end"].setText(
            "Enter in the Chronicle" if journey and journey.finished else "End Here…"
        )
        revealed = bool(journey and journey.revealed)
        commands["journey.reveal"].setChecked(revealed)
        tip = (
            f"Players can see {secrets}. Press to hide"
            if revealed
            else f"Let players see {secrets or 'the secrets'}"
        )
        commands["journey.reveal"].setToolTip(tip_text(tip))
        self._show_track()

    def _offer_space(self, page: str) -> None:
        """On other pages Space keeps its usual work, and rolls nothing unseen."""
        self._desk.commands["journey.next"].setShortcut(QKeySequence("Space" if page == "journey" else ""))

    def _point_at(self, pointer: Pointer | None) -> None:
        at = pointer.hex if pointer else None
        if at != self._pointed_at:
            self._pointed_at = at
            self._show_track()

    def _show_track(self) -> None:
        journey = self.stage.journey
        track = pinned_track(self._desk.session.world, journey, self._pointed_at) if journey else None
        self.walk.show_track(track, animate=self.stage.animated)


def _secrets(journey: Journey | None) -> str:
    return system(journey.setup.system).secrets if journey and journey.setup.system in SYSTEM_NAMES else ""
