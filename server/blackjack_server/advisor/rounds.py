"""What the next round is worth before the deal, with best play and insurance where it pays.

The exact value takes 550 hands, which is too slow for every round of a review. So the three cards
that show are dealt exactly, and the rest as if each were put back. What that leaves out is known
for a fresh shoe, and grows as one over the cards left.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_protocol import Rules
from blackjack_protocol.cards import RANKS, Card
from blackjack_protocol.game.moves import legal_moves, surrenders_early
from blackjack_protocol.game.payouts import natural_pays

from .chart import house_edge, of_play
from .draws import VALUES, Floats
from .position import unseen_counts
from .splitting import open_after_split

_HANDS = list(combinations_with_replacement(range(1, 11), 2))
_FIRST, _SECOND, _UP = np.array([(*hand, up) for hand in _HANDS for up in VALUES]).T
_DEALS = np.arange(len(_UP))
_PAIRS = np.flatnonzero(_FIRST == _SECOND)
_GONE = sum(VALUES[:, None] == card for card in (_FIRST, _SECOND, _UP))
_PIPS = np.arange(32)
_POINTS = np.array([_PIPS, _PIPS + 10 * (_PIPS <= 11)])
"""By whether a hand has an ace, and by its pips. The tables of hands below add the deal as a third axis."""


class _Open(NamedTuple):
    """By deal: which moves the table allows."""

    double: NDArray[np.bool_]
    surrender: NDArray[np.bool_]
    early: NDArray[np.bool_]


def round_value(rules: Rules, seen: Iterable[Card] = ()) -> float:
    """The player's gain for each unit bet, after these cards of the shoe. Exact only if there are none."""
    unseen = unseen_counts(rules, seen)
    correction = _left_out(of_play(rules)) * 52 * rules.decks / sum(unseen)
    return _estimate(of_play(rules), unseen, insurance=rules.insurance) + correction


@lru_cache(256)
def _left_out(rules: Rules) -> float:
    return -house_edge(rules) - _estimate(rules, unseen_counts(rules, ()), insurance=False)


def _estimate(rules: Rules, unseen: Sequence[int], *, insurance: bool) -> float:
    shoe = np.array([0, *unseen], dtype=float)
    ways = shoe[_FIRST] * np.where(_FIRST == _SECOND, shoe[_SECOND] - 1, 2 * shoe[_SECOND])
    ways *= shoe[_UP] - (_UP == _FIRST) - (_UP == _SECOND)
    left = np.maximum(shoe[1:, None] - _GONE, 0)
    chances = left / left.sum(axis=0)
    natural = np.where(_UP == 1, chances[9], 0) + np.where(_UP == 10, chances[0], 0)
    # As in `playing`, these are what comes back, and a natural that the peek finds costs only the first stake.
    stand = _standing(rules, chances, natural)
    best = _towards_charlie(rules.charlie, stand, chances, natural) if rules.charlie else _hitting(stand, chances)
    stake = 1 - natural * (rules.peek or rules.original_bets_only)
    ace, pips, may = (_FIRST == 1).astype(np.intp), _FIRST + _SECOND, _open(rules)
    value = best[ace, pips, _DEALS] - stake
    value = np.where(
        may.double, np.maximum(value, 2 * (_after_a_card(stand, ace, pips, _DEALS, chances) - stake)), value
    )
    value = np.where(may.surrender, np.maximum(value, -stake / 2), value)
    if rules.max_hands > 1:
        value[_PAIRS] = np.maximum(value[_PAIRS], _splitting(rules, stand, best, chances, stake[_PAIRS]))
    paid = natural_pays(rules, 100) / 100 * (1 - natural * (not rules.blackjack_always_wins))
    value = np.where(_POINTS[ace, pips] == 21, paid, value - (1 - stake))
    if insurance:
        value += (_UP == 1) * np.maximum(1.5 * natural - 0.5, 0)
    value = np.where(may.early, np.maximum(value, -0.5), value)
    return float(ways @ value / ways.sum())


