import threading

import numpy as np
import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDesktopServices, QGuiApplication, QImage
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMessageBox

from hexjourney.grid.hexes import Hex
from hexjourney.render.export import pictures
from hexjourney.routing.route import Route
from hexjourney.ui.worker import OPENING_MS
from tests.campaigns import AWKWARD, PATH
from tests.handouts import land, pdf_text, played, squeezed, story_for
from tests.render.map.pictures import as_array
from tests.ui.driving import LEFT, choose_item, named, press, shown_text, type_into, when_asked

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def window(open_window):
    world = land()
    story = replace(story_for("darksun"), chronicle=(played(world),), route=Route.through(PATH[0], PATH[-1]))
    return open_window(world, story)


@pytest.fixture
def messages():
    """Presses Close or OK on each message, and keeps what it said."""
    said = []

    def look():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            said.append(box.text())
            QTest.keyClick(box, Qt.Key.Key_Escape)

    timer = QTimer(interval=5)
    timer.timeout.connect(look)
    timer.start()
    yield said
    timer.stop()


def in_dialog(open_it, steps):
    def reply(dialog):
        QTest.qWait(2 * OPENING_MS)
        steps(dialog)
        if dialog.isVisible():
            press(dialog, "Close")
        done.append(True)

    done = []
    when_asked(reply)
    open_it()
    assert done


def shades(widget):
    return len(np.unique(as_array(widget.grab().toImage())[..., 0]))


def tick(dialog, name):
    QTest.keyClick(named(dialog, name, QAbstractButton), Qt.Key.Key_Space)


def test_save_pdf_says_where_it_went_and_opens_it(window, choose_file, tmp_path, monkeypatch):
    path, opened, said = choose_file(tmp_path / "tale.pdf"), [], []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    when_asked(lambda box: (said.append(box.text()), press(box, "Open It")))
    window.commands["summary.pdf"].trigger()
    assert squeezed(f"{AWKWARD} to Urik") in pdf_text(path)
    assert str(tmp_path) in said[0]
    assert [url.toLocalFile() for url in opened] == [path.as_posix()]


def test_with_no_journey_it_says_what_to_do(open_window, messages):
    open_window().commands["summary.print"].trigger()
    assert "no journey" in messages[0]


def test_the_preview_saves_and_copies_the_chosen_version(window, choose_file, tmp_path, messages):
    def steps(dialog):
        press(dialog, "Copy as Markdown")
        assert "Peril Rating" in QGuiApplication.clipboard().text()
        tick(dialog, "Players’")
        choose_item(named(dialog, "Paper"), "Letter")
        press(dialog, "Copy as Markdown")
        for name, button in (("s.pdf", "Save as PDF…"), ("s.html", "Web Page…"), ("s.md", "Markdown…")):
            choose_file(tmp_path / name)
            press(dialog, button)

    in_dialog(lambda: QTest.keyClick(window, Qt.Key.Key_P, CONTROL), steps)
    assert len(messages) == 3
    assert PdfReader(tmp_path / "s.pdf").pages[0].mediabox.height == 792
    assert (tmp_path / "s.md").read_text(encoding="utf-8") == QGuiApplication.clipboard().text()
    for text in (
        pdf_text(tmp_path / "s.pdf"),
        *((tmp_path / n).read_text("utf-8") for n in ("s.html", "s.md")),
    ):
        assert "Urik" in text
        assert "PerilRating" not in squeezed(text)


def test_print_sends_the_chosen_pages_of_a_past_journey(window, tmp_path, monkeypatch):
    def choose_printer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setFromTo(2, 2)
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose_printer)
    journey = window.session.story.chronicle[0]
    in_dialog(lambda: window.summary_wanted.emit(journey), lambda dialog: press(dialog, "Print…"))
    assert len(PdfReader(tmp_path / "printed.pdf").pages) == 1
    assert "Page2of" in pdf_text(tmp_path / "printed.pdf")


def test_the_itinerary(window, choose_file, tmp_path, messages):
    path = choose_file(tmp_path / "i.pdf")
    in_dialog(window.commands["itinerary.print"].trigger, lambda dialog: press(dialog, "Save as PDF…"))
    assert "DaybyDay" in pdf_text(path)


def test_a_poster(window, choose_file, tmp_path, messages, qtbot):
    def steps(dialog):
        choose_item(named(dialog, "Paper"), "A4")
        tick(dialog, "Poster")
        type_into(named(dialog, "Hex size"), "20")
        qtbot.waitUntil(lambda: "2 sheets (2 × 1)" in shown_text(dialog))
        press(dialog, "Save as PDF…")

    path = choose_file(tmp_path / "m.pdf")
    in_dialog(window.commands["map.print"].trigger, steps)
    assert len(PdfReader(path).pages) == 3


