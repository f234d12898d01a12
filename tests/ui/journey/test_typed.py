import pytest

from hexjourney.errors import UserError
from hexjourney.rules.cards import DECK, card_name
from hexjourney.rules.prompts import Draw, Roll
from hexjourney.ui.journey.typed import typed_answer

TWO = Roll("Test", "", (6, 6))
TRAIT = Roll("Test", "", (8, 6), aces=True, wild=True)
DRAW = Draw("Test", "", DECK)


@pytest.mark.parametrize("text", ["3 4", " 3,4 ", "3, 4", "3+4", "3 and 4", "3/4", "03\t4", "\uff13 \uff14"])
def test_dice_however_they_are_parted(text):
    assert typed_answer(TWO, text) == (3, 4)


@pytest.mark.parametrize("text", ["19 2", "8+8+3 2", "8 + 8 + 3, 2"])
def test_aces_as_a_total_or_a_chain(text):
    assert typed_answer(TRAIT, text) == (19, 2)


def test_nought_is_ten_on_a_d10():
    assert typed_answer(Roll("Test", "", (10, 100)), "0 00") == (10, 100)


@pytest.mark.parametrize(
    ("prompt", "text", "cause"),
    [
        (TWO, "7", "each die"),
        (TWO, "", "each die"),
        (TWO, "-3 4", "each die"),
        (TWO, "0 4", "cannot show 0"),
        (TRAIT, "8 2", "is an ace"),
        (TRAIT, "5+3 2", "only rolled again"),
        (TRAIT, "8+9 2", "cannot show 9"),
        (DRAW, "joker", "Which one"),
        (DRAW, "1h", "Type the card"),
    ],
)
def test_what_cannot_stand_says_why(prompt, text, cause):
    with pytest.raises(UserError, match=cause):
        typed_answer(prompt, text)


def test_every_card_by_its_name():
    assert [typed_answer(DRAW, card_name(card)) for card in DECK] == list(DECK)


@pytest.mark.parametrize("text", ["10h", "TH", "ten of hearts", "The 10 of Hearts", "10 ♥\ufe0f"])
def test_a_card_however_it_is_spelt(text):
    assert card_name(typed_answer(DRAW, text)) == "10♥"


def test_joker_is_enough_when_one_is_left():
    assert card_name(typed_answer(Draw("Test", "", (3, 53)), "Joker")) == "Red Joker"
