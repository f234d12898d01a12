from itertools import combinations

import pytest
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtTest import QTest

from hexjourney.rules.cards import FACEDOWN
from hexjourney.rules.log import CardRow, Die, Entry
from hexjourney.ui.tray.tray import Tray


@pytest.fixture
def tray(qtbot):
    tray = Tray()
    qtbot.addWidget(tray)
    tray.resize(390, tray.height())
    tray.show()
    return tray


def roll(*dice):
    return Entry("roll", "Kesh, Survival: rolled.", dice=dice)


def route(*cards, token=-1):
    return (CardRow("Route", cards, tuple(f"Leg {n}" for n in range(len(cards))), token),)


def changes(tray):
    pairs = (
        (each.before and each.before.card, each.after and each.after.card) for each in tray.deal.passages
    )
    return [(before, after) for before, after in pairs if before != after]


@pytest.mark.parametrize("dice", [(Die(20, 7),), (Die(8, 11), Die(6, 2, True))])
@pytest.mark.parametrize("rows", [(), route(FACEDOWN)])
def test_ten_rolls_fit_without_touching(tray, dice, rows):
    tray.follow([roll(*dice)] * 10, rows, animate=False)
    lying = tray.throw.dice
    assert len(lying) == (10 if len(dice) == 1 else 30)
    assert all(QRectF(tray.rect()).adjusted(9, 9, -9, -9).contains(each.centre) for each in lying)
    assert all(QLineF(a.centre, b.centre).length() >= 2 * a.radius >= 18 for a, b in combinations(lying, 2))


def test_cards_are_dealt_turned_added_and_removed(tray):
    for rows, expected in (
        (route(FACEDOWN, FACEDOWN), [(None, FACEDOWN)] * 2),
        (route(7, FACEDOWN, token=0), [(FACEDOWN, 7)]),
        (route(7, FACEDOWN, FACEDOWN, token=0), [(None, FACEDOWN)]),
        (route(7, token=0), [(FACEDOWN, None)] * 2),
    ):
        tray.follow([], rows, animate=True)
        assert tray.moving and changes(tray) == expected
    assert tray.deal.spread.slots[0].place.contains(tray.deal.spread.tokens["Route"])


def test_a_long_route_and_many_hands_stay_on_the_tray(tray):
    hands = CardRow("Action Cards", tuple(range(12)), ("Chak-tha of the Long Name",) * 12)
    tray.follow([], (hands, *route(*[FACEDOWN] * 30)), animate=False)
    assert len(tray.deal.spread.slots) == 42 and tray.height() < 220
    assert all(QRectF(tray.rect()).contains(slot.place) for slot in tray.deal.spread.slots)


def test_a_card_that_is_only_in_the_log_is_dealt_too(tray):
    tray.follow([Entry("roll", "The Enemy draws.", cards=(12,))], (), animate=True)
    assert changes(tray) == [(None, 12)]


def test_a_click_lands_the_dice_and_stepping_back_takes_them_away(tray, qtbot):
    empty = tray.grab().toImage()
    tray.follow([roll(Die(20, 7))], (), animate=True)
    with qtbot.waitSignal(tray.landed, timeout=0):
        QTest.mouseClick(tray, Qt.MouseButton.LeftButton)
    assert tray.grab().toImage() != empty and tray.accessibleDescription() == "d20: 7"
    tray.follow([], (), animate=True)
    assert not tray.moving and tray.grab().toImage() == empty
