"""Dice against icepool and the published chances, and forecasts against the expected Legs."""

from itertools import product

import icepool
import pytest

from hexjourney.rules.forecast import Forecast
from tests.rules.scripted import prompts_of
from tests.rules.tarisia.table import BARE, RULES, Table, setup

MEASURES = {measure.key: measure for measure in RULES.measures}


def acing(sides):
    return icepool.d(sides).explode(depth=2)


def passes(start, faces):
    trip = start(None)
    for _ in prompts_of(
        trip, lambda prompt: faces if hasattr(prompt, "dice") else prompt.automatic(lambda: 0)
    ):
        pass
    return not trip.fatigue_gained


@pytest.mark.parametrize(
    ("skill", "chance"),
    [("unskilled", 0.3229), ("d4", 0.625), ("d6", 0.75), ("d8", 0.8125), ("d10", 0.85), ("d12", 0.875)],
)
def test_trait_rolls_have_the_books_chances(skill, chance):
    sheet = BARE | {"survival": skill}
    trait, wild = map(acing, Table.dealt(sheet).leg("3♣").prompt.dice)
    start = RULES.prepare(setup(sheet, legs=1))
    found = sum(
        trait.probability(first) * wild.probability(second)
        for first, second in product(trait, wild)
        if passes(start, (first, second))
    )
    assert float(found) == pytest.approx(chance, abs=5e-5)


def test_automatic_play_agrees_with_icepool():
    total = icepool.highest(acing(4), acing(6)) - 2 - 1
    forecast = Forecast(setup(BARE | {"survival": "unskilled"}, legs=1, conditions=-1)).run(6000)
    fatigue = MEASURES["mean_fatigue"]
    assert forecast.mean(fatigue) == pytest.approx(float(total.probability("<", 4)), abs=0.02)


@pytest.mark.parametrize(("pace", "legs"), [("normal", 5.0), ("fast", 4.1), ("forced", 5.5)])
def test_four_d6_travellers_take_the_expected_legs(pace, legs):
    forecast = Forecast(setup({}, {}, {}, {}, pace=pace)).run(2000)
    assert forecast.mean(MEASURES["mean_legs"]) == pytest.approx(legs, abs=0.1)
