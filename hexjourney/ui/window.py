"""The whole window: the desk with every feature on it."""

from hexjourney.campaign.story import Campaign
from hexjourney.ui.basics import install_basics
from hexjourney.ui.canvas.view_menu import ViewMenu
from hexjourney.ui.chronicle.chronicle import Chronicle
from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.editor import Editor
from hexjourney.ui.files.menu import install_documents
from hexjourney.ui.help import install_help
from hexjourney.ui.importing.menu import install_importing
from hexjourney.ui.journey.playing import Playing
from hexjourney.ui.party.parties import Parties
from hexjourney.ui.players.showing import Showing
from hexjourney.ui.printing.printing import Printing
from hexjourney.ui.route.planning import Planning
from hexjourney.ui.settings import Settings
from hexjourney.ui.tracing.tracing import Tracing


class Window(Desk):
    def __init__(self, campaign: Campaign, settings: Settings) -> None:
        super().__init__(campaign, settings)
        install_basics(self)
        self.view_menu = ViewMenu(self)
        self.documents = install_documents(self)
        self.planning = Planning(self)
        self.playing = Playing(self)
        self.showing = Showing(self, self.planning.planner, self.playing.stage)
        self.editor = Editor(self, self.documents)
        self.tracing = Tracing(self, self.documents, self.editor.palette)
        install_importing(self, self.documents, self.tracing)
        install_help(self)
        self.parties = Parties(self)
        self.chronicle = Chronicle(self)
        self.printing = Printing(self, self.planning.planner, self.editor.selection)
        # Last, once every feature is in place.
        self.strip.choose("route")
        self.panel.show_page(self.panel.current)
        self.playing.turn_to_journey()
