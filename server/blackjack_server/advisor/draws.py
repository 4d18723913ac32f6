"""Every multiset of cards that a player can draw, listed once.

They are sorted by their sum, with aces as 1, so those that fit a given hand are a prefix of the list.
"""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

MOST_PIPS = 19
"""What a pair of aces or a split deuce has room for."""


def plus(counts: tuple[int, ...], value: int) -> tuple[int, ...]:
    return (*counts[: value - 1], counts[value - 1] + 1, *counts[value:])


def _listed() -> list[tuple[int, tuple[int, ...]]]:
    draws: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for value in range(1, 11):
        draws = [
            (pips + copies * value, (*counts, copies))
            for pips, counts in draws
            for copies in range((MOST_PIPS - pips) // value + 1)
        ]
    return sorted(draws)


_draws = _listed()
_index = {counts: index for index, (_, counts) in enumerate(_draws)}

COUNTS: Ints = np.array([counts for _, counts in _draws])
SUMS: Ints = np.array([pips for pips, _ in _draws])
STARTS = [bisect_left(_draws, (pips, ())) for pips in range(MOST_PIPS + 2)]
"""The draws that add up to `n` are those from `STARTS[n]` up to `STARTS[n + 1]`."""
NEXT: Ints = np.array([[_index.get(plus(counts, value), len(_draws)) for value in range(1, 11)] for counts in _index])
"""Where one more card of each value leads. Past the end of the list, every hand is bust."""
