"""The dealer's chance of each total, for many shoes at once.

The ways to draw a hand are a product of falling factorials, one for each value. Hands share most of
that product, so it is built once for each distinct low half and high half. Summing logarithms in one
matrix product is shorter, but `exp` made it several times slower.
"""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from .draws import Floats, Ints, plus

TOTALS = range(17, 22)
_LOW, _HIGH = (2, 1), (10, 9, 8, 7, 6, 5, 4, 3)


@cache
def _keep_work_arrays_mapped() -> None:
    """Once glibc has freed a block this large, it keeps smaller ones for reuse.

    Faulting the work arrays in afresh for every decision would triple the time of the slowest.
    """
    np.empty(16 << 20, dtype=np.uint8)


class _Step(NamedTuple):
    """Extends partial hands by one value: row `i` is the earlier row `parents[i]` with `copies[i]` of it."""

    value: int
    parents: Ints
    copies: Ints


class _Block(NamedTuple):
    """Standing hands that take `size` cards from the shoe, `copies` of them of the split value."""

    size: int
    copies: int
    low: Ints
    high: Ints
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
    _keep_work_arrays_mapped()
    blocks, low_steps, high_steps = _plan(up, hits_soft_17, pair if layers > 1 else 0)
    sizes = shoes.sum(axis=0)
    falling = np.ones((blocks[-1].size + 1, *shoes.shape))
    all_ways = np.ones((len(falling), len(sizes)))
    for drawn in range(len(falling) - 1):
        # Counts are whole, so a product reaches 0 before any factor is negative.
        np.multiply(falling[drawn], shoes - drawn, out=falling[drawn + 1])
        np.multiply(all_ways[drawn], np.maximum(sizes - drawn, 1), out=all_ways[drawn + 1])
    low, high = _ways(low_steps, falling), _ways(high_steps, falling)
    stands = np.zeros((layers, len(TOTALS), len(sizes)))
    for block in blocks:
        ways = high[block.high]
        ways *= low[block.low]
        chances = block.orders @ ways / all_ways[block.size]
        if layers > 1:
            chances = chances * _runs(shoes[pair - 1] - block.copies, sizes - block.size, layers)[:, None]
        stands += chances
    natural = natural_chance(up, shoes)
    if layers == 1:
        return 1 - natural[None], stands
    after_natural = _runs(shoes[pair - 1] - (up + pair == 11), sizes - 1, layers)
    return _runs(shoes[pair - 1], sizes, layers) - natural * after_natural, stands


def _ways(steps: list[_Step], falling: Floats) -> Floats:
    """Half hand by shoe: the ways to draw its cards in one given order."""
    ways = np.ones((1, falling.shape[2]))
    for step in steps:
        ways = ways[step.parents]
        ways *= falling[step.copies, step.value - 1]
    return ways


def _runs(copies: Floats, sizes: Floats, layers: int) -> Floats:
    """The chances that the next 0, 1, 2... cards are all among these copies."""
    runs = np.ones((layers, len(sizes)))
    for drawn in range(layers - 1):
        runs[drawn + 1] = runs[drawn] * np.maximum(copies - drawn, 0) / np.maximum(sizes - drawn, 1)
    return runs


@cache
def _plan(up: int, hits_soft_17: bool, pair: int) -> tuple[list[_Block], list[_Step], list[_Step]]:
    counts, totals, orders = _standing_hands(up, hits_soft_17)
    (low_steps, low), (high_steps, high) = _steps(counts, _LOW), _steps(counts, _HIGH)
    by_total = (totals == np.array(TOTALS)[:, None]) * orders.astype(float)
    sizes, copies = counts.sum(axis=1), counts[:, pair - 1] * bool(pair)
    blocks = []
    for size, copy in sorted(set(zip(sizes.tolist(), copies.tolist(), strict=True))):
        hands = (sizes == size) & (copies == copy)
        blocks.append(_Block(size, copy, low[hands], high[hands], by_total[:, hands]))
    return blocks, low_steps, high_steps


def _steps(counts: Ints, values: tuple[int, ...]) -> tuple[list[_Step], Ints]:
    """The steps that build each distinct half over these values, and which half each hand has."""
    steps, rows, base = [], np.zeros(len(counts), dtype=np.intp), counts.max() + 1
    for value in values:
        distinct, rows = np.unique(rows * base + counts[:, value - 1], return_inverse=True)
        steps.append(_Step(value, distinct // base, distinct % base))
    return steps, rows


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
