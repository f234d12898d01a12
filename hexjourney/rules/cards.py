"""The 54 playing cards, as numbers. A higher number acts first: Jokers, Ace down to 2, then ♠ ♥ ♦ ♣."""

SUITS = "♣♦♥♠"
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
BLACK_JOKER, RED_JOKER = 52, 53
DECK = tuple(range(54))
FACEDOWN = -1


def is_joker(card: int) -> bool:
    return card >= BLACK_JOKER


def suit(card: int) -> str:
    """One of SUITS, or empty for a Joker."""
    return "" if is_joker(card) else SUITS[card % 4]


def rank(card: int) -> str:
    return "Joker" if is_joker(card) else RANKS[card // 4]


def is_red(card: int) -> bool:
    return card == RED_JOKER or suit(card) in ("♦", "♥")


def card_name(card: int) -> str:
    return f"{'Red' if is_red(card) else 'Black'} Joker" if is_joker(card) else rank(card) + suit(card)
