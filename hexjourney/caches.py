"""Caches of what belongs to one campaign, and so would only hold memory once another is opened."""

from collections.abc import Callable
from functools import lru_cache
from typing import cast

_clearers: list[Callable[[], None]] = []


def campaign_cache[**Asked, Result](
    most: int,
) -> Callable[[Callable[Asked, Result]], Callable[Asked, Result]]:
    """As `lru_cache`, until `forget_campaign`."""

    def keep(work_out: Callable[Asked, Result]) -> Callable[Asked, Result]:
        cached = lru_cache(most)(work_out)
        _clearers.append(cached.cache_clear)
        return cast(Callable[Asked, Result], cached)

    return keep


def forget_campaign() -> None:
    for clear in _clearers:
        clear()
