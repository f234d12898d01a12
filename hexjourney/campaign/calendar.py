"""Campaign days as dates. Day 0 is the first day of play."""

from hexjourney.campaign.story import Calendar

MONTHS = (
    *(("Scorch", 30), ("Morrow", 30), ("Rest", 30), ("Gather", 30), ("Cooling Sun", 5)),
    *(("Breeze", 30), ("Mist", 30), ("Bloom", 30), ("Haze", 30), ("Soaring Sun", 5)),
    *(("Hoard", 30), ("Wind", 30), ("Sorrow", 30), ("Smolder", 30), ("Highest Sun", 5)),
)
YEAR_DAYS = 375
AGE_YEARS = 77
_OWNERS = (
    "Ral",
    "Friend",
    "Desert",
    "Priest",
    "Wind",
    "Dragon",
    "Mountain",
    "King",
    "Silt",
    "Enemy",
    "Guthay",
)
_MOODS = ("Fury", "Contemplation", "Vengeance", "Slumber", "Defiance", "Reverence", "Agitation")
_YEARS_BEFORE_PLAY = 189 * AGE_YEARS + 25  # play starts in year 26 of the 190th Age


def year_name(year: int) -> str:
    return f"{_OWNERS[(year - 1) % len(_OWNERS)]}’s {_MOODS[(year - 1) % len(_MOODS)]}"


def tyr_date(day: int) -> tuple[int, int, int, int]:
    """The Age, the year in it, the index in MONTHS, and the day of that month."""
    years, left = divmod(day, YEAR_DAYS)
    ages, year = divmod(years + _YEARS_BEFORE_PLAY, AGE_YEARS)
    month = 0
    while left >= MONTHS[month][1]:
        left -= MONTHS[month][1]
        month += 1
    return ages + 1, year + 1, month, left + 1


def tyr_day(age: int, year: int, month: int, day: int) -> int:
    years = (age - 1) * AGE_YEARS + year - 1 - _YEARS_BEFORE_PLAY
    return years * YEAR_DAYS + sum(length for _, length in MONTHS[:month]) + day - 1


def short_date(calendar: Calendar, day: int) -> str:
    if calendar == "plain":
        return f"Day {day + 1}"
    _, _, month, date = tyr_date(day)
    return f"{date} {MONTHS[month][0]}"


def long_date(calendar: Calendar, day: int) -> str:
    if calendar == "plain":
        return short_date(calendar, day)
    age, year, _, _ = tyr_date(day)
    ending = "th" if age % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(age % 10, "th")
    return f"{short_date(calendar, day)}, Year of {year_name(year)}, {age}{ending} King’s Age"
