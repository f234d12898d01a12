"""The window that players watch. It is given a feed, and never the campaign."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexjourney.campaign.calendar import long_date
from hexjourney.campaign.players import PublicJourney
from hexjourney.grid.hexes import Hex
from hexjourney.render.track import Track
from hexjourney.rules.log import Entry
from hexjourney.ui.canvas.map_canvas import MapCanvas
from hexjourney.ui.journey.log_view import LogView
from hexjourney.ui.journey.rich_label import RichLabel
from hexjourney.ui.journey.standing import figures_line, party_table, when
from hexjourney.ui.journey.walk import Walk, frame_route
from hexjourney.ui.players.feed import Feed, Scene
from hexjourney.ui.session import MapChange
from hexjourney.ui.theme import colours
from hexjourney.ui.tray.tray import Tray
from hexjourney.ui.widgets import column, frame, row

_SIDE_SHARE = 0.4  # of the window's width
_PLAIN_HEIGHT, _PLAIN_WIDTH = 600, 1_060  # a window of this size has lettering as small as the GM's


class PlayersScreen(QWidget):
    closed = Signal()

    def __init__(self, feed: Feed, animated: Callable[[], bool]) -> None:
        super().__init__()
        self.setWindowTitle("HexJourney: Players’ Screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.feed, self._animated = feed, animated
        feed.setParent(self)
        self._zoom = 1.0
        self._shown = feed.scene
        self._framed: tuple[Hex, ...] | None = None
        self.canvas, self.tray, self.log = MapCanvas(feed.world, players=True), Tray(), LogView()
        self.walk = Walk(self.canvas)
        self._reframing = QTimer(self, singleShot=True)
        self._reframing.timeout.connect(self._frame)
        self.canvas.installEventFilter(self)
        self.log.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._heading, self._prompt = RichLabel("Journey and date"), RichLabel("What is asked")
        self._standing = RichLabel("How the party stands")
        self._card = frame(column(self._prompt, margin=10), "card")
        side = column(self._heading, self.log, self._card, self.tray, margin=10)
        side.setStretchFactor(self.log, 1)
        self._side = frame(side)
        self._foot = frame(column(self._standing, margin=10))
        left = column(self.canvas, self._foot, spacing=0)
        left.setStretch(0, 1)
        for widget in (self._heading, self._prompt, self._standing):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(row(left, self._side, spacing=0))
        self.setMinimumSize(800, 500)
        self.resize(1280, 720)
        feed.map_changed.connect(self._show_map)
        feed.scene_changed.connect(lambda: self._follow(animate=animated()))
        self.tray.landed.connect(self._show_scene)
        self._follow(animate=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._zoom = max(1.0, min(self.height() / _PLAIN_HEIGHT, self.width() / _PLAIN_WIDTH))
        self._side.setFixedWidth(round(self.width() * _SIDE_SHARE))
        self.tray.set_zoom(self._zoom)
        self.log.set_zoom(1.2 * self._zoom)
        self._draw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._reframing.start(0)
        return False

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._draw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _show_map(self, change: MapChange) -> None:
        self.canvas.show_world(self.feed.world, change)
        if change.whole:
            self._frame()

    def _follow(self, *, animate: bool) -> None:
        journey = self.feed.scene.journey
        log, cards = (journey.log, journey.status.cards) if journey else ((), ())
        self.tray.follow(log, cards, animate=animate)
        if self._shown.journey is None or not self.tray.moving:
            self._show_scene()

    def _show_scene(self) -> None:
        self._shown = self.feed.scene
        self._draw()

    def _draw(self) -> None:
        scene, journey = self._shown, self._shown.journey
        self._side.setVisible(journey is not None)
        self._card.setVisible(bool(journey and journey.prompt))
        if journey:
            date = when(scene.calendar, journey.date_of(journey.day), journey.day)
            self._heading.setText(self._titled(journey.title, date))
            self._prompt.setText(self._asked(journey))
            figures = journey.status.figures
            told = {each.label for each in figures} | {cells[0] for cells in journey.status.rows}
            figures += tuple(
                each for each in journey.status.carried if journey.finished and each.label not in told
            )
            self._standing.setText(self._sized(figures_line(figures) + party_table(journey.status), 12))
        else:
            self._heading.setText("")
            self._prompt.setText("")
            self._standing.setText(self._titled(scene.party_name, long_date(scene.calendar, scene.date)))
        self.log.show_log(journey.log if journey else (), _day_of, ended=bool(journey and journey.finished))
        track = _track(scene)
        self.walk.show_track(track, animate=self._animated())
        # Look afresh at a new route. On the way, the walk keeps the token in view.
        if (subject := track.path[:1] if journey else track.path) != self._framed:
            self._framed = subject
            self._frame()

    def _frame(self) -> None:
        journey, path = self._shown.journey, _track(self._shown).path
        if path:
            frame_route(self.canvas, path, journey.hex if journey else None, self._zoom)
        else:
            self.canvas.show_whole_map()

    def _titled(self, title: str, under: str) -> str:
        muted = f'<span style="color:{colours().muted}">{escape(under)}</span>'
        return self._sized(f"<b>{escape(title)}</b>", 26, "Alegreya") + self._sized(muted, 13)

    def _asked(self, journey: PublicJourney) -> str:
        if (prompt := journey.prompt) is None:
            return ""
        who = f'<span style="color:{colours().accent}">{escape(prompt.who)}</span> · ' if prompt.who else ""
        title = self._sized(f"<b>{who}{escape(prompt.title)}</b>", 20, "Alegreya")
        return title + self._sized(" · ".join(map(escape, prompt.lines)), 13) * bool(prompt.lines)

    def _sized(self, markup: str, pixels: int, family: str = "Inter") -> str:
        return f'<div style="font-family:{family}; font-size:{round(pixels * self._zoom)}px">{markup}</div>'


def _track(scene: Scene) -> Track:
    if journey := scene.journey:
        return Track(journey.path, journey.path[:1], travelled=journey.step, off_route=journey.off_route)
    if scene.planned:
        return Track(scene.planned, scene.planned[:1], off_route=scene.party_hex)
    return Track(() if scene.party_hex is None else (scene.party_hex,), off_route=scene.party_hex)


def _day_of(entry: Entry) -> str:
    return f"Day {entry.day}"
