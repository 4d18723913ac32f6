"""How a strategy chart and its index plays are read. The advisor works out what is in them."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct

from ..cards import PIPS, Card, hand_value
from ..events import Move

UP_CARDS = "23456789TA"

CODES: Mapping[str, tuple[Move, ...]] = {
    "H": ("hit",),
    "S": ("stand",),
    "P": ("split",),
    "D": ("double", "hit"),
    "Ds": ("double", "stand"),
    "R": ("surrender", "hit"),
    "Rs": ("surrender", "stand"),
    "Rp": ("surrender", "split"),
}
"""What a cell can say: a move, and what to do where that one is not open."""


class Row(NamedTuple):
    kind: Literal["hard", "soft", "pair"]
    number: int
    """The total, or for a pair one card's value, with an ace as 11."""

    @property
    def label(self) -> str:
        return "A" if self == ("pair", 11) else str(self.number)

    @property
    def name(self) -> str:
        return f"{self.kind} {self.label}"


ROWS = (
    *(Row("hard", points) for points in range(5, 21)),
    *(Row("soft", points) for points in range(13, 21)),
    *(Row("pair", value) for value in range(2, 12)),
)
Cells = Mapping[tuple[Row, Card], tuple[Move, ...]]
"""A whole chart, by row and up card."""


class Index(Struct, frozen=True):
    """`move` is right at or above the index, and `otherwise` below it."""

    row: Row | None
    """None for insurance, which is the same for any hand."""
    up: Card
    move: Move
    otherwise: Move
    tie: float
    """The count at which the two are worth the same."""
    slope: float = 0
    """What `move` gains on `otherwise` with each count, in bets."""

    @property
    def index(self) -> int:
        """A floored count stands for all up to the next, so the nearest whole number divides them best."""
        return math.floor(self.tie + 0.5)


def row_of(cards: Sequence[Card]) -> Row:
    if len(cards) == 2 and PIPS[cards[0]] == PIPS[cards[1]]:
        return Row("pair", hand_value(cards[:1])[0])
    return row_by_total(cards)


def row_by_total(cards: Sequence[Card]) -> Row:
    points, soft = hand_value(cards)
    return Row("soft" if soft else "hard", points)


def column_of(up: Card) -> Card:
    """The one of `UP_CARDS` that has this card's value."""
    return UP_CARDS[PIPS[up] - 2]


@cache
def hands_of(row: Row, size: int = 2) -> list[tuple[Card, ...]]:
    """A row's hands of so many cards. Two tens are the only hard 20 of two, so they stand for the longer ones too."""
    if row == ("hard", 20) and size == 2:
        return [("T", "T")]
    return [cards for cards in _unbust(size) if row_of(cards) == row]


@cache
def _unbust(size: int) -> list[tuple[Card, ...]]:
    """Every hand of so many cards that is not bust, each in the order of `UP_CARDS`."""
    if size == 1:
        return [(card,) for card in UP_CARDS]
    longer = ((*hand, card) for hand in _unbust(size - 1) for card in UP_CARDS[UP_CARDS.index(hand[-1]) :])
    return [hand for hand in longer if hand_value(hand)[0] <= 21]


def read_chart(cell: Callable[[Row], Sequence[Move]], cards: Sequence[Card], legal: Sequence[Move]) -> Move:
    """The first open move in the hand's cell. A pair that cannot split is read by its total, and nobody insures."""
    if "decline" in legal:
        return "surrender" if "surrender" in legal and "surrender" in cell(row_of(cards)) else "decline"
    for row in (row_of(cards), row_by_total(cards)):
        for move in cell(row) if row in ROWS else ():
            if move in legal:
                return move
    if "hit" not in legal:
        return "split" if "split" in legal else "stand"  # Split aces, which get a card in no other way.
    return "hit" if hand_value(cards)[0] < 17 else "stand"  # Two aces and two deuces have no row by their total.
