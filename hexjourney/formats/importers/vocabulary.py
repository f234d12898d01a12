"""What the names in other programs' maps most likely mean."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache

import msgspec
from msgspec import Struct

from hexjourney.bundled import bundled
from hexjourney.world.map import Way

Phrases = tuple[str, ...]
_LONGEST_NAME = 400


class Ground(Struct, frozen=True):
    words: Phrases
    athas: str = ""
    temperate: str = ""
    dry: float = 0


class _Words(Struct):
    secret: Phrases
    decoration: Phrases
    ways: dict[Way, Phrases]
    places: dict[str, Phrases]
    ground: tuple[Ground, ...]
    colours: dict[str, str]
    spare: dict[str, Phrases]


@lru_cache(maxsize=4096)
def ground_of(name: str) -> Ground | None:
    """A misspelt name is understood if nothing else fits."""
    exact = _words_in(name)
    if found := _first_ground(exact):
        return found
    return _first_ground(frozenset(near for word in exact for near in _respelt(word)))


@lru_cache(maxsize=4096)
def place_kind(name: str) -> str:
    """Empty if the name is not that of a kind of place."""
    return next((kind for kind, phrases in _book().places.items() if _says(_words_in(name), phrases)), "")


@lru_cache(maxsize=4096)
def way_of(*names: str) -> Way | None:
    """By the first of the names that tells."""
    ways = _book().ways.items()
    return next((way for name in names for way, phrases in ways if _says(_words_in(name), phrases)), None)


@lru_cache(maxsize=4096)
def is_secret(layer_name: str) -> bool:
    return _says(_words_in(layer_name), _book().secret)


def is_decoration(name: str) -> bool:
    return _says(_words_in(name), _book().decoration) or (not place_kind(name) and bool(ground_of(name)))


def colour_of(name: str, number: int) -> str:
    """The colour that a name suggests, or else one that differs from those of nearby numbers."""
    spare = _book().spare["colours"]
    named = (colour for word, colour in _book().colours.items() if word in _words_in(name))
    return next(named, spare[number % len(spare)])


@cache
def _book() -> _Words:
    return msgspec.toml.decode(bundled("resources", "importing", "words.toml").read_bytes(), type=_Words)


@lru_cache(maxsize=4096)
def _words_in(name: str) -> frozenset[str]:
    """Split at capitals, digits and punctuation, each word both as written and without a plural's s."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name[:_LONGEST_NAME])
    words = re.findall(r"[^\W\d_]+", spaced.casefold())
    return frozenset([*words, *(word.removesuffix("s") for word in words)])


def _says(words: frozenset[str], phrases: Iterable[str]) -> bool:
    return any(words.issuperset(phrase.split()) for phrase in phrases)


def _first_ground(words: frozenset[str]) -> Ground | None:
    return next((ground for ground in _book().ground if _says(words, ground.words)), None)


@lru_cache(maxsize=4096)
def _respelt(word: str) -> list[str]:
    known = [phrase for ground in _book().ground for phrase in ground.words if len(phrase) > 5]
    return get_close_matches(word, known, n=1, cutoff=0.9) if len(word) > 4 else []
