import struct
import time
import zlib

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QSlider

from hexjourney.campaign.story import Campaign
from hexjourney.errors import UserError
from hexjourney.ui.tracing import reading
from hexjourney.world.edits import Paint, apply
from hexjourney.world.resize import grown, resized
from hexjourney.world.tracing import guesses
from hexjourney.world.tracing.placing import to_map, to_pixel
from tests.pictures import encoded, known_world, picture_of, with_examples
from tests.ui.canvas.screen import assert_the_screen_is_true
from tests.ui.driving import (
    LEFT,
    NO_KEYS,
    click_hex,
    drag_over,
    named,
    press,
    shown_text,
    type_into,
    when_asked,
)


@pytest.fixture(scope="module")
def truth():
    return known_world("temperate", 4, side=24)


@pytest.fixture(scope="module")
def picture(qapp, truth):
    return picture_of(truth, "ink", 4)


@pytest.fixture
def scan(tmp_path, picture, choose_file):
    path = tmp_path / "Ürik_砂.JPG"
    path.write_bytes(picture.data)
    return choose_file(path)


@pytest.fixture
def tracing(open_window, truth, scan):
    """A blank map with its picture just added."""
    window = open_window(with_examples(truth, 0, each=0))
    QTest.keyClick(window.canvas, Qt.Key.Key_K)
    press(window, "Add to This Map")
    return window


@pytest.fixture
def filled(tracing, truth):
    press(tracing, "Next")
    examples = with_examples(truth, 1, each=3)
    for at in truth.grid.hexes(np.flatnonzero(examples.layers["terrain"])):
        tracing.editor.palette.choose(examples.terrain_at(at).id)
        click_hex(tracing, at)
    press(tracing, "Fill In the Rest")
    return tracing


def message_from(action):
    said = []
    when_asked(lambda box: (said.append(box.text() if isinstance(box, QMessageBox) else ""), box.accept()))
    action()
    return said[0]


def click_pixel(window, pixel):
    spot = window.canvas.view.to_pixel(to_map(window.tracing.picture.underlay, pixel))
    QTest.mouseClick(window.canvas.viewport(), LEFT, NO_KEYS, spot.toPoint())


def choose_way(window, text):
    QTest.mouseClick(named(window, text), LEFT, NO_KEYS, QPoint(8, 8))


def marked(window):
    return len(window.tracing.tool.marks.doubtful)


def test_a_new_map_from_a_picture_is_named_for_it_and_ready_to_line_up(window, scan):
    when_asked(lambda dialog: press(dialog, "Create"))
    window.tracing.start_from(scan)
    details = window.session.world.details
    assert details.name == "Ürik 砂"
    assert details.images[details.underlay.image] == scan.read_bytes()
    assert not window.session.world.layers["terrain"].any()
    assert "Line it up" in shown_text(window)


def test_two_points_and_a_distance_scale_the_picture_and_size_a_blank_map(tracing):
    before, (width, _) = tracing.session.world.copy(), tracing.tracing.picture.size
    click_pixel(tracing, (width * 0.25, 100))
    when_asked(
        lambda dialog: type_into(named(dialog, "Miles between the two points"), "100", Qt.Key.Key_Return)
    )
    click_pixel(tracing, (width * 0.75, 100))
    # Half the width is 100 miles, at five a hex.
    assert tracing.session.world.grid.columns in (40, 41)
    tracing.session.undo_stack.undo()
    assert tracing.session.world == before


def test_pins_turn_the_picture(tracing, truth):
    def give(dialog):
        for name, value in (("Column of point 2", 5), ("Row of point 2", 21)):
            type_into(named(dialog, name), str(value))
        press(dialog, "Line Up")

    choose_way(tracing, "By its own hexes")
    grid, underlay = truth.grid, tracing.tracing.picture.underlay
    first, second = (to_pixel(underlay, grid.centre(grid.hex_at_offset(column, 4))) for column in (4, 20))
    click_pixel(tracing, first)
    when_asked(give)
    click_pixel(tracing, second)
    assert tracing.tracing.picture.underlay.angle == pytest.approx(90, abs=0.3)


