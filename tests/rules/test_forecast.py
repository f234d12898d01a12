import pytest

from hexjourney.rules import forecast
from hexjourney.rules.forecast import Forecast
from hexjourney.rules.systems import SYSTEM_NAMES
from tests.builders import setup_for


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_pausing_within_a_journey_changes_no_figure(system, monkeypatch):
    setup = setup_for(system, "road:12")
    whole, paused = Forecast(setup).run(30), Forecast(setup)
    monkeypatch.setattr(forecast, "_MOST_PROMPTS", 2)
    assert len(list(paused.run_to(30))) > 30
    assert paused.trials == 30
    assert [paused.shares(each) for each in paused.measures] == [
        whole.shares(each) for each in whole.measures
    ]