def test_the_gms_export_is_shaded_only_when_asked(window, choose_file, tmp_path, messages):
    def exported(name, *ticks):
        def steps(dialog):
            for each in ticks:
                tick(dialog, each)
            press(dialog, "Export…")

        path = choose_file(tmp_path / name)
        in_dialog(window.commands["map.export"].trigger, steps)
        return QImage(path)

    window.commands["fog.uncover"].trigger()
    clear = exported("clear.png")
    window.commands["fog.cover"].trigger()
    assert exported("fogged.png") == clear
    assert exported("shaded.png", "Shade what players do not know") != clear


def test_an_export_has_the_size_that_was_shown(window, choose_file, tmp_path, messages, qtbot):
    def steps(dialog):
        type_into(named(dialog, "Size"), "90000")
        press(dialog, "Export…")
        assert "too large" in shown_text(dialog)
        assert not path.exists()
        type_into(named(dialog, "Size"), "1000")
        qtbot.waitUntil(lambda: "1,000 × 737 pixels" in shown_text(dialog))
        press(dialog, "Export…")

    path = choose_file(tmp_path / "m.png")
    in_dialog(lambda: QTest.keyClick(window, Qt.Key.Key_E, CONTROL), steps)
    assert QImage(path).size().toTuple() == (1000, 737)


def test_a_tabletop_gets_the_players_version_of_the_selection(window, choose_file, tmp_path, messages):
    def steps(dialog):
        choose_item(named(dialog, "Export for"), "Foundry VTT")
        assert named(dialog, "Players’", QAbstractButton).isChecked()
        assert "Grid size: 100 pixels\nScene dimensions: 350 × 289" in shown_text(dialog)
        press(dialog, "Export…")

    path = choose_file(tmp_path / "m.png")
    window.editor.selection.set(window.session.world.grid.cells([Hex(7, 4)], 1))
    in_dialog(window.commands["map.export"].trigger, steps)
    assert QImage(path).size().toTuple() == (350, 289)


@pytest.mark.parametrize(("version", "told"), [("GM’s", True), ("Players’", False)])
def test_a_tiled_map(window, choose_file, tmp_path, messages, version, told):
    def steps(dialog):
        choose_item(named(dialog, "Export for"), "Tiled map editor")
        tick(dialog, version)
        press(dialog, "Export…")

    path = choose_file(tmp_path / "m.tmx")
    in_dialog(window.commands["map.export"].trigger, steps)
    assert ("Vault" in path.read_text(encoding="utf-8")) == told


@pytest.mark.parametrize("kind", ["PNG", "SVG", "PDF"])
def test_cancel_waits_for_nothing_and_leaves_the_old_file(
    window, choose_file, tmp_path, messages, monkeypatch, kind
):
    returned, workers, in_time = threading.Event(), [], []

    def hold_until_back_in_the_dialog():
        workers.append(threading.current_thread())
        in_time.append(returned.wait(30))

    def steps(dialog):
        choose_item(named(dialog, "Format", QComboBox), kind)
        export = named(dialog, "Export…")
        when_asked(lambda waiting: press(waiting, "Cancel"), progress=True)
        QTest.mouseClick(export, LEFT)
        returned.set()

    (folder := tmp_path / "out").mkdir()
    path = choose_file(folder / f"m.{kind.lower()}")
    path.write_text("old")
    monkeypatch.setattr(pictures, "ensure_application", hold_until_back_in_the_dialog)
    in_dialog(window.commands["map.export"].trigger, steps)
    workers[0].join(30)
    assert in_time == [True]
    assert [(each, each.read_text()) for each in folder.iterdir()] == [(path, "old")]
    assert messages == []


def test_a_past_journeys_handout_can_reveal_its_secrets(window):
    copied = []

    def steps(dialog):
        for box in ("Players’", "Reveal the secrets"):
            tick(dialog, box)
            press(dialog, "Copy as Markdown")
            copied.append(QGuiApplication.clipboard().text())

    in_dialog(window.commands["summary.print"].trigger, steps)
    assert ["Peril Rating" in text for text in copied] == [False, True]


@pytest.mark.parametrize("command", ["map.print", "map.export", "file.new", "map.resize"])
def test_a_preview_comes_to_show_the_map(window, qtbot, command):
    def steps(dialog):
        preview = named(dialog, "Preview")
        try:
            qtbot.waitUntil(lambda: shades(preview) > 100)
            shown.append(command)
        finally:
            dialog.reject()

    shown = []
    in_dialog(window.commands[command].trigger, steps)
    assert shown


def test_the_gms_preview_goes_at_once_on_turning_to_the_players(window, qtbot):
    def steps(dialog):
        preview = named(dialog, "Preview")
        qtbot.waitUntil(lambda: shades(preview) > 100)
        tick(dialog, "Players’")
        seen.append(shades(preview))

    seen = []
    in_dialog(window.commands["map.export"].trigger, steps)
    assert seen == [1]