def test_a_drag_and_a_run_of_nudges_are_one_step_each(tracing, truth):
    choose_way(tracing, "By hand")
    (x, y), stack = tracing.tracing.picture.underlay.origin, tracing.session.undo_stack
    drag_over(tracing, [truth.grid.hex_at_offset(5, row) for row in (4, 6, 8)])
    assert tracing.tracing.picture.underlay.origin == pytest.approx((x, y + 6), abs=0.1)
    for _ in range(3):
        QTest.keyClick(tracing.canvas, Qt.Key.Key_Right)
    assert tracing.tracing.picture.underlay.origin[0] == pytest.approx(x + 3 / tracing.canvas.view.scale)
    assert [stack.text(n) for n in range(stack.count())] == ["Add Picture", "Move Picture", "Nudge Picture"]


def test_an_example_shows_over_a_solid_picture(tracing, truth):
    press(tracing, "Next")
    QTest.keyClick(named(tracing, "Picture opacity", QSlider), Qt.Key.Key_End)
    tracing.editor.palette.choose("sea")
    at = truth.grid.hex_at_offset(10, 10)
    click_hex(tracing, at)
    spot = tracing.canvas.view.centre(at).toPoint()
    seen = tracing.canvas.viewport().grab().toImage().pixelColor(spot)
    assert tracing.tracing.picture.underlay.opacity == 1
    assert seen.blue() > seen.red()  # the parchment is the other way about


def test_filling_in_is_one_step_and_its_marks_follow_undo(filled, truth):
    world, stack, doubts = filled.session.world, filled.session.undo_stack, marked(filled)
    assert (world.layers["terrain"] == truth.layers["terrain"]).mean() > 0.75
    assert f"{doubts} hexes are marked" in shown_text(filled)
    stack.undo()
    assert marked(filled) == 0
    assert np.count_nonzero(world.layers["terrain"]) == np.count_nonzero(
        with_examples(truth, 1, 3).layers["terrain"]
    )
    assert "Paint examples" in shown_text(filled)
    stack.redo()
    assert marked(filled) == doubts
    assert "Check the result" in shown_text(filled)


@pytest.mark.parametrize("scale", [4, 20])
def test_pointing_and_painting_examples_leave_nothing_behind(filled, truth, qtbot, scale):
    canvas, viewport = filled.canvas, filled.canvas.viewport()
    canvas.look_at(truth.grid.centre(truth.grid.hex_of(300)), scale)
    spots = [viewport.rect().center() + QPoint(x, y) * scale for x, y in ((0, 0), (9, 2), (-6, 7), (-4, -8))]
    for spot in spots:
        QTest.mouseMove(viewport, spot)
        assert_the_screen_is_true(filled, qtbot)
    QTest.mousePress(viewport, LEFT, NO_KEYS, spot)
    for spot in spots:
        QTest.mouseMove(viewport, spot)
        assert_the_screen_is_true(filled, qtbot)
    QTest.mouseRelease(viewport, LEFT, NO_KEYS, spot)
    assert_the_screen_is_true(filled, qtbot)


@pytest.mark.parametrize("scale", [10, 30, 60])
def test_doubtful_marks_outlast_the_pointer_and_a_slow_pan(filled, truth, qtbot, scale):
    canvas, cells = filled.canvas, np.arange(0, truth.grid.size, 2)
    terrain = filled.session.world.layers["terrain"][cells]
    filled.session.commit("Doubt", [Paint("guess", cells, terrain | guesses.DOUBT)])
    canvas.look_at(truth.grid.centre(truth.grid.hex_of(300)), scale)
    assert_the_screen_is_true(filled, qtbot)
    for step in range(20):
        QTest.mouseMove(canvas.viewport(), QPoint(40 + 17 * step, 60 + 19 * step))
        canvas.pan(QPointF(5, 7))
        qtbot.wait(1)
    assert_the_screen_is_true(filled, qtbot)


