"""From the first launch to a PDF, with mouse and keys."""

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from hexjourney.formats.opening import open_bundled
from hexjourney.routing.places import hex_named
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.ui.help import Guide
from tests.ui.driving import choose_item, click_hex, named, press, shown_text, when_asked


@pytest.fixture
def window(open_window):
    campaign = open_bundled("tablelands")
    return open_window(campaign.world, campaign.story)


def click_tyr_then_urik(window):
    for name in ("Tyr", "Urik"):
        click_hex(window, hex_named(window.session.world, name))
    window.planning.planner.settled()


def save_pdf(window, path, qtbot):
    def shown():
        named(window, "Save PDF", QAbstractButton)

    qtbot.waitUntil(shown)
    when_asked(lambda box: press(box, "Close"))
    press(window, "Save PDF")
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_five_clicks_from_launch_to_a_pdf(window, choose_file, tmp_path, qtbot):
    assert "Click two places" in shown_text(window)
    click_tyr_then_urik(window)
    assert "Peril Rating: 1" in shown_text(window)
    press(window, "Set Out")
    press(window, "Play to the End")
    text = save_pdf(window, choose_file(tmp_path / "journey.pdf"), qtbot)
    for words in ("Tyr to Urik", "Peril Rating", "Embarkation", "Event 1", "Arrival"):
        assert words in text
    assert all(member.name in text for member in window.session.story.party.members)


@pytest.mark.parametrize("system_id", SYSTEM_NAMES)
def test_each_system_is_played_by_space_to_its_pdf(window, system_id, choose_file, tmp_path, qtbot):
    choose_item(named(window, "Rules", QComboBox), SYSTEM_NAMES[system_id])
    click_tyr_then_urik(window)
    press(window, "Set Out")
    for _ in range(3_000):
        if window.session.story.journey.finished:
            break
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Space)
    journey = window.session.story.journey
    assert (journey.finished, journey.setup.system) == (True, system_id)
    text = save_pdf(window, choose_file(tmp_path / "journey.pdf"), qtbot)
    assert all(entry.text in text for entry in journey.log if entry.kind in ("stage", "event"))
    press(window, "Enter in the Chronicle")
    assert window.session.story.party.hex == journey.hex


def test_the_guide_opens_with_a_picture_for_each_that_it_names(window):
    QTest.keyClick(window, Qt.Key.Key_F1)
    guide, pictures = window.findChild(Guide), 0
    for _ in range(guide.contents.count()):
        document = guide.page.document()
        for form in filter(lambda each: each.isImageFormat(), document.allFormats()):
            assert not document.resource(
                document.ResourceType.ImageResource, form.toImageFormat().name()
            ).isNull()
            pictures += 1
            QApplication.processEvents()
            assert document.size().height() > 400, "the page leaves no room for its picture"
        QTest.keyClick(guide.contents, Qt.Key.Key_Down)
    assert pictures >= 7


def test_a_dropped_picture_starts_a_tracing(window, tmp_path):
    window.grab().save(str(tmp_path / "scan.png"))
    when_asked(lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return))
    window.documents.open_path(tmp_path / "scan.png")
    assert window.session.world.details.underlay is not None
