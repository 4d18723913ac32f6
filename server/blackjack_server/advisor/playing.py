"""A hand played out at its best, worked backwards from the largest draws.

Values here are what comes back for a stake of 1 (2 for a win, 1 for a push, 0 against a natural),
times the chance of the draw. So a bust is worth 0, a hit is the plain sum of the ten draws that
follow, and the peek is one division at the end.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from .dealer import TOTALS, Prospects
from .draws import COUNTS, MOST_PIPS, NEXT, STARTS, SUMS, Floats

_LEVELS = [slice(STARTS[pips], STARTS[pips + 1]) for pips in range(MOST_PIPS + 1)]
_FOLLOWING = [NEXT[level] for level in _LEVELS]
_ONES = np.ones(10)


class Returns(NamedTuple):
    """By draw, and 0 for every draw that busts the hand."""

    stand: Floats
    best: Floats


def play_out(
    ahead: Prospects, pips: int, has_ace: bool, to_charlie: int | None, *, may_hit: bool, like: Returns | None = None
) -> Returns:
    """Hit or stand after each draw, as is best, or as was chosen in `like`. `to_charlie` more cards win outright."""
    lost = _lost(pips, has_ace, to_charlie)
    draws = min(lost.shape[1], len(ahead.drawn))
    stand = np.zeros(len(COUNTS) + 1)
    taken = _ONES[: len(TOTALS)].dot(ahead.dealer_stands[:, :draws] * lost[:, :draws])
    np.subtract(2 * ahead.no_natural[:draws], taken, out=stand[:draws])
    best = stand.copy()
    for drawn in range(20 - pips if may_hit else 0, 0, -1):
        level, hit = best[_LEVELS[drawn]], best.take(_FOLLOWING[drawn]).dot(_ONES)
        if to_charlie and pips + drawn == 11:
            # A soft 21 gets no turn, though a card nearer to a Charlie might be worth more.
            hit *= not has_ace and COUNTS[_LEVELS[drawn], 0] == 0
        if like is None:
            np.maximum(level, hit, out=level)
        else:
            np.copyto(level, hit, where=like.best[_LEVELS[drawn]] > like.stand[_LEVELS[drawn]])
    return Returns(stand, best)


def after_a_card(returns: Floats) -> float:
    """What comes back from one more card to the hand as it is."""
    return float(returns.take(NEXT[0]).dot(_ONES))


@cache
def _lost(pips: int, has_ace: bool, to_charlie: int | None) -> Floats:
    """The dealer's total by the draw: how much less than a win comes back."""
    draws = STARTS[22 - pips]
    hard = pips + SUMS[:draws]
    points = hard + 10 * ((hard <= 11) & (has_ace | (COUNTS[:draws, 0] > 0)))
    if to_charlie is not None:
        points[COUNTS[:draws].sum(axis=1) >= to_charlie] = 22
    return np.array([2.0 * (points < theirs) + (points == theirs) for theirs in TOTALS])
