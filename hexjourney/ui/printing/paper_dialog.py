"""A preview of pages, with the paper, the ink, Print and PDF."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from hexjourney.errors import UserError
from hexjourney.phrases import counted
from hexjourney.render.export.pages import PAPERS, Pages, fit_paper, send, usual_paper, write_pdf
from hexjourney.ui.desk import Desk
from hexjourney.ui.file_dialogs import path_to_save
from hexjourney.ui.printing.options import Choice, OptionsDialog, headed
from hexjourney.ui.printing.preview import Preview
from hexjourney.ui.printing.saved import announce
from hexjourney.ui.settings import Settings
from hexjourney.ui.widgets import combo, pick
from hexjourney.ui.worker import OPENING_MS
from hexjourney.work import Progress

PageMaker = Callable[[], Pages]


def kept_paper(settings: Settings, key: str, papers: Collection[str]) -> str:
    paper = settings.get(f"{key}.paper", "")
    return paper if paper in papers else usual_paper()


def kept_ink(settings: Settings) -> str:
    return settings.get("print.ink", "colour")


class PaperDialog(OptionsDialog):
    def __init__(self, desk: Desk, title: str, key: str, papers: Collection[str]) -> None:
        """The paper is remembered under `key`."""
        super().__init__(desk, title)
        self.preview, self._key = Preview(desk.previewer), key
        self._paper = combo("Paper", {paper: PAPERS[paper] for paper in papers}, lambda _: self._keep())
        pick(self._paper, kept_paper(desk.settings, key, papers))
        self._ink = Choice({"colour": "Colour", "saving": "Ink-saving"}, self._keep, kept_ink(desk.settings))
        self.paper_options = headed("Paper and ink", self._paper, self._ink)
        self.print_button = self.action("Print…", self._print, "Choose a printer", "printer", primary=True)
        self.pdf_button = self.action("Save as PDF…", self._save_pdf, "Save these pages", "file-down")

    @property
    def paper(self) -> str:
        return str(self._paper.currentData())

    @property
    def ink_saving(self) -> bool:
        return self._ink.value == "saving"

    def maker(self) -> PageMaker:
        """What makes the pages as they are now set. It touches no widget, so any thread may call it."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._due.start(OPENING_MS)

    def refresh(self) -> None:
        """The dialog opens first, as laying out pages takes a moment."""
        if self.isVisible():
            super().refresh()

    def show_choices(self) -> None:
        self.preview.show_pages(None)
        pages = self.desk.waiter.require("Laying out the pages…", self.maker())
        self.preview.show_pages(pages)
        self.outcome.setText(counted(len(pages.painters), "page"))

    def _keep(self) -> None:
        self.desk.settings.set(f"{self._key}.paper", self.paper)
        self.desk.settings.set("print.ink", self._ink.value)
        self.refresh()

    def _save_pdf(self) -> None:
        if (pages := self.preview.pages) is None:
            return
        name, make = self.file_name(pages.title), self.maker()
        path = path_to_save(self, self.desk, "Save as PDF", name, "PDF", ".pdf")
        if path and self.desk.waiter.write(
            f"Saving {path.name}…", lambda heard: write_pdf(make(), path, heard)
        ):
            announce(self, path)

    def _print(self) -> None:
        if (pages := self.preview.pages) is None:
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(pages.title)
        fit_paper(printer, pages.size)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(pages.painters))
        accepted = dialog.exec()
        dialog.deleteLater()
        if accepted and self.desk.waiter.write("Printing…", partial(_send_to, printer, self.maker())):
            self.desk.tell("Sent to the printer.")
            self.accept()


def _send_to(printer: QPrinter, make: PageMaker, progress: Progress) -> None:
    def or_abort(share: float) -> None:
        try:
            progress(share)
        except Exception:
            printer.abort()
            raise

    pages, ranges = make(), printer.pageRanges()
    chosen = [index for index in range(len(pages.painters)) if ranges.isEmpty() or ranges.contains(index + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        chosen.reverse()
    printer.setFullPage(True)
    send(pages, printer, chosen * (1 if printer.supportsMultipleCopies() else printer.copyCount()), or_abort)
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise UserError("The printer reported a fault. Check it, or save a PDF and print that.")
