"""The chance of each of the player's draws together with each of the dealer's totals.

The chance of some cards in one given order is a product of falling factorials: one for each value,
over one for their number. Cut it into a low half (aces, deuces and the number) and a high half, and
many draws share each half, so the sum over the dealer's hands is a matrix product of the halves.
Most decisions are small enough to be paid for by the NumPy call, so every index array is cached.
"""

import contextlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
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
_SMALL_ROOM = 13


class Prospects(NamedTuple):
    """For each draw that the hand has room for, the chance of drawing it in one given order, and..."""

    drawn: Floats
    no_natural: Floats
    """...of the dealer having no natural as well,"""
    dealer_stands: Floats
    """...or of the dealer standing on each total without one: total by draw."""


class _Half(NamedTuple):
    """Half of each of the dealer's hands."""

    factors: Ints
    """Value by distinct half: which row of the draws' factors it takes."""
    of_hand: Ints


class _Hands(NamedTuple):
    """As many hands for each total, which those with no orders make up."""

    low: _Half
    high: _Half
    orders: Floats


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
    """Where each draw is among the blocks' products."""


def prospects(
    unseen: Sequence[float], up: int, hits_soft_17: bool, room: int, pair: int = 0, run: int = 0
) -> Prospects:
    """With a `run`, each chance also asks that so many further cards all have the value `pair`. Resplits need that."""
    hands, draws, falling = _hands(up, hits_soft_17), _draws(room), _falling(unseen, pair, run)
    low, high = _ways(falling, draws.low, hands.low), _ways(falling, draws.high, hands.high)
    high *= hands.orders
    high = high.transpose(0, 2, 1)
    with _for_large_arrays().limit(limits=1) if room > _SMALL_ROOM else contextlib.nullcontext():
        products = [(high[:, highs] @ low[:, :, lows]).reshape(len(TOTALS), -1) for highs, lows in draws.blocks]
    stands = np.concatenate(products, axis=1).take(draws.places, axis=1)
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


def _ways(falling: Floats, draws: Ints, half: _Half) -> Floats:
    """Total by the dealer's hand by the player's half."""
    ways: Floats = np.multiply.reduce(falling.take(draws).take(half.factors, axis=0))
    return ways.take(half.of_hand, axis=0)


@cache
def _for_large_arrays() -> ThreadpoolController:
    """The BLAS, to be held to one thread: on matrices this small, more only lengthen the slowest answers."""
    # Once glibc has freed a block this large, it keeps smaller ones for reuse instead of faulting them in afresh.
    np.empty(16 << 20, dtype=np.uint8)
    return ThreadpoolController().select(user_api="blas")


def _with_size(counts: Ints) -> Ints:
    return np.column_stack([counts, counts.sum(axis=1)])


@cache
def _draws(room: int) -> _Draws:
    counts = _with_size(COUNTS[: STARTS[room + 1]])
    high_sizes = counts[:, _HIGH].sum(axis=1)
    lows, highs, blocks, places = [], [], [], np.zeros(len(counts), dtype=np.intp)
    first_low = first_high = first_place = 0
    for size in range(high_sizes.max() + 1):
        block = high_sizes == size
        (low, which_low), (high, which_high) = distinct(counts[block][:, _LOW]), distinct(counts[block][:, _HIGH])
        places[block] = first_place + which_high * len(low) + which_low
        lows.append(low)
        highs.append(high)
        blocks.append((slice(first_high, first_high + len(high)), slice(first_low, first_low + len(low))))
        first_low, first_high, first_place = blocks[-1][1].stop, blocks[-1][0].stop, first_place + len(low) * len(high)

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
    counts = np.zeros((len(TOTALS), max(map(len, standing.values())), 10), dtype=np.intp)
    orders = np.zeros((*counts.shape[:2], 1))
    for place, points in enumerate(TOTALS):
        hands = standing[points]
        counts[place, : len(hands)], orders[place, : len(hands), 0] = list(hands), list(hands.values())
    sized = _with_size(counts.reshape(-1, 10))
    assert (sized <= _MOST_COPIES).all()

    def half(rows: tuple[int, ...]) -> _Half:
        halves, which = distinct(sized[:, rows])
        firsts = np.cumsum([0, *(_MOST_COPIES[row] + 1 for row in rows[:-1])])
        return _Half(np.ascontiguousarray((halves + firsts).T), which.reshape(len(TOTALS), -1))

    return _Hands(half(_LOW), half(_HIGH), orders)


def _standing_hands(up: int, hits_soft_17: bool) -> dict[int, dict[tuple[int, ...], int]]:
    """For each total, the multisets on which the dealer stands, naturals left out, with their numbers of orders."""
    standing: dict[int, dict[tuple[int, ...], int]] = {points: defaultdict(int) for points in TOTALS}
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
                    standing[points][hand] += orders
    return standing
