import pytest
from pypdf import PdfReader
from PySide6.QtGui import QColor, QImage, QPainter

from hexjourney.errors import UserError
from hexjourney.grid.layout import Grid
from hexjourney.render.export.pages import MILLIMETRE, write_pdf
from hexjourney.render.export.poster import Tiling, one_page, poster, sheet_name
from hexjourney.render.export.subject import Look, Subject
from tests.builders import plain_world
from tests.campaigns import AWKWARD
from tests.handouts import land, pdf_text, squeezed, whole

pytestmark = pytest.mark.usefixtures("qapp")


def test_one_page_has_the_names_and_a_legend(tmp_path):
    write_pdf(one_page(Subject(land(), Look()), "a4", legend=True).pages(), tmp_path / "m.pdf")
    assert len(PdfReader(tmp_path / "m.pdf").pages) == 1
    for words in ("Test map", AWKWARD, "Salt flats", "Forest", "Road", "City", "1 hex is 5 miles"):
        assert squeezed(words) in pdf_text(tmp_path / "m.pdf")


def test_sheets_cover_the_map_at_the_chosen_size_and_overlap():
    tiling = Tiling.of(Grid(20, 11), "a4", 25)
    assert tiling.whole.width() / MILLIMETRE == pytest.approx(20.5 * 25)
    assert (tiling.columns, tiling.rows) == (3, 1)
    assert (tiling.part(0, 0) & tiling.part(1, 0)).width() / MILLIMETRE == pytest.approx(10)
    assert tiling.part(2, 0).right() == pytest.approx(tiling.whole.width())


def test_neighbouring_sheets_show_the_same_ground_where_they_overlap():
    world = plain_world(20, 11, terrain="mountains")
    pages, tiling = poster(Subject(world, Look()), "a4", 25, legend=False), Tiling.of(world.grid, "a4", 25)
    strips = []
    for index, left in ((1, 13 + 184 - 10), (2, 13)):
        strip = QImage(9, 240, QImage.Format.Format_RGB32)
        with QPainter(strip) as painter:
            painter.translate(-left - 0.5, -15)
            pages.paint(painter, index, 1 / MILLIMETRE)
        strips.append([QColor(strip.pixel(4, y)).lightness() for y in range(240)])
    assert tiling.area.width() / MILLIMETRE == pytest.approx(184)
    assert max(strips[0]) - min(strips[0]) > 30
    assert sum(abs(a - b) for a, b in zip(*strips, strict=True)) / 240 < 3


def test_a_players_poster_does_not_depend_on_secrets(tmp_path):
    files = []
    # The first is not compared: Qt may measure a fallback font a hair differently the first time.
    for world in (land(), land(), land("Hollow", "mountains")):
        write_pdf(poster(Subject(world, Look(players=True)), "letter", 20, legend=True), tmp_path / "m.pdf")
        files.append(whole(tmp_path / "m.pdf"))
    assert files[1] == files[2]
    assert squeezed("A1 left") in pdf_text(tmp_path / "m.pdf")


def test_too_many_sheets_are_refused():
    with pytest.raises(UserError, match="the most is 200"):
        poster(Subject(plain_world(300, 300), Look()), "a4", 25, legend=False)


def test_sheet_names_run_on_past_z():
    assert [sheet_name(column, 2) for column in (0, 25, 26, 53)] == ["A3", "Z3", "AA3", "BB3"]
