import html
import re
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtGui import QTextDocument

from hexjourney.campaign.itinerary import plan_route
from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.render.summary.compose import summary_of
from hexjourney.render.summary.document import Document, Heading, Moment, Paragraph, Table, Timeline
from hexjourney.render.summary.itinerary import camps, itinerary_of
from hexjourney.render.summary.markdown import as_markdown
from hexjourney.render.summary.writing import write_document, write_summary
from hexjourney.routing.route import Route
from hexjourney.routing.router import Router
from hexjourney.rules.log import Entry, Figure
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.work import finish
from tests.builders import setup_for
from tests.campaigns import AWKWARD, PATH
from tests.handouts import land, pdf_text, played, squeezed, story_for, whole

pytestmark = pytest.mark.usefixtures("qapp")


def itinerary_to(world, goal, system_id="darksun"):
    story = story_for(system_id)
    return finish(plan_route(Router(world, story.mobility()), story, Route.through(PATH[0], goal)))


def rendered(markdown):
    document = QTextDocument()
    document.setMarkdown(markdown)
    return document.toPlainText()


@pytest.mark.parametrize("system_id", SYSTEM_NAMES)
def test_the_pdf_tells_the_whole_journey(system_id, tmp_path):
    world = land()
    journey = played(world, system_id)
    write_summary(journey, tmp_path / "s.pdf", world=world)
    text, reader = pdf_text(tmp_path / "s.pdf"), PdfReader(tmp_path / "s.pdf")
    figures = (*journey.plan.figures, *journey.status.carried)
    wanted = [
        f"{AWKWARD} to Urik",
        "1 Scorch",
        f"Page {len(reader.pages)} of {len(reader.pages)}",
        *(member.name for member in journey.party.members),
        *(words for each in figures for words in (each.label, each.value, each.reason)),
        *(entry.text for entry in journey.log),
    ]
    assert [words for words in wanted if squeezed(words) not in text] == []
    assert reader.metadata.title == f"{AWKWARD} to Urik"
    assert len(reader.pages[0].images) == 1


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_another_reader_finds_names_as_typed(tmp_path):
    write_summary(played(land()), tmp_path / "s.pdf")
    found = subprocess.run(["pdftotext", "-raw", tmp_path / "s.pdf", "-"], capture_output=True, check=True)
    assert f"{AWKWARD} to Urik" in " ".join(found.stdout.decode().split())


def test_names_stay_text_in_html_and_markdown(tmp_path):
    world = land()
    for name in ("s.html", "s.MD"):
        write_summary(played(world), tmp_path / name, world=world)
    page = (tmp_path / "s.html").read_text(encoding="utf-8")
    assert '<b>&"Tyr"' not in page
    assert html.unescape(re.search("<h1>([^<]*)</h1>", page)[1]) == f"{AWKWARD} to Urik"
    assert not re.search(r'(src="|href="|url\()(?!data:)', page)
    assert rendered((tmp_path / "s.MD").read_text(encoding="utf-8")).startswith(f"{AWKWARD} to Urik\n")


@pytest.mark.parametrize(
    "text", ["1. First", "- less", "# one", "[[Tyr]] ~~a~~ `b` _c_ \\", "&amp; > ==d==", "---"]
)
def test_markdown_reads_as_typed(text):
    assert rendered(as_markdown(Document("T", "E", (), (Paragraph(text),)))).splitlines()[-1] == text


@pytest.mark.parametrize("ending", [".pdf", ".html", ".md"])
def test_the_handout_does_not_depend_on_secrets(ending, tmp_path):
    journey, files = played(land()), {}
    for secret, hidden in (("Vault", "forest"), ("Hollow", "mountains")):
        log = tuple(each if each.audience == "all" else replace(each, text=secret) for each in journey.log)
        plan = replace(journey.plan, figures=(*journey.plan.figures, Figure("Lurking", secret)))
        told = replace(journey, log=(*log, Entry("event", secret, step=3)), plan=plan)
        for players in (True, False):
            write_summary(told, path := tmp_path / f"s{ending}", world=land(secret, hidden), players=players)
            files[secret, players] = whole(path)
    assert files["Vault", True] == files["Hollow", True]
    assert files["Vault", False] != files["Hollow", False]


