"""How a strategy chart and its index plays are read. The advisor works out what is in them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations_with_replacement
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


def hands_of(row: Row) -> list[tuple[Card, ...]]:
    """A row's two-card hands. Two tens are the only hard 20, so they stand for the longer ones too."""
    if row == ("hard", 20):
        return [("T", "T")]
    return [cards for cards in combinations_with_replacement(UP_CARDS, 2) if row_of(cards) == row]


def read_chart(cell: Callable[[Row], Iterable[Move]], cards: Sequence[Card], legal: Sequence[Move]) -> Move:
    """The first open move in the hand's cell. A pair that cannot split is read by its total, and nobody insures."""
    if "decline" in legal:
        return "decline"
    for row in (row_of(cards), row_by_total(cards)):
        for move in cell(row) if row in ROWS else ():
            if move in legal:
                return move
    if "hit" not in legal:
        return "split" if "split" in legal else "stand"  # Split aces, which get a card in no other way.
    return "hit" if hand_value(cards)[0] < 17 else "stand"  # Two aces and two deuces have no row by their total.
