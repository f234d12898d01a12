import random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from hexjourney.campaign import travel
from hexjourney.grid.hexes import Hex, line
from hexjourney.routing.surveyor import survey_path
from hexjourney.rules.party import Zone
from tests.ui.driving import choose_item, named, press, shown_text, type_into, when_asked


@pytest.fixture
def page(window):
    QTest.keyClick(window, Qt.Key.Key_4, Qt.KeyboardModifier.ControlModifier)
    return window.panel.page("chronicle")


def answer(field, text):
    when_asked(lambda dialog: type_into(named(dialog, field, QLineEdit), text, Qt.Key.Key_Return))


def test_rest_moves_the_date_and_heals(window, page):
    story = window.session.story
    hurt = replace(
        story.party, members=tuple(m.with_values("darksun", {"damage.str": 3}) for m in story.party.members)
    )
    window.session.commit("Hurt", story=story.with_party(hurt))

    def type_with_no_click(dialog):
        QTest.keyClicks(dialog.focusWidget(), "31")
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    when_asked(type_with_no_click)
    press(page, "Rest…")
    assert "2 Morrow" in shown_text(page)
    assert not any(member.sheet("darksun").get("damage.str") for member in window.session.story.party.members)


def test_the_date_is_set_and_a_festival_has_five_days(window, page):
    def reply(dialog):
        choose_item(named(dialog, "Month", QComboBox), "Cooling Sun")
        type_into(named(dialog, "Day", QLineEdit), "6", Qt.Key.Key_Return)
        assert "only 5 days" in shown_text(dialog)
        type_into(named(dialog, "Day", QLineEdit), "5", Qt.Key.Key_Return)

    when_asked(reply)
    press(page, "Set Date…")
    choose_item(named(page, "Calendar", QComboBox), "Plain days")
    assert "Day 125" in shown_text(page)


def test_the_party_is_moved(window, page):
    answer("Place or hex number", "03.01")
    press(page, "Move…")
    assert window.session.story.party.hex == Hex(2, 0)


def test_a_zone_is_drawn_until_it_is_ended(window, page):
    clear_map = window.canvas.grab().toImage()
    story = window.session.story
    zone = Zone(Hex(6, 6), 5, 30, "Reactions −3", good=True)
    window.session.commit("Zone", story=story.with_party(replace(story.party, zones=(zone,))))
    assert "30 days left" in shown_text(page)
    assert window.canvas.grab().toImage() != clear_map
    answer("Days left (0 ends it)", "0")
    press(page, "Change or end this reaction")
    assert window.canvas.grab().toImage() == clear_map


def test_a_past_journey_is_listed_and_its_summary_reopens(window, page):
    session = window.session
    session.set_out(session.story.setup(survey_path(session.world, line(Hex(0, 0), Hex(9, 0)))))
    session.play("Play", lambda playthrough: playthrough.play_on(random.Random(1).random))
    session.commit("End", story=travel.ended(session.story))
    window.panel.show_page("chronicle")
    assert page.journeys.item(0).text().startswith("Hex 01.01 to Hex 10.01\n1 Scorch to 2 Scorch")
    titles = []
    when_asked(lambda dialog: (titles.append(dialog.windowTitle()), dialog.reject()))
    press(page, "Open Summary")
    assert len(titles) == 1
    press(page, "Remove from the Chronicle")
    assert session.story.chronicle == ()