@lru_cache(256)
def _open(rules: Rules) -> _Open:
    ups = RANKS[:10]
    moves = [legal_moves(rules, (RANKS[first - 1], RANKS[second - 1]), up=up) for first, second in _HANDS for up in ups]
    double, surrender = (np.array([move in legal for legal in moves]) for move in ("double", "surrender"))
    return _Open(double, surrender, np.tile([surrenders_early(rules, up) for up in ups], len(_HANDS)))


def _standing(rules: Rules, chances: Floats, natural: Floats) -> Floats:
    reached = np.zeros((*_POINTS.shape, len(_DEALS)))
    reached[(_UP == 1).astype(np.intp), _UP, _DEALS] = 1
    ends = np.zeros((23, len(_DEALS)))
    for pips in range(1, 22):
        for ace, points in enumerate(_POINTS[:, pips].tolist()):
            if points > 17 or (points == 17 and not (pips == 7 and rules.dealer_hits_soft_17)):
                ends[points] += reached[ace, pips]
            else:
                drawn = chances * reached[ace, pips]
                reached[1, pips + 1] += drawn[0]
                reached[ace, pips + 2 : pips + 11] += drawn[1:]
    ends[21] -= natural
    lost = 2 * ends[::-1].cumsum(axis=0)[::-1] - ends
    back = 2 * (1 - natural) - lost
    back[22] = 0
    stand: Floats = back[np.minimum(_POINTS, 22)]
    return stand


def _hitting(stand: Floats, chances: Floats) -> Floats:
    best = stand.copy()
    for pips in range(20, 1, -1):
        hit = best[1, pips + 1] * chances[0] + np.einsum("avd,vd->ad", best[:, pips + 2 : pips + 11], chances[1:])
        np.maximum(stand[:, pips], hit, out=best[:, pips])
    return best


def _towards_charlie(cards: int, stand: Floats, chances: Floats, natural: Floats) -> Floats:
    """`_hitting` for hands of two cards, worked back from those of so many, which win."""
    best: Floats = (_POINTS <= 21)[:, :, None] * 2 * (1 - natural)
    for _ in range(cards - 2):
        hit = best[1, 1:22] * chances[0] + sum(best[:, value : value + 21] * chances[value - 1] for value in VALUES[1:])
        best = stand.copy()
        np.maximum(stand[:, :21], hit * (_POINTS[:, :21, None] < 21), out=best[:, :21])
    return best


def _after_a_card(
    back: Floats, ace: NDArray[np.intp], pips: NDArray[np.intp], deals: NDArray[np.intp], chances: Floats
) -> Floats:
    """The mean over one more card, for hands of any shape whose last axis is `deals`."""
    card = VALUES.reshape(-1, *[1] * pips.ndim)
    mean: Floats = np.einsum("v...d,vd->...d", back[ace | (card == 1), pips + card, deals], chances[:, deals])
    return mean


def _splitting(rules: Rules, stand: Floats, best: Floats, chances: Floats, stake: Floats) -> Floats:
    """By pair and up card."""
    pair, second = _FIRST[_PAIRS], VALUES[:, None]
    may_hit, may_resplit, may_double = (
        np.array(allowed)[pair - 1].T
        for allowed in zip(*(open_after_split(rules, value) for value in range(1, 11)), strict=True)
    )
    ace, pips = ((pair == 1) | (second == 1)).astype(np.intp), pair + second
    hands = np.where(may_hit, best[ace, pips, _PAIRS], stand[ace, pips, _PAIRS]) - stake
    doubled = 2 * (_after_a_card(stand, ace, pips, _PAIRS, chances) - stake)
    hands = np.where(may_double, np.maximum(hands, doubled), hands)
    any_second: Floats = (hands * chances[:, _PAIRS]).sum(axis=0)
    twin: Floats = (
        chances[pair - 1, _PAIRS] * may_resplit * np.where((pair == 10) & (rules.split_by == "rank"), 0.25, 1)
    )
    no_twin: Floats = any_second - twin * hands[pair - 1, np.arange(len(pair))]

    def value(waiting: int, splits: int) -> Floats:
        if not (waiting and splits):
            return any_second * waiting
        return no_twin + (1 - twin) * value(waiting - 1, splits) + twin * value(waiting + 1, splits - 1)

    return np.maximum(value(2, 0), value(2, rules.max_hands - 2))
