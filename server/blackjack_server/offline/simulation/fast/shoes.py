"""Many shoes in one array: a row for each place in a shoe, and a column, or lane, for each shoe.

A top is an index into the flattened array, so drawing a card adds the number of lanes to it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from blackjack_protocol.game.counting import running_count

from .tables import Codes, Ints, Tables


def shuffled(source: np.random.Generator, pack: Codes, rows: int, wanted: int) -> Codes:
    """The first `rows` cards of at least `wanted` shoes.

    Each of some shuffled packs is put into each of some random orders. Every shoe is then a fair shuffle, and any two
    are independent, which is all that a mean and its confidence interval rest on.
    """
    side = math.isqrt(wanted - 1) + 1
    packs, orders = source.permuted(np.tile(np.arange(len(pack)), (2, side, 1)), axis=2)
    cards: Codes = np.ascontiguousarray(pack.take(packs).T).take(orders.T[:rows], axis=0)
    return cards.reshape(rows, -1)


class Shoes:
    """Reading past a shoe's last row wraps round to its first. A round that does so is played again, `Refilled`."""

    def __init__(self, tables: Tables, cards: Codes) -> None:
        """`cards` are in the codes of `Tables.pack`."""
        self.suited, self.lanes, self._tables = cards, cards.shape[1], tables
        self.cards: Codes = cards & np.uint8(15) if tables.plan.side_bets else cards
        self.pairs = self.cards * np.uint8(16)
        """Each card with the one after it."""
        self.pairs[:-1] += self.cards[1:]
        if system := tables.plan.system:
            # Twice the running count, which is whole, before each card.
            self._halves = np.empty((len(cards) + 1, self.lanes), np.int16)
            self._halves[0] = 2 * running_count(system, tables.rules.decks)
            for row, codes in enumerate(self.cards):
                tags = np.frombuffer(codes.tobytes().translate(tables.half_tags.tobytes() * 16), np.int8)
                np.add(self._halves[row], tags, out=self._halves[row + 1])

    def count(self, tops: Ints, hole: Codes | None = None) -> Ints:
        """As the player has it at these tops, with any `hole` card unseen."""
        halves, unseen = self._seen(tops)
        if hole is not None:
            halves, unseen = halves - self._tables.half_tags.take(hole), unseen + 1
        count = halves * 26.0 / np.maximum(unseen, 1) if self._tables.balanced else halves / 2
        floored: Ints = np.floor(count).astype(np.intp)
        return floored

    def _seen(self, tops: Ints) -> tuple[NDArray[np.int16], Ints]:
        """Twice the running count, and how many cards are left."""
        return self._halves.take(tops, mode="wrap"), 52 * self._tables.rules.decks - tops // self.lanes


class Refilled(Shoes):
    """Whole shoes, each with its first `discards` cards put behind it in the order of some random `keys` below 1."""

    def __init__(self, tables: Tables, cards: Codes, discards: Ints, keys: NDArray[np.float64]) -> None:
        order = (keys + (np.arange(len(cards))[:, None] >= discards)).argsort(axis=0)
        super().__init__(tables, np.vstack([cards, np.take_along_axis(cards, order, axis=0)]))
        self._discards = discards

    def _seen(self, tops: Ints) -> tuple[NDArray[np.int16], Ints]:
        """Once a shoe's last card is dealt, its discards are unseen again."""
        (halves, unseen), lanes = super()._seen(tops), tops % self.lanes
        back = self._discards[lanes] * (unseen <= 0)
        return halves - self._halves[back, lanes] + self._halves[0, lanes], unseen + back
