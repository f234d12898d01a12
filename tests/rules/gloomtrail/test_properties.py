"""What holds for any party, route, house rules and choices, and the odds against icepool."""

import icepool
import pytest
from hypothesis import given

from hexjourney.rules.forecast import Forecast
from tests.rules import scripted
from tests.rules.gloomtrail.table import RULES, setup

MEASURES = {measure.key: measure for measure in RULES.measures}


def any_setup(rng):
    found = scripted.any_setup("gloomtrail", rng)
    # A house rule of a mile a day is allowed, but makes for a slow test.
    return found if RULES.plan(found).days < 60 else any_setup(rng)


@given(scripted.seeds)
def test_any_play_undoes_resumes_and_ends_with_no_supply_below_zero(rng):
    scripted.assert_play_undoes_resumes_and_ends(any_setup(rng), rng)


@given(scripted.seeds)
def test_a_forecast_plays_the_same_journey_as_the_table(rng):
    scripted.assert_quiet_play_matches_logged(any_setup(rng), rng.random())


@pytest.mark.parametrize(
    ("supplies", "each", "setbacks"), [("eat", 12, 1), ("conserve", 14, 1), ("without", 15, 2)]
)
def test_the_challenges_odds_agree_with_icepool(supplies, each, setbacks):
    one_day = setup({}, {}, {}, {}, hexes="sandy-wastes:1", rules={"order.supplies": supplies})
    failing = (4 @ (icepool.d20 + 2)).probability("<", 4 * each)
    found = Forecast(one_day).run(4000).mean(MEASURES["mean_setbacks"])
    assert found / setbacks == pytest.approx(float(failing), abs=0.025)
