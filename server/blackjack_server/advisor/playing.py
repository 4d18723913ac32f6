"""A hand played out at its best, worked backwards from the largest draws.

Values here are what comes back for a stake of 1 (2 for a win, 1 for a push), and 0 where the dealer
has a natural. So a bust is worth 0, and the peek is one division at the end.
"""

from typing import NamedTuple

import numpy as np

from . import dealer
from .draws import COUNTS, NEXT, STARTS, SUMS, Floats
from .spot import Spot

_TAKEN = np.array([[2.0 * (points < theirs) + (points == theirs) for theirs in dealer.TOTALS] for points in range(22)])
"""Player's total by dealer's total: how much less than a win comes back."""


class Prospects(NamedTuple):
    """What follows each draw that the hand has room for. Layers are those of `dealer.outcomes`."""

    next_card: Floats
    """Draw by value."""
    no_natural: Floats
    """Layer by draw."""
    dealer_stands: Floats
    """Layer by total by draw."""


class Returns(NamedTuple):
    """Layer by draw. A hand's last column is for every draw that busts it."""

    stand: Floats
    hit: Floats
    best: Floats


def prospects(spot: Spot, room: int, pair: int = 0, layers: int = 1) -> Prospects:
    # A draw that the shoe cannot supply is never reached, so it only has to stay finite.
    shoes = np.maximum(np.array(spot.unseen, dtype=float)[:, None] - COUNTS[: STARTS[room + 1]].T, 0)
    sizes = shoes.sum(axis=0)
    next_card = shoes * (sizes > 1) / np.maximum(sizes, 1)  # The last card is the hole card.
    return Prospects(next_card.T, *dealer.outcomes(spot.up, spot.rules.dealer_hits_soft_17, shoes, pair, layers))


def play_out(ahead: Prospects, pips: int, has_ace: bool, *, may_hit: bool = True) -> Returns:
    """Hit or stand after each draw, as is best in layer 0. Every layer follows those same choices."""
    draws = min(STARTS[min(22 - pips, len(STARTS) - 1)], len(ahead.next_card))
    hard = pips + SUMS[:draws]
    points = hard + 10 * ((hard <= 11) & (has_ace | (COUNTS[:draws, 0] > 0)))
    stand = np.zeros((len(ahead.no_natural), draws + 1))
    taken = np.einsum("ktd,dt->kd", ahead.dealer_stands[:, :, :draws], _TAKEN[points])
    stand[:, :draws] = 2 * ahead.no_natural[:, :draws] - taken
    hit, best = np.zeros_like(stand), stand.copy()
    following = np.minimum(NEXT[:draws], draws)
    to_beat = np.where(points < 21, stand[0, :draws], np.inf)
    for drawn in reversed(range(21 - pips if may_hit else 0)):
        level = slice(STARTS[drawn], STARTS[drawn + 1])
        hit[:, level] = np.vecdot(best[:, following[level]], ahead.next_card[level])
        np.copyto(best[:, level], hit[:, level], where=hit[0, level] > to_beat[level])
    return Returns(stand, hit, best)


def doubled(ahead: Prospects, returns: Returns, draw: int) -> Floats:
    """By layer, what comes back from doubling after this draw, less the second stake."""
    following = np.minimum(NEXT[draw], returns.stand.shape[1] - 1)
    back: Floats = 2 * returns.stand[:, following] @ ahead.next_card[draw] - ahead.no_natural[:, draw]
    return back
