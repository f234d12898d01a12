"""A forecast's figures in the words that a GM would use. Each returns a phrase to follow "Expect"."""

from collections.abc import Callable

from hexjourney.phrases import counted

Phrase = Callable[[float], str]


def amount(one: str, many: str, of: str) -> Phrase:
    """Such as "about 2 levels of Fatigue each", or "little or no Fatigue"."""

    def phrase(mean: float) -> str:
        if mean < 0.5:
            return f"{'little or no' if mean else 'no'} {of}"
        return f"about {counted(int(mean + 0.5), one, many)}"

    return phrase


def chance_of(what: str) -> Phrase:
    def phrase(share: float) -> str:
        if share < 0.01:
            return f"{'a slim' if share else 'next to no'} chance of {what}"
        if share > 0.99:
            return f"the near certainty of {what}"
        percent = round(100 * share)
        article = "an" if percent in (8, 11, 18) or 80 <= percent < 90 else "a"
        return f"{article} {percent}% chance of {what}"

    return phrase


days_on_the_way = amount("day on the way", "days on the way", "time on the way")
