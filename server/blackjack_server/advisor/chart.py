"""Basic strategy and the house edge off the top of the shoe, computed from the rules."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple

from blackjack_protocol import Rules
from blackjack_protocol.cards import PIPS, Card, hand_value, is_natural
from blackjack_protocol.events import Move

from .advice import expected_values

UP_CARDS = "23456789TA"


class Row(NamedTuple):
    kind: Literal["hard", "soft", "pair"]
    number: int
    """The total, or for a pair one card's value, with an ace as 11."""


class Chart(NamedTuple):
    moves: dict[Row, dict[int, list[Move]]]
    """For each row and each up card's value, the moves from best to worst."""
    house_edge: float
    """Per initial bet, with each hand played by its own cards, which is a little better than by its row."""

    def move(self, cards: Sequence[Card], up: Card, legal: Sequence[Move]) -> Move:
        if "decline" in legal:
            return "decline"
        return next(move for move in self.moves[row_of(cards)][PIPS[up]] if move in legal)


def row_of(cards: Sequence[Card]) -> Row:
    if len(cards) == 2 and PIPS[cards[0]] == PIPS[cards[1]]:
        return Row("pair", hand_value(cards[:1])[0])
    return _by_total(cards)


def _by_total(cards: Sequence[Card]) -> Row:
    points, soft = hand_value(cards)
    return Row("soft" if soft else "hard", points)


def _rows_informed_by(cards: tuple[Card, ...]) -> list[Row]:
    if is_natural(cards):
        return []
    # Two tens are the only hard 20 of two cards, so they stand for the longer ones too.
    return [row_of(cards), _by_total(cards)] if cards == ("T", "T") else [row_of(cards)]


def make_chart(rules: Rules) -> Chart:
    """A row's value for a move is the mean over its two-card hands, weighted by their chances."""
    sums: defaultdict[Row, defaultdict[int, defaultdict[Move, float]]]
    sums = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    gain = 0.0
    for up in UP_CARDS:
        for cards in combinations_with_replacement(UP_CARDS, 2):
            chance, natural = _chances(cards, up, rules.decks)
            ev = expected_values(cards, up, rules)
            best = max(ev.values())
            against_natural = (best if rules.blackjack_always_wins else 0) if is_natural(cards) else -1
            gain += chance * (natural * against_natural + (1 - natural) * best)
            for row in _rows_informed_by(cards):
                for move, value in ev.items():
                    if move != "split" or row.kind == "pair":
                        sums[row][PIPS[up]][move] += chance * (1 - natural) * value
    moves = {
        row: {up: sorted(values, key=values.__getitem__, reverse=True) for up, values in cells.items()}
        for row, cells in sorted(sums.items())
    }
    return Chart(moves, -gain)


def _chances(cards: Sequence[Card], up: Card, decks: int) -> tuple[float, float]:
    """The chance of this deal, and of a dealer natural after it."""
    shoe = Counter({rank: decks * (16 if rank == "T" else 4) for rank in UP_CARDS})
    chance = float(len(set(cards)))
    for card in (*cards, up):
        chance *= shoe[card] / shoe.total()
        shoe[card] -= 1
    return chance, sum(shoe[hole] for hole in shoe if is_natural((up, hole))) / shoe.total()
