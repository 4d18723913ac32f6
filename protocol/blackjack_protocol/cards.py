"""Cards and hand totals. A card is its wire form: rank then suit, such as `AS` or `TD`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from .errors import BadInput, quoted
from .memo import Memo
from .text import lazy_tr

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))

PIPS = {card: min(RANKS.index(card[0]) + 1, 10) for card in (*RANKS, *DECK)}
"""The value of each card or bare rank, with aces as 1."""

_ACE = 1 << 24
_weight = {card: pips + _ACE * (pips == 1) for card, pips in PIPS.items()}.__getitem__
"""One sum of these counts both a hand's pips and its aces."""

_TYPED_SIGNS = str.maketrans("♤♡♢♧", "♠♥♦♣", "\ufe0e\ufe0f")
_SIGN_LETTERS = str.maketrans("♠♥♦♣", SUITS)
_IN_FULL = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING SPADES HEARTS DIAMONDS CLUBS"
_NAMES = dict(zip(_IN_FULL.split(), RANKS + SUITS, strict=True)) | {"10": "T", "DEUCE": "2"}
_SPELT = re.compile("|".join(_NAMES))


def hand_value(cards: Iterable[Card]) -> tuple[int, bool]:
    """A hand's best total, and whether an ace counts as 11 in it."""
    return _VALUES[sum(map(_weight, cards))]


def total(cards: Iterable[Card]) -> int:
    """A hand's best total."""
    return _VALUES[sum(map(_weight, cards))][0]


def _value(weight: int) -> tuple[int, bool]:
    aces, pips = divmod(weight, _ACE)
    return (pips + 10, True) if aces and pips <= 11 else (pips, False)


_VALUES = Memo(_value)


def is_natural(cards: Sequence[Card]) -> bool:
    """Whether these are 21 in two cards. The caller rules out a split hand."""
    return len(cards) == 2 and total(cards) == 21


def parse_card(text: str) -> Card:
    """Read `K♠`, `♥5`, `10h`, `ace` or `a`. Where no suit is given, the result is the bare rank."""
    cards = parse_cards(text)
    if len(cards) != 1:
        raise _no_card(text)
    return cards[0]


def parse_cards(typed: str | Iterable[str]) -> list[Card]:
    """Read cards with any usual separator, or with none: `A 7`, `a,7`, `A-7`, `A7` or `AsKd`."""
    text = typed if isinstance(typed, str) else " ".join(map(str, typed))
    if PIPS.keys() >= set(plain := text.split()):
        return plain  # As programs write them. The patterns below would be a tenth of the advisor's time.
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"(?i)\s(?:of\s+(?=spade|heart|diamond|club)|(?=[♠♥♦♣♤♡♢♧]\ufe0f?(?:[\s,]|$)))", "", text)
    words = re.split(r"""[\s\ufeff,;/|+&()\[\]'"–-]+""", text)
    return [card for word in words if word.lower() != "and" for card in _cards_in(word)]


def _cards_in(word: str) -> list[Card]:
    signs = word.upper().translate(_TYPED_SIGNS)
    short = _SPELT.sub(lambda found: _NAMES[found[0]], signs).translate(_SIGN_LETTERS)
    if signs[:1] in SUIT_SIGNS.values():
        cards = [card[::-1] for card in re.findall("..?", short)]
    else:
        cards = re.findall(".[SHDC]?", short)
    if not all(card in PIPS for card in cards):
        raise _no_card(word)
    return cards


def _no_card(text: str) -> BadInput:
    return BadInput(
        lazy_tr(
            "{typed} is no card. Give a rank (A, 2-10, J, Q, K) and, if you like, a suit (S, H, D, C).",
            typed=quoted(text),
        )
    )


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


_shown = Memo(show_card, most=128).__getitem__


def show_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(_shown, cards))