def test_the_players_itinerary_stops_at_the_fog(tmp_path):
    files = []
    for world in (land(), land("Hollow", "mountains")):
        document = itinerary_of(itinerary_to(world, Hex(1, 10)), world, players=True)
        write_document(document, tmp_path / "i.pdf")
        files.append(whole(tmp_path / "i.pdf"))
    assert files[0] == files[1]


def test_an_unfinished_journey_without_a_map(tmp_path):
    journey = Playthrough.begin(setup_for("darksun", "sandy-wastes:12")).journey
    write_summary(journey, tmp_path / "s.pdf", calendar="plain", paper="letter")
    page = PdfReader(tmp_path / "s.pdf").pages[0]
    assert (page.mediabox.width, page.mediabox.height, len(page.images)) == (612, 792, 0)
    assert squeezed("The Journey So Far") in pdf_text(tmp_path / "s.pdf")
    assert "Arrival" not in pdf_text(tmp_path / "s.pdf")


def test_events_have_the_numbers_of_their_pins():
    world = land()
    journey = played(world)
    document = summary_of(journey, world)
    timeline = next(block for block in document.blocks if isinstance(block, Timeline))
    events = [(str(each.number), journey.hex_of(each.entry)) for each in timeline.moments if each.number]
    assert events
    assert [(pin.text, pin.hex) for pin in document.blocks[0].track.pins] == events


def test_no_heading_ends_a_page_and_no_line_is_lost(tmp_path):
    moments = []
    for number in range(60):
        words = " ".join(
            f"w{number}x{index}" for index in range(900 if number == 7 else number * 13 % 70 + 1)
        )
        moments += [Moment(Entry("stage", f"Stage{number}")), Moment(Entry("narration", words))]
    write_document(Document("T", "E", (), (Heading("Tale"), Timeline(tuple(moments)))), tmp_path / "s.pdf")
    pages = [
        re.findall(r"Stage\d+|w\d+x\d+", page.extract_text()) for page in PdfReader(tmp_path / "s.pdf").pages
    ]
    assert len(pages) > 6
    assert not any(page[-1].startswith("Stage") for page in pages)
    assert [word for page in pages for word in page] == [
        word for m in moments for word in m.entry.text.split()
    ]


def test_a_long_table_repeats_its_header(tmp_path):
    table = Table(("Name", "Burden"), tuple((f"Porter {number}", "Salt") for number in range(100)))
    write_document(Document("T", "E", (), (table,)), tmp_path / "s.pdf")
    assert [page.extract_text().count("Burden") for page in PdfReader(tmp_path / "s.pdf").pages] == [1, 1, 1]


@pytest.mark.parametrize("system_id", SYSTEM_NAMES)
def test_the_itinerary_has_a_row_for_each_planned_day(system_id):
    world = land()
    itinerary = itinerary_to(world, PATH[-1], system_id)
    table = next(block for block in itinerary_of(itinerary, world).blocks if isinstance(block, Table))
    assert len(table.rows) == itinerary.plan.days
    assert table.rows[-1][2:] == ("Urik", "Urik", "Urik")
    assert camps(itinerary)[-1] == len(PATH) - 1


@pytest.mark.parametrize(
    ("name", "message"), [("s.docx", "must end in"), ("gone/s.pdf", "could not be saved")]
)
def test_a_bad_path_is_explained(name, message, tmp_path):
    with pytest.raises(UserError, match=message):
        write_summary(played(land()), tmp_path / name)


def test_no_display_or_application_is_needed(tmp_path, monkeypatch, pytestconfig):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    script = (
        "import sys, pathlib, tests.handouts as h, hexjourney.render.summary.writing as w;"
        "w.write_summary(h.played(h.land()), pathlib.Path(sys.argv[1]), world=h.land())"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "s.pdf"], check=True, cwd=pytestconfig.rootpath)
    assert "Urik" in pdf_text(tmp_path / "s.pdf")
