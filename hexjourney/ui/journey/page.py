"""The Journey page. The large button keeps its place at the foot, and the log grows down towards it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QToolButton, QWidget

from hexjourney.campaign.calendar import long_date, short_date
from hexjourney.rules.journey import Journey
from hexjourney.rules.log import Entry
from hexjourney.rules.prompts import Draw, Roll
from hexjourney.ui.desk import Desk
from hexjourney.ui.journey.fitted import Fitted
from hexjourney.ui.journey.gm_log import GmLog
from hexjourney.ui.journey.moves import Moves
from hexjourney.ui.journey.prompt_card import PromptCard
from hexjourney.ui.journey.rich_label import RichLabel
from hexjourney.ui.journey.stage import Stage
from hexjourney.ui.journey.standing import figures_line, figures_list, party_table, when
from hexjourney.ui.widgets import STRETCH, Fold, button, column, frame, icon_button, label, row, tip_text

PARTY_OPEN = "journey-party-open"  # the setting
_LEAST_HEIGHT = 320
_NO_JOURNEY = "Click two places on the map, then press Set Out. The journey is played here, a roll at a time."
_UNPLAYABLE = (
    "This version of HexJourney does not have this journey’s rules. It can be read, but not played on."
)


class JourneyPage(QWidget):
    def __init__(self, desk: Desk, stage: Stage, moves: Moves, menus: Mapping[str, QMenu]) -> None:
        super().__init__(desk.panel.stack)
        self._desk, self._stage = desk, stage
        self.log, self.card = GmLog(), PromptCard(moves)
        self.log.setMinimumHeight(84)
        self.log.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.log.step_back_wanted.connect(moves.step_back_to)
        self._ending = self._make_ending()
        self._unplayable = label(_UNPLAYABLE, "error")
        body = column(
            *(self._make_header(), self._make_standing(), self.log),
            *(self.card, self._ending, self._unplayable, self._make_tools(menus)),
            spacing=3,
        )
        body.setContentsMargins(8, 4, 8, 0)
        body.setStretchFactor(self.log, 1)
        self._playing, self._empty = frame(body), self._make_empty()
        self.setLayout(column(self._playing, self._empty))
        # A long prompt must scroll, and never push the window past the edge of the screen.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(_LEAST_HEIGHT)
        # Calling out "fourteen" and typing it needs no click first. 0 is the map's, and starts no roll.
        for digit in "123456789":
            QShortcut(QKeySequence(digit), self.card.real, partial(self._type_digit, digit))
        stage.changed.connect(self.refresh)
        desk.session.story_changed.connect(self._show_date)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        journey, prompt = self._stage.journey, self._stage.prompt
        self._empty.setVisible(journey is None)
        self._playing.setVisible(journey is not None)
        if journey is None:
            return
        self._title.setText(journey.survey.title)
        self._show_date()
        self._show_standing(journey)
        if prompt:
            self.card.show_prompt(prompt)
        self.card.setVisible(prompt is not None)
        self._ending.setVisible(journey.finished)
        self._unplayable.setVisible(prompt is None and not journey.finished)
        self._carried.setText(figures_list(journey.status.carried) or "Nothing but the tale.")
        routine = isinstance(prompt, Roll) and prompt.routine
        self._all.setVisible(isinstance(prompt, Roll | Draw) and bool(prompt.group) and not routine)
        self._all.setText("Deal All" if isinstance(prompt, Draw) else "Roll All")
        self._pick.setVisible(
            isinstance(prompt, Draw) or (isinstance(prompt, Roll) and bool(prompt.outcomes))
        )
        self._to_end.setVisible(prompt is not None)
        self._chronicle.setVisible(journey.finished)
        self._reveal.setVisible(self._desk.commands["journey.reveal"].isEnabled())
        # Left to itself, Qt settles nested layouts over several frames, and the page would jump.
        for part in (self.card, self._ending, self._playing):
            if layout := part.layout():
                layout.activate()
        self.log.show_log(journey.log, self._where, revealed=journey.revealed)

    def _type_digit(self, digit: str) -> None:
        self._stage.tray.skip()
        if self.card.real.isVisible():
            self.card.begin_typing(digit)

    def _show_date(self) -> None:
        if journey := self._stage.journey:
            calendar, date = self._desk.session.story.calendar, journey.date_of(journey.day)
            progress = f"{min(journey.step, journey.survey.hexes)} of {journey.survey.hexes} hexes"
            self._date.setText(f"{when(calendar, date, journey.day)} · {progress}")
            self._date.setToolTip(tip_text(long_date(calendar, date)))

    def _show_standing(self, journey: Journey) -> None:
        figures = journey.status.figures
        reasons = (f"{each.label} {each.value}: {each.explanation}" for each in figures if each.explanation)
        self._standing.setText(figures_line(figures) + party_table(journey.status))
        self._standing.setToolTip(tip_text("\n".join(reasons)))

    def _where(self, entry: Entry) -> str:
        if (journey := self._stage.journey) is None:
            return ""
        session, at = self._desk.session, journey.hex_of(entry)
        date = short_date(session.story.calendar, journey.date_of(entry.day))
        place = "" if at is None else session.world.name_of(at)
        return " · ".join(dict.fromkeys(filter(None, (place, f"Day {entry.day}", date))))

    def _make_header(self) -> QWidget:
        commands = self._desk.commands
        self._title = label(role="heading", wrap=False)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._reveal = _tool(commands["journey.reveal"], "Reveal the secrets")
        more = icon_button("ellipsis", "End or abandon the journey")
        menu = QMenu(more)
        menu.addActions([commands["journey.end"], commands["journey.abandon"]])
        header = row(
            self._title,
            self._reveal,
            _tool(commands["players.screen"], "Players’ screen"),
            _opening(more, menu),
            spacing=1,
        )
        header.setStretch(0, 1)
        return frame(header)

    def _make_standing(self) -> QWidget:
        settings = self._desk.settings
        self._standing = RichLabel("How the party stands")
        self._standing.setProperty("role", "small")
        self._date = label(role="muted", wrap=False)
        area = Fitted(least=40)
        area.hold(frame(column(self._standing)))
        area.hide()
        fold = Fold("Party", QWidget)
        self.party_switch = fold.heading
        fold.heading.setAccessibleName("Party’s state")
        fold.setFixedHeight(20)
        fold.heading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        fold.heading.toggled.connect(area.setVisible)
        fold.heading.setChecked(settings.get(PARTY_OPEN, self._desk.height() > 900))
        fold.heading.toggled.connect(lambda shown: settings.set(PARTY_OPEN, shown))
        return frame(column(row(self._date, STRETCH, fold), area, spacing=0))

    def _make_tools(self, menus: Mapping[str, QMenu]) -> QWidget:
        commands = self._desk.commands
        self._all = self._button("Roll All", "journey.group")
        self._pick = button("Pick", lambda: None, "Name the result yourself, without rolling or drawing")
        self._pick.setMenu(menus["pick"])
        self._to_end = self._button("Play to the End", "journey.play-on")
        self._chronicle = self._button("Enter in the Chronicle", "journey.end", "book-check")
        tools = row(
            *(self._to_end, self._chronicle, self._all, self._pick, STRETCH),
            _tool(commands["journey.back"], "Step back"),
            _opening(icon_button("gavel", "Overrule the last roll"), menus["overrule"]),
            _tool(commands["journey.note"], "Add a note"),
            spacing=3,
        )
        return frame(tools)

    def _make_ending(self) -> QWidget:
        self._carried = RichLabel("What the party carries away")
        self._carried.setProperty("role", "small")
        area = Fitted(least=50)
        area.hold(frame(column(label("What the party carries away", "heading"), self._carried, spacing=0)))
        save = button(
            "Save PDF", lambda: self._run("summary.pdf"), "Save the summary", "file-down", primary=True
        )
        paper = button("Print", lambda: self._run("summary.print"), "Print the summary", "printer")
        paper.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        return frame(column(area, row(save, paper), spacing=5, margin=8), "card")

    def _make_empty(self) -> QWidget:
        plan = button("Plan a Route", lambda: self._run("page.route"), "Turn to the Route page", "route")
        words = (label("No journey is under way", "title"), label(_NO_JOURNEY, "muted"))
        return frame(column(frame(column(*words, row(plan, STRETCH), margin=14), "card"), STRETCH, margin=10))

    def _button(self, text: str, command: str, icon_name: str = "") -> QPushButton:
        widget = button(text, lambda: self._run(command), icon_name=icon_name)
        widget.setToolTip(self._desk.commands[command].toolTip())
        return widget

    def _run(self, command: str) -> None:
        self._desk.commands[command].trigger()


def _tool(action: QAction, name: str) -> QToolButton:
    widget = QToolButton()
    widget.setDefaultAction(action)
    widget.setIconSize(QSize(17, 17))
    widget.setAccessibleName(name)
    return widget


def _opening(widget: QToolButton, menu: QMenu) -> QToolButton:
    widget.setMenu(menu)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget
