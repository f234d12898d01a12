"""The preview of a summary or an itinerary."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QWidget

from hexjourney.render.summary.document import Document
from hexjourney.render.summary.markdown import as_markdown
from hexjourney.render.summary.typeset import typeset
from hexjourney.render.summary.writing import SUMMARY_KINDS, write_document
from hexjourney.ui.desk import Desk
from hexjourney.ui.file_dialogs import path_to_save
from hexjourney.ui.printing.options import named_for
from hexjourney.ui.printing.paper_dialog import PageMaker, PaperDialog, kept_ink, kept_paper
from hexjourney.ui.printing.saved import announce
from hexjourney.ui.widgets import row, tip_text

_KEY, _PAPERS = "summary", ("a4", "letter")
Compose = Callable[[bool, bool], Document]  # for players or not, and with the secrets revealed or not


class SummaryDialog(PaperDialog):
    def __init__(self, desk: Desk, title: str, compose: Compose, secrets: str = "") -> None:
        """`secrets` names what the players' version may be allowed to reveal."""
        super().__init__(desk, title, _KEY, _PAPERS)
        self._compose = compose
        self._reveal = QCheckBox("Reveal the secrets")
        self._reveal.setToolTip(
            tip_text(f"Let the players’ version show {secrets}, and what follows from them.")
        )
        self._reveal.toggled.connect(self.refresh)
        page = self.action("Web Page…", partial(self._save, ".html"), "Save as one HTML file, map included")
        text = self.action("Markdown…", partial(self._save, ".md"), "Save as Markdown, for Obsidian")
        copy = self.action("Copy as Markdown", self._copy, "To paste into Discord or Obsidian")
        options = [self._reveal, self.paper_options] if secrets else [self.paper_options]
        self.lay_out(self.preview, options, [self.print_button, self.pdf_button, row(page, text), copy])

    def show_choices(self) -> None:
        self._reveal.setEnabled(self.players)
        super().show_choices()

    def maker(self) -> PageMaker:
        return partial(typeset, self._document(), self.paper, ink_saving=self.ink_saving)

    def file_name(self, title: str) -> str:
        return super().file_name(f"{title[:66]}, {self.windowTitle().lower()}")

    def _document(self) -> Document:
        compose = partial(self._compose, self.players, self.players and self._reveal.isChecked())
        return self.desk.waiter.require("Gathering the story…", compose)

    def _save(self, ending: str) -> None:
        document = self._document()
        _save(self.desk, self, document, self.file_name(document.title), ending, self.paper, self.ink_saving)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(as_markdown(self._document()))
        self.outcome.setText(f"The {'players’' if self.players else 'GM’s'} version is copied.")


def save_at_once(desk: Desk, document: Document) -> None:
    """The GM's PDF, on the paper and in the ink that were last chosen."""
    name, paper = (
        named_for(f"{document.title[:66]}, summary", players=False),
        kept_paper(desk.settings, _KEY, _PAPERS),
    )
    _save(desk, desk, document, name, ".pdf", paper, kept_ink(desk.settings) == "saving")


def _save(
    desk: Desk, parent: QWidget, document: Document, name: str, ending: str, paper: str, saving: bool
) -> None:
    kind = SUMMARY_KINDS[ending]
    path = path_to_save(parent, desk, f"Save as {kind}", name, kind, ending)
    if path and desk.waiter.write(
        f"Saving {path.name}…", partial(write_document, document, path, paper, ink_saving=saving)
    ):
        announce(parent, path)
