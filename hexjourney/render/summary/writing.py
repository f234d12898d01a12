"""Summaries as files."""

from pathlib import Path

from hexjourney.campaign.story import Calendar
from hexjourney.formats.atomic import writing
from hexjourney.render.export.headless import ensure_application
from hexjourney.render.export.output import ending_of
from hexjourney.render.export.pages import usual_paper, write_pdf
from hexjourney.render.summary.compose import summary_of
from hexjourney.render.summary.document import Document
from hexjourney.render.summary.markdown import as_markdown
from hexjourney.render.summary.typeset import typeset
from hexjourney.render.summary.webpage import as_html
from hexjourney.rules.journey import Journey
from hexjourney.work import Progress, unwatched
from hexjourney.world.map import World

SUMMARY_KINDS = {".pdf": "PDF", ".html": "Web page", ".md": "Markdown"}


def write_summary(
    journey: Journey,
    path: Path,
    *,
    world: World | None = None,
    calendar: Calendar = "tyr",
    players: bool = False,
    paper: str = "",
    ink_saving: bool = False,
) -> None:
    """The path's ending chooses the format. `paper` is "a4" or "letter"; by default, the locale's."""
    write_document(summary_of(journey, world, calendar, players=players), path, paper, ink_saving=ink_saving)


def write_document(
    document: Document,
    path: Path,
    paper: str = "",
    progress: Progress = unwatched,
    *,
    ink_saving: bool = False,
) -> None:
    ending = ending_of(path, SUMMARY_KINDS)
    ensure_application()
    if ending == ".pdf":
        write_pdf(typeset(document, paper or usual_paper(), ink_saving=ink_saving), path, progress)
        return
    text = as_html(document, ink_saving=ink_saving) if ending == ".html" else as_markdown(document)
    with writing(path, progress) as file:
        file.write(text.encode(errors="replace"))
