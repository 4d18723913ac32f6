"""Every multiset of cards that a player can draw, listed once.

They are sorted by their sum, with aces as 1, so those that fit a given hand are a prefix of the list.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

VALUES: Ints = np.arange(1, 11)
MOST_PIPS = 20
"""What a split ace has room for."""

_PLACES = 32 ** np.arange(10)


def distinct(counts: Ints) -> tuple[Ints, Ints]:
    """The different rows of up to ten counts, and which of them each row is."""
    _, first, which = np.unique(counts @ _PLACES[: counts.shape[1]], return_index=True, return_inverse=True)
    return counts[first], which


def _listed() -> Ints:
    draws = np.zeros((1, 10), dtype=np.intp)
    for value, card in zip(VALUES, np.eye(10, dtype=np.intp), strict=True):
        draws = np.concatenate([draws + copies * card for copies in range(MOST_PIPS // value + 1)])
        draws = draws[draws @ VALUES <= MOST_PIPS]
    return draws[np.argsort(draws @ VALUES, kind="stable")]


def _following() -> Ints:
    keys = COUNTS @ _PLACES
    order = np.argsort(keys)
    places = order.take(np.searchsorted(keys[order], keys[:, None] + _PLACES), mode="clip")
    return np.where(SUMS[:, None] + VALUES <= MOST_PIPS, places, len(COUNTS))


COUNTS = _listed()
SUMS: Ints = COUNTS @ VALUES
STARTS: list[int] = np.searchsorted(SUMS, np.arange(MOST_PIPS + 2)).tolist()
"""The draws that add up to `n` are those from `STARTS[n]` up to `STARTS[n + 1]`."""
NEXT = _following()
"""Where one more card of each value leads. Past the end of the list, every hand is bust."""
