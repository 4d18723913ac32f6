"""A hand as people type it: its cards or its total, and perhaps what the dealer shows."""

import re
import unicodedata
from typing import NamedTuple

from ..cards import Card, parse_cards
from ..errors import BadInput, quoted
from ..text import lazy_tr

_AGAINST = re.compile(
    r"(?:(?:versus|against|(?<!fi)(?<!se)vs?\.?)(?: ?the)?(?: ?dealer(?:['’]?s)?)?|dealer(?:['’]?s)?)"
)
_TOTAL = re.compile(r"(?:(soft|hard|s|h)[ -]?)?(\d{1,2})(?: ?(soft|hard))?")
_PAIR = re.compile(r"(?:a )?(?:pair (?:of )?|p)(\w+?)(?:['’]?s)?|(\w{3,5})s")


class Total(NamedTuple):
    points: int
    soft: bool

    def __str__(self) -> str:
        return f"{'soft' if self.soft else 'hard'} {self.points}"


class TypedHand(NamedTuple):
    hand: tuple[Card, ...] | Total
    dealer: Card | None


def parse_hand(text: str) -> TypedHand:
    """`A7`, `ace 7`, `88`, `pair of 8s`, `soft 18` or `16`, each with or without `vs 9`."""
    typed = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    hand, *dealer = (part.strip(" ,") for part in _AGAINST.split(typed, maxsplit=1))
    return TypedHand(_total(hand) or _cards(hand), parse_up_card(dealer[0]) if dealer else None)


def parse_up_card(text: str) -> Card:
    """One card. Charts head the ace's column with 11 or 1."""
    typed = re.sub(r"^an? (?=\w)(?!of)", "", text.strip().lower())
    cards = ["A"] if typed in ("1", "11") else parse_cards(typed)
    if len(cards) != 1:
        raise BadInput(
            lazy_tr("The dealer shows one card, such as 9 or A, and not {typed}.", typed=quoted(text.strip()))
        )
    return cards[0]


def _total(hand: str) -> Total | None:
    found = _TOTAL.fullmatch(hand)
    if not found:
        return None
    kind, points = found[1] or found[3] or "", int(found[2])
    if not kind and points > 21:
        return None  # Two cards, such as 88.
    total = Total(points, kind.startswith("s"))
    if not (12 if total.soft else 4) <= points <= 21:
        raise BadInput(
            lazy_tr(
                "No hand to play is {typed}. Hard totals run from 4 to 21, and soft ones from 12 to 21.", typed=total
            )
        )
    return total


def _cards(hand: str) -> tuple[Card, ...]:
    if pair := _PAIR.fullmatch(hand):
        rank = (pair[1] or pair[2]).replace("sixe", "six")
        try:
            cards = parse_cards(rank)
        except BadInput:
            cards = []
        if len(cards) == 1 and (pair[1] or rank.isalpha()):
            return cards[0][0], cards[0][0]
    return tuple(parse_cards(hand))
