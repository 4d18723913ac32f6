"""Cards and hand totals. A card is its wire form: rank then suit, such as `AS` or `TD`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from .errors import BadInput, quoted

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))

PIPS = {card: min(RANKS.index(card[0]) + 1, 10) for card in (*RANKS, *DECK)}
"""The value of each card or bare rank, with aces as 1."""

_TYPED_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")


def hand_value(cards: Iterable[Card]) -> tuple[int, bool]:
    """A hand's best total, and whether an ace counts as 11 in it."""
    pips, ace = 0, False
    for card in cards:
        value = PIPS[card]
        pips += value
        if value == 1:
            ace = True
    return (pips + 10, True) if ace and pips <= 11 else (pips, False)


def total(cards: Iterable[Card]) -> int:
    """A hand's best total."""
    return hand_value(cards)[0]


def is_natural(cards: Sequence[Card]) -> bool:
    """Whether these are 21 in two cards. The caller rules out a split hand."""
    return len(cards) == 2 and total(cards) == 21


def parse_card(text: str) -> Card:
    """Read `K♠`, `10h` or `a`. Where no suit is given, the result is the bare rank."""
    card = text.strip().upper().translate(_TYPED_SUITS).replace("10", "T")
    if card not in PIPS:
        raise BadInput(
            f"{quoted(text)} is no card. Give a rank (A, 2-10, J, Q, K) and, if you like, a suit (S, H, D, C)."
        )
    return card


def parse_cards(typed: str | Iterable[str]) -> list[Card]:
    """Read cards that are separated by spaces or commas."""
    text = typed if isinstance(typed, str) else " ".join(map(str, typed))
    return [parse_card(word) for word in re.split(r"[\s,;]+", text) if word]


def with_suits(cards: Sequence[Card]) -> list[Card]:
    """Give each bare rank the suit of which the list uses least."""
    used = Counter(cards)
    suited = []
    for card in cards:
        if len(card) == 1:
            card = min((card + suit for suit in SUITS), key=used.__getitem__)
            used[card] += 1
        suited.append(card)
    return suited


def show_card(card: Card) -> str:
    """`A♠` or `10♦`."""
    return card[0].replace("T", "10") + SUIT_SIGNS.get(card[1:], "")


def show_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(show_card, cards))
