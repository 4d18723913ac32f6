"""The dealer's chance of each total, for many shoes at once."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from .draws import Floats, Ints, plus

TOTALS = range(17, 22)
_LOG_ZERO = -1000.0
"""Low enough that `exp` gives exactly 0 whatever is added, and finite, so that 0 times it is 0."""


class _Block(NamedTuple):
    """Standing hands that take `size` cards from the shoe, `copies` of them of the split value."""

    size: int
    copies: int
    factors: Ints
    """The rows of the table of logarithms that these hands use."""
    uses: Floats
    """Hand by factor: 1 where the hand's chance has that factor."""
    orders: Floats
    """Total by hand: in how many orders the dealer can draw the hand."""


def natural_chance(up: int, shoes: Floats) -> Floats:
    """The chance that the hole card makes a natural. `shoes` is value by shoe."""
    if up not in (1, 10):
        return np.zeros(shoes.shape[1])
    chance: Floats = shoes[10 - up] / np.maximum(shoes.sum(axis=0), 1)
    return chance


def outcomes(up: int, hits_soft_17: bool, shoes: Floats, pair: int = 0, layers: int = 1) -> tuple[Floats, Floats]:
    """The chances of no natural (layer by shoe), and of standing on each total without one (layer, total, shoe).

    Layer `k` also asks that `k` further cards of the shoe all have the value `pair`. Resplits need that.
    """
    blocks, values, depths = _blocks(up, hits_soft_17, pair if layers > 1 else 0)
    sizes = shoes.sum(axis=0)
    left = shoes[values] - depths[:, None]
    logs = np.where(left > 0, np.log(np.maximum(left, 1)), _LOG_ZERO)
    ways = np.cumprod(np.maximum(sizes - np.arange(blocks[-1].size)[:, None], 1), axis=0)
    stands = np.zeros((layers, len(TOTALS), len(sizes)))
    for block in blocks:
        chances = block.uses @ logs[block.factors]
        chances = block.orders @ np.exp(chances, out=chances) / ways[block.size - 1]
        if layers > 1:
            chances = chances * _runs(shoes[pair - 1] - block.copies, sizes - block.size, layers)[:, None]
        stands += chances
    natural = natural_chance(up, shoes)
    if layers == 1:
        return 1 - natural[None], stands
    after_natural = _runs(shoes[pair - 1] - (up + pair == 11), sizes - 1, layers)
    return _runs(shoes[pair - 1], sizes, layers) - natural * after_natural, stands


def _runs(copies: Floats, sizes: Floats, layers: int) -> Floats:
    """The chances that the next 0, 1, 2... cards are all among these copies."""
    runs = np.ones((layers, len(sizes)))
    for drawn in range(layers - 1):
        runs[drawn + 1] = runs[drawn] * np.maximum(copies - drawn, 0) / np.maximum(sizes - drawn, 1)
    return runs


@cache
def _blocks(up: int, hits_soft_17: bool, pair: int) -> tuple[list[_Block], Ints, Ints]:
    """The standing hands in blocks, and for each factor its card's value and how many such cards went before."""
    counts, totals, orders = _standing_hands(up, hits_soft_17)
    values, depths = np.nonzero(np.arange(counts.max()) < counts.max(axis=0)[:, None])
    uses = counts[:, values] > depths
    by_total = (totals == np.array(TOTALS)[:, None]) * orders.astype(float)
    sizes, copies = counts.sum(axis=1), counts[:, pair - 1] * bool(pair)
    blocks = []
    for size, copy in sorted(set(zip(sizes.tolist(), copies.tolist(), strict=True))):
        hands = (sizes == size) & (copies == copy)
        factors = np.flatnonzero(uses[hands].any(axis=0))
        blocks.append(_Block(size, copy, factors, uses[hands][:, factors].astype(float), by_total[:, hands]))
    return blocks, values, depths


@cache
def _standing_hands(up: int, hits_soft_17: bool) -> tuple[Ints, Ints, Ints]:
    """Each multiset on which the dealer stands, naturals left out, with its total and its number of orders."""
    standing: defaultdict[tuple[tuple[int, ...], int], int] = defaultdict(int)
    drawing: dict[tuple[tuple[int, ...], int], int] = {((0,) * 10, up): 1}
    while drawing:
        drawn, drawing = drawing, defaultdict(int)
        for (counts, pips), orders in drawn.items():
            for value in range(1, min(10, 21 - pips) + 1):
                hand, hard = plus(counts, value), pips + value
                soft = hard <= 11 and (up == 1 or hand[0] > 0)
                points = hard + 10 * soft
                if points < 17 or (points == 17 and soft and hits_soft_17):
                    drawing[hand, hard] += orders
                elif points < 21 or pips != up:
                    standing[hand, points] += orders
    hands, totals = zip(*standing, strict=True)
    return np.array(hands), np.array(totals), np.array(list(standing.values()))
