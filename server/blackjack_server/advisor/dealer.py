"""The chance of each of the player's draws together with each of the dealer's totals.

The chance of some cards in one given order is a product of falling factorials: one for each value,
over one for their number. Cut it into a low half (aces, deuces and the number) and a high half, and
many draws share each half, so the sum over the dealer's hands is a matrix product of the halves.
Most decisions are small enough to be paid for by the NumPy call, so every index array is cached.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from .draws import COUNTS, STARTS, Floats, Ints, distinct

TOTALS = range(17, 22)
_SIZE = 10
"""The row of the falling factorials that is for the number of cards."""
_LOW, _HIGH = (0, 1, _SIZE), (2, 3, 4, 5, 6, 7, 8, 9)
_MOST_COPIES = (12, 9, 6, 5, 4, 3, 3, 2, 2, 2, 12)
"""No dealer draws more of each value, or more cards."""
_DEPTH = 40
"""More cards than a player, a dealer and a run of twins can take."""
_DRAWN = np.arange(-1.0, _DEPTH - 1)
_LEAST = np.array([[0.0]] * 10 + [[1.0]])
_one_thread = partial(ThreadpoolController().select(user_api="blas").limit, limits=1)
"""On matrices this small, more threads only spin, and on a busy machine they make an answer ten times as slow."""

# Once glibc has freed a block this large, it keeps smaller ones for reuse instead of faulting them in afresh.
np.empty(16 << 20, dtype=np.uint8)


class Prospects(NamedTuple):
    """For each draw that the hand has room for, the chance of drawing it in one given order, and..."""

    drawn: Floats
    no_natural: Floats
    """...of the dealer having no natural as well,"""
    dealer_stands: Floats
    """...or of the dealer standing on each total without one: total by draw."""


class _Hands(NamedTuple):
    """The dealer's standing hands."""

    low: Ints
    """Value by distinct half: which row of the draws' factors it takes."""
    high: Ints
    orders: Floats
    """High half by total and low half: in how many orders the dealer can draw them, and stand there."""


class _Draws(NamedTuple):
    """Where to find each factor among the falling factorials."""

    alone: Ints
    """Value by draw."""
    low: Ints
    """Value and the dealer's copies of it, by distinct half."""
    high: Ints
    blocks: list[tuple[slice, slice]]
    """The high halves of one size, and the low halves that go with them."""
    places: Ints
    """Total by draw: where it is among the blocks' products."""


def prospects(
    unseen: Sequence[float], up: int, hits_soft_17: bool, room: int, pair: int = 0, run: int = 0
) -> Prospects:
    """With a `run`, each chance also asks that so many further cards all have the value `pair`. Resplits need that."""
    hands, draws, falling = _hands(up, hits_soft_17), _draws(room), _falling(unseen, pair, run)
    low, high = _ways(falling, draws.low, hands.low), _ways(falling, draws.high, hands.high)
    with _one_thread():
        high = high.T.dot(hands.orders).reshape(-1, len(low))
        products = [high[highs].dot(low[:, lows]) for highs, lows in draws.blocks]
    stands = np.concatenate(products, axis=None).take(draws.places)
    factors = falling.take(draws.alone)
    no_natural = drawn = np.multiply.reduce(factors)
    if up in (1, 10):
        for row in (10 - up, _SIZE):
            factors[row] = falling.take(draws.alone[row] + 1)
        no_natural = drawn - np.multiply.reduce(factors)
    return Prospects(drawn, no_natural, stands)


def _falling(unseen: Sequence[float], pair: int, run: int) -> Floats:
    """Value by copies: the ways to draw them. The last row is one over the ways to draw so many of any value."""
    factors = np.maximum(np.subtract.outer((*unseen, sum(unseen)), _DRAWN), _LEAST)
    factors[:, 0] = 1
    np.reciprocal(factors[_SIZE], out=factors[_SIZE])
    falling: Floats = np.multiply.accumulate(factors, axis=1)
    if run:
        falling[[pair - 1, _SIZE], :-run] = falling[[pair - 1, _SIZE], run:]
    return falling


