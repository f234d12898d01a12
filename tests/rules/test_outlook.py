import pytest

from hexjourney.rules.outlook import amount, chance_of


@pytest.mark.parametrize(
    ("mean", "words"),
    [(0, "no rest"), (0.07, "little or no rest"), (0.5, "about 1 night"), (2.5, "about 3 nights")],
)
def test_an_amount_is_a_whole_number_or_none(mean, words):
    assert amount("night", "nights", "rest")(mean) == words


@pytest.mark.parametrize(
    ("share", "words"),
    [(0, "next to no chance"), (0.004, "a slim chance"), (0.08, "an 8% chance"), (0.3, "a 30% chance"),
     (0.85, "an 85% chance"), (0.996, "the near certainty")],
)  # fmt: skip
def test_a_chance_is_never_rounded_to_a_certainty(share, words):
    assert chance_of("rain")(share) == f"{words} of rain"
