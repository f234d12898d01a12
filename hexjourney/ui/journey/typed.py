"""Real dice and cards, as a GM types them."""

import re
import unicodedata

from hexjourney.errors import UserError
from hexjourney.rules.cards import BLACK_JOKER, RANKS, RED_JOKER, SUITS
from hexjourney.rules.prompts import Answer, Draw, Roll

SUIT_NAMES = dict(zip(SUITS, ("Clubs", "Diamonds", "Hearts", "Spades"), strict=True))
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = {
    **{name.lower(): index for index, name in enumerate(RANKS)},
    **{word: index for index, word in enumerate(_RANK_WORDS.split())},
    "t": RANKS.index("10"),
}
_SUITS = {
    spelling: index
    for index, (mark, name) in enumerate(SUIT_NAMES.items())
    for spelling in (mark, name.lower(), name.lower()[:-1], name.lower()[0])
}
_JOKERS = {
    "rj": [RED_JOKER],
    "redjoker": [RED_JOKER],
    "bj": [BLACK_JOKER],
    "blackjoker": [BLACK_JOKER],
    "joker": [BLACK_JOKER, RED_JOKER],
}


def typed_answer(prompt: Roll | Draw, text: str) -> Answer:
    """Raises UserError unless the text answers the prompt."""
    text = unicodedata.normalize("NFKC", text).casefold().strip()
    answer = _faces(prompt, text) if isinstance(prompt, Roll) else _card(prompt, text)
    prompt.check(answer)
    return answer


def typing_help(prompt: Roll | Draw) -> str:
    if isinstance(prompt, Draw):
        return "Type the card, such as KH, 10 of spades or red joker, and press Enter."
    if prompt.wild:
        return "Type the trait die and then the Wild Die, such as 3 5, and press Enter. An ace is 6+2."
    if len(prompt.dice) > 1:
        example = " ".join(str(sides // 2 + index % 2) for index, sides in enumerate(prompt.dice))
        return f"Type what each die shows, such as {example}, and press Enter."
    return f"Type what the d{prompt.dice[0]} shows, and press Enter."


def _faces(roll: Roll, text: str) -> tuple[int, ...]:
    # Where dice can ace, a plus joins the throws of one die. Elsewhere it parts one die from the next.
    text = re.sub(r"\s*\+\s*", "+" if roll.aces else " ", text)
    words = re.sub(r"[,;/]|\band\b", " ", text).split()
    if len(words) != len(roll.dice) or not all(re.fullmatch(r"\d{1,4}(\+\d{1,4})*", word) for word in words):
        raise UserError(typing_help(roll))
    return tuple(_face(word, sides) for word, sides in zip(words, roll.dice, strict=True))


def _face(word: str, sides: int) -> int:
    # A real d10 is marked 0 for ten, and percentile dice 00 for a hundred.
    *aces, last = (int(part) or sides * (sides in (10, 100)) for part in word.split("+"))
    if any(ace != sides for ace in aces):
        raise UserError(f"A d{sides} is only rolled again when it shows {sides}.")
    if aces and not 1 <= last <= sides:
        raise UserError(f"A d{sides} cannot show {last}.")
    return sum(aces) + last


def _card(draw: Draw, text: str) -> int:
    word = re.sub(r"\bof\b|\bthe\b|[\s\ufe0f-]", "", text)
    if word in _JOKERS:
        left = [card for card in _JOKERS[word] if card in draw.cards] or _JOKERS[word][:1]
        if len(left) > 1:
            raise UserError("Which one? Type red joker or black joker.")
        return left[0]
    for spelling, rank in _RANKS.items():
        if word.startswith(spelling) and (suit := _SUITS.get(word.removeprefix(spelling))) is not None:
            return rank * len(SUITS) + suit
    raise UserError(typing_help(draw))
