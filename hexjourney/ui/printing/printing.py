"""The File menu's commands for paper and pictures. What they open is imported when it is first wanted."""

from functools import partial

from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.grid.layout import Cells
from hexjourney.rules.journey import Journey
from hexjourney.rules.systems import system
from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.selection import Selection
from hexjourney.ui.route.planner import Planner
lazy from hexjourney.render.summary.compose import summary_of
lazy from hexjourney.render.summary.document import Document
lazy from hexjourney.render.summary.itinerary import itinerary_of
lazy from hexjourney.ui.printing.export_dialog import ExportDialog
lazy from hexjourney.ui.printing.map_dialog import MapDialog
lazy from hexjourney.ui.printing.summary_dialog import SummaryDialog, save_at_once


class Printing:
    def __init__(self, desk: Desk, planner: Planner, selection: Selection) -> None:
        self._desk, self._planner, self._selection = desk, planner, selection
        add = desk.commands.add
        tip = "Preview the journey’s summary, then print it or save it"
        add("summary.print", "File/print", "Print Summary…", tip, self._print_latest, "Ctrl+P")
        tip = "Save the GM’s summary of the journey, without a preview"
        add("summary.pdf", "File/print", "Save Summary as PDF…", tip, self._save_latest)
        tip = "The route day by day, to print before setting out"
        add("itinerary.print", "File/print", "Print Itinerary…", tip, self._print_itinerary)
        tip = "Print the map on one page or as a poster"
        add("map.print", "File/print", "Print Map…", tip, self._print_map, "Ctrl+Shift+P")
        tip = "Save the map as a picture, or for Foundry, Roll20 or Tiled"
        add("map.export", "File/export", "Export Map…", tip, self._export_map, "Ctrl+E")
        desk.summary_wanted.connect(self._print_summary)

    def _latest(self) -> Journey:
        story = self._desk.session.story
        if journey := story.journey or next(reversed(story.chronicle), None):
            return journey
        raise UserError(
            "There is no journey to sum up yet. Set out on one, or choose Print Itinerary or Print Map "
            "from the File menu."
        )

    def _selected(self) -> Cells | None:
        return self._selection.cells if len(self._selection.cells) else None

    def _print_latest(self) -> None:
        self._print_summary(self._latest())

    def _save_latest(self) -> None:
        session = self._desk.session
        save_at_once(self._desk, summary_of(self._latest(), session.world, session.story.calendar))

    def _print_summary(self, journey: Journey) -> None:
        session = self._desk.session

        def compose(players: bool, reveal: bool) -> Document:
            told = replace(journey, revealed=journey.revealed or reveal)
            return summary_of(told, session.world, session.story.calendar, players=players)

        secrets = "" if journey.revealed else system(journey.setup.system).secrets
        SummaryDialog(self._desk, "Summary", compose, secrets).ask()

    def _print_itinerary(self) -> None:
        session = self._desk.session
        compose = partial(itinerary_of, self._planner.settled(), session.world, session.story.calendar)
        SummaryDialog(self._desk, "Itinerary", lambda players, _: compose(players=players)).ask()

    def _print_map(self) -> None:
        MapDialog(self._desk, self._selected()).ask()

    def _export_map(self) -> None:
        ExportDialog(self._desk, self._selected()).ask()