def _ways(falling: Floats, draws: Ints, hands: Ints) -> Floats:
    """The dealer's half by the player's."""
    ways: Floats = np.multiply.reduce(falling.take(draws).take(hands, axis=0))
    return ways


def _with_size(counts: Ints) -> Ints:
    return np.column_stack([counts, counts.sum(axis=1)])


@cache
def _draws(room: int) -> _Draws:
    counts = _with_size(COUNTS[: STARTS[room + 1]])
    high_sizes = counts[:, _HIGH].sum(axis=1)
    lows, highs, blocks, totals = [], [], [], len(TOTALS)
    places, first_low, first_high, first_place = np.zeros((totals, len(counts)), dtype=np.intp), 0, 0, 0
    for size in range(high_sizes.max() + 1):
        block = high_sizes == size
        (low, which_low), (high, which_high) = distinct(counts[block][:, _LOW]), distinct(counts[block][:, _HIGH])
        places[:, block] = first_place + (which_high * totals + np.arange(totals)[:, None]) * len(low) + which_low
        lows.append(low)
        highs.append(high)
        blocks.append((slice(first_high, first_high + len(high) * totals), slice(first_low, first_low + len(low))))
        first_high, first_low = blocks[-1][0].stop, blocks[-1][1].stop
        first_place += len(high) * totals * len(low)

    def factors(halves: list[Ints], rows: tuple[int, ...]) -> Ints:
        taken = zip(rows, np.concatenate(halves).T, strict=True)
        return np.array(
            [row * _DEPTH + mine + theirs for row, mine in taken for theirs in range(_MOST_COPIES[row] + 1)]
        )

    alone = np.ascontiguousarray((counts + _DEPTH * np.arange(11)).T)
    return _Draws(alone, factors(lows, _LOW), factors(highs, _HIGH), blocks, places)


@cache
def _hands(up: int, hits_soft_17: bool) -> _Hands:
    standing = _standing_hands(up, hits_soft_17)
    counts = _with_size(np.array([hand for hand, _ in standing]))
    assert (counts <= _MOST_COPIES).all()
    (low, which_low), (high, which_high) = distinct(counts[:, _LOW]), distinct(counts[:, _HIGH])
    orders = np.zeros((len(high), len(TOTALS), len(low)))
    orders[which_high, [TOTALS.index(points) for _, points in standing], which_low] = list(standing.values())

    def factors(halves: Ints, rows: tuple[int, ...]) -> Ints:
        return np.ascontiguousarray((halves + np.cumsum([0, *(_MOST_COPIES[row] + 1 for row in rows[:-1])])).T)

    return _Hands(factors(low, _LOW), factors(high, _HIGH), orders.reshape(len(high), -1))


def _standing_hands(up: int, hits_soft_17: bool) -> dict[tuple[tuple[int, ...], int], int]:
    """Each multiset on which the dealer stands, naturals left out, and its total: its number of orders."""
    standing: defaultdict[tuple[tuple[int, ...], int], int] = defaultdict(int)
    drawing: dict[tuple[tuple[int, ...], int], int] = {((0,) * 10, up): 1}
    while drawing:
        drawn, drawing = drawing, defaultdict(int)
        for (counts, pips), orders in drawn.items():
            for value in range(1, min(10, 21 - pips) + 1):
                hand, hard = (*counts[: value - 1], counts[value - 1] + 1, *counts[value:]), pips + value
                soft = hard <= 11 and (up == 1 or hand[0] > 0)
                points = hard + 10 * soft
                if points < 17 or (points == 17 and soft and hits_soft_17):
                    drawing[hand, hard] += orders
                elif points < 21 or pips != up:
                    standing[hand, points] += orders
    return standing
