import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.campaign.calendar import long_date, short_date, tyr_date, tyr_day, year_name


@pytest.mark.parametrize(
    ("day", "date"),
    [
        (0, "1 Scorch"),
        (30, "1 Morrow"),
        (120, "1 Cooling Sun"),
        (125, "1 Breeze"),
        (249, "5 Soaring Sun"),
        (250, "1 Hoard"),
        (374, "5 Highest Sun"),
        (375, "1 Scorch"),
    ],
)
def test_months_and_festivals(day, date):
    assert short_date("tyr", day) == date


def test_year_names():
    assert [year_name(year) for year in (1, 26, 77)] == [
        "Ral’s Fury",
        "Priest’s Defiance",
        "Guthay’s Agitation",
    ]


def test_play_starts_in_year_26_of_the_190th_age_and_an_age_has_77_years():
    assert long_date("tyr", 0) == "1 Scorch, Year of Priest’s Defiance, 190th King’s Age"
    assert long_date("tyr", 52 * 375) == "1 Scorch, Year of Ral’s Fury, 191st King’s Age"
    assert long_date("plain", 0) == "Day 1"


@given(st.integers(-(10**6), 10**6))
def test_a_date_gives_its_day_back(day):
    assert tyr_day(*tyr_date(day)) == day