def test_marks_go_as_they_are_corrected_accepted_and_dismissed(filled):
    world, marks, doubts = filled.session.world, filled.tracing.tool.marks, marked(filled)
    press(filled, "Next Mark")
    accepted = marks.current
    press(filled, "It’s Right")
    corrected = marks.current
    filled.editor.palette.choose("snow")
    click_hex(filled, corrected)
    assert marked(filled) == doubts - 2
    press(filled, "Fill Again")
    assert world.terrain_at(corrected).id == "snow"
    assert guesses.examples(world)[world.grid.cells([accepted, corrected])].all()
    press(filled, "Done")
    assert marked(filled) == 0
    press(filled, "Play on the Picture")
    assert filled.commands["picture.play"].isChecked()


def test_removing_the_picture_keeps_the_terrain_and_can_be_undone(filled):
    before = filled.session.world.copy()
    filled.commands["picture.remove"].trigger()
    assert (filled.session.world.details.images, marked(filled)) == ({}, 0)
    assert (filled.session.world.layers["terrain"] == before.layers["terrain"]).all()
    filled.session.undo_stack.undo()
    assert filled.session.world == before


def test_cancelling_changes_nothing(filled, monkeypatch):
    def endless(*_):
        while True:
            time.sleep(0.01)
            yield 0.5

    monkeypatch.setattr(reading, "trace", endless)
    before = filled.session.world.copy()
    when_asked(lambda dialog: press(dialog, "Cancel"), progress=True)
    press(filled, "Fill Again")
    assert filled.session.world == before


def test_too_few_examples_lead_to_the_step_that_paints_them(tracing):
    assert "at least two terrains" in message_from(tracing.commands["picture.fill"].trigger)
    assert "Paint examples" in shown_text(tracing)


def huge_png():
    small = QImage(1, 1, QImage.Format.Format_RGB32)
    data, header = encoded(small, "PNG"), b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "cannot be read"),
        (b"not a picture", "cannot be read"),
        (b"%PDF-1.7", "is a PDF"),
        (None, "too large"),
    ],
)
def test_a_file_that_will_not_do_says_why_and_the_old_picture_stays(tracing, scan, data, reason):
    before = tracing.session.world.copy()
    scan.write_bytes(huge_png() if data is None else data)
    assert reason in message_from(tracing.commands["picture.choose"].trigger)
    assert tracing.session.world == before


def test_a_missing_file_is_named(window, tmp_path):
    with pytest.raises(UserError, match=r"no picture called gone\.png"):
        window.tracing.start_from(tmp_path / "gone.png")


@pytest.mark.parametrize(
    ("kind", "pixels"),
    [
        ("PNG", "ARGB32"),
        ("PNG", "Grayscale16"),
        ("PNG", "Indexed8"),
        ("TIFF", "RGBA64"),
        ("WEBP", "RGB32"),
        ("JPEG", "CMYK8888"),
    ],
)
def test_pictures_as_other_programs_save_them(tracing, truth, scan, kind, pixels):
    image = QImage(tracing.tracing.picture.size[0] // 8, 80, QImage.Format.Format_ARGB32)
    image.fill(QColor(255, 255, 255, 0 if pixels == "ARGB32" else 255))
    for x, y in np.ndindex(image.width(), 40):
        image.setPixelColor(x, y, QColor("navy"))
    scan.write_bytes(encoded(image.convertToFormat(QImage.Format[f"Format_{pixels}"]), kind))
    tracing.commands["picture.choose"].trigger()
    press(tracing, "Next")
    for terrain, row in (("sea", 4), ("snow", 18)):
        tracing.editor.palette.choose(terrain)
        drag_over(tracing, [truth.grid.hex_at_offset(column, row) for column in (3, 7)])
    press(tracing, "Fill In the Rest")
    world = tracing.session.world
    assert (world.plane("terrain")[:10] == world.terrain_value("sea")).all()
    assert (world.plane("terrain")[13:22] == world.terrain_value("snow")).all()


def test_a_smaller_traced_map_opens_over_one_being_traced(filled):
    world = filled.session.world.copy()
    apply(world, resized(world, grown(world.grid, right=-16, bottom=-16)))
    filled.session.open(Campaign(world, filled.session.story))
    marks = filled.canvas.tool.marks
    assert marks.examples.tolist() == np.flatnonzero(guesses.examples(world)).tolist()
    assert "Check the result" in shown_text(filled)
