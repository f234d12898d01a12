"""What holds for any party, route, house rules and choices."""

import random
from collections import Counter

import pytest
from hypothesis import given

from hexjourney.rules.cards import DECK
from hexjourney.rules.fields import filled
from hexjourney.rules.prompts import Ask, Draw
from hexjourney.rules.tarisia.deck import Shuffle
from tests.rules import scripted
from tests.rules.tarisia.table import RULES, setup


def any_setup(rng):
    return scripted.any_setup("tarisia", rng, legs=rng.choice([0, 0, 1, 2, 22]))


@given(scripted.seeds)
def test_any_play_undoes_resumes_and_ends(rng):
    scripted.assert_play_undoes_resumes_and_ends(any_setup(rng), rng)


@given(scripted.seeds)
def test_a_forecast_plays_the_same_journey_as_the_table(rng):
    scripted.assert_quiet_play_matches_logged(any_setup(rng), rng.random())


@given(scripted.seeds)
def test_no_card_is_lost_or_doubled(rng):
    crowd = setup(*[{"survival": "d12", "hope": 0}] * rng.choice([8, 30]), legs=rng.choice([5, 15, 22]))
    trip = RULES.prepare(crowd)([])

    def answer(prompt):
        given = scripted.any_answer(prompt, rng)
        return filled(prompt.fields, given) if isinstance(prompt, Ask) else given

    for _, prompt in zip(range(1500), scripted.prompts_of(trip, answer), strict=False):
        deck = trip.deck
        hands = [each.card for each in trip.everyone if each.card is not None]
        seen = [*hands, *trip.turned, *trip.drawn, *deck.discards]
        hidden = [*trip.facedown, *deck.unseen_discards, *[deck.shuffle] * deck.left]
        if isinstance(prompt, Draw):
            assert set(prompt.cards).isdisjoint(seen)
        else:
            assert len(seen) + len(hidden) == len(DECK)
            possible = {card for shuffle in set(hidden) for card in shuffle.odds()}
            assert sorted([*seen, *possible]) == list(DECK)


def test_a_reshuffle_mixes_in_unseen_discards_at_their_true_odds():
    # Of cards 0 and 1, one lies on the Route and the other was discarded unseen, along with card 2.
    first = Shuffle([0, 1], [])
    second = Shuffle([2], [first])
    draw, dice = second.draw("Leg"), random.Random(1).random
    counts = Counter(draw.automatic(dice) for _ in range(4000))
    assert [counts[card] / 4000 for card in range(3)] == pytest.approx([0.25, 0.25, 0.5], abs=0.03)
    second.settle(1)
    assert (first.draw("Leg").cards, second.draw("Leg").cards) == ((0,), (2,))
