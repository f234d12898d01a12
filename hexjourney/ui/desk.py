"""The window's frame. Features put their commands, tools and pages into it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter

from hexjourney.campaign.story import Campaign
from hexjourney.ui.canvas.map_canvas import MapCanvas
from hexjourney.ui.commands import Commands
from hexjourney.ui.panels.side_panel import WIDTH, SidePanel
from hexjourney.ui.session import Session
from hexjourney.ui.settings import Settings
from hexjourney.ui.tools.strip import ToolStrip
from hexjourney.ui.waiting import Waiter
from hexjourney.ui.widgets import frame, row
from hexjourney.ui.worker import Worker

MESSAGE_MS = 6_000


class Desk(QMainWindow):
    summary_wanted = Signal(object)  # a Journey, past or present

    def __init__(self, campaign: Campaign, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.session = Session(campaign)
        self.destroyed.connect(self.session.fall_silent)
        self.commands = Commands(self)
        self.waiter, self.previewer = Waiter(self), Worker(self)
        self.canvas = MapCanvas(campaign.world)
        self.strip = ToolStrip(self.canvas, self.commands)
        self.panel = SidePanel()
        self.close_guards: list[Callable[[], bool]] = []  # any that returns False keeps the window open
        self.session.map_changed.connect(lambda change: self.canvas.show_world(self.session.world, change))

        splitter = QSplitter()
        splitter.setHandleWidth(1)
        splitter.setChildrenCollapsible(False)
        splitter.addWidget(frame(row(self.strip, self.canvas, spacing=0)))
        splitter.addWidget(self.panel)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([2 * WIDTH, WIDTH])
        self.setCentralWidget(splitter)
        self.statusBar().setSizeGripEnabled(False)
        self.resize(1340, 700)
        self.restoreGeometry(settings.get("window", b""))

    def tell(self, text: str) -> None:
        """A passing word in the status bar."""
        self.statusBar().showMessage(text, MESSAGE_MS)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(guard() for guard in self.close_guards))
        if event.isAccepted():
            self.settings.set("window", bytes(self.saveGeometry().data()))
