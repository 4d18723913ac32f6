"""The value of a split: each hand is played as is best with only the pair removed (CDP1).

Under one fixed strategy the order of the cards does not matter, so the hands can be valued one at a
time. Resplits only add what is known of the other hands' second cards: so many were twins of the
pair, and so many were not. "Not a twin" is "any card" less "a twin", which leaves runs of twins, and
those are the layers.
"""

from collections.abc import Iterator
from math import comb, perm

import numpy as np

from blackjack_protocol.cards import PIPS
from blackjack_protocol.rules import hands_covered

from .draws import NEXT, Floats
from .playing import Prospects, doubled, play_out
from .spot import Spot


def most_hands(spot: Spot) -> int:
    """How many hands this pair could become, within the rules, the player's funds and the cards left."""
    if PIPS[spot.cards[0]] == 1:
        return 2
    coverable = max(2, hands_covered(spot.pips))
    return min(spot.rules.max_hands - spot.hands + 1, int(spot.spare) + 1, spot.twins + 2, coverable)


def layers_for(hands: int) -> int:
    return 2 * hands - 3


def split_value(spot: Spot, ahead: Prospects) -> float:
    """Pairs are resplit up to whichever number of hands is best. The division for the peek is left to do."""
    pair = PIPS[spot.cards[0]]
    returns = play_out(ahead, pair, pair == 1, may_hit=pair != 1)
    seconds, chances = NEXT[0], ahead.next_card[0]
    stakes = ahead.no_natural[:, seconds]
    plain = returns.best[:, seconds] - stakes
    gains = np.zeros_like(plain)
    if spot.rules.double and spot.rules.double_after_split and pair != 1:
        gains = np.stack([doubled(ahead, returns, draw) for draw in seconds], axis=1) - stakes - plain
        gains[:, 0] *= pair != 10  # A ten and an ace are 21, which gets no turn.
        gains *= gains[0] > 0
    doubling = float(chances @ (gains[0] > 0))

    def value(hands: int, twins: int, others: int) -> float:
        """All the hands of one ending, times its chance."""
        by_second = (plain + gains * _paid_share(hands, int(spot.spare) + 1 - hands, doubling)) * chances
        any_second = by_second.sum(axis=1) * _twin_shares(spot, len(plain), 0)
        no_twin = any_second - by_second[:, pair - 1] * _twin_shares(spot, len(plain), 1)
        settled = others * _given(no_twin, twins, others - 1) if others else 0.0
        return settled + ((hands - others) * _given(any_second, twins, others) if hands > others else 0.0)

    return max(sum(value(*ending) for ending in _endings(most)) for most in range(2, most_hands(spot) + 1))


def _endings(most: int, twins: int = 0, others: int = 0) -> Iterator[tuple[int, int, int]]:
    """Each way that resplitting can end: the hands, and how many second cards were twins and were not."""
    hands = twins + 2
    if hands in (most, others):
        yield hands, twins, others
    else:
        yield from _endings(most, twins + 1, others)
        yield from _endings(most, twins, others + 1)


def _given(layers: Floats, twins: int, others: int) -> float:
    """A value, where `twins` further cards are twins and `others` are not, by inclusion and exclusion."""
    return sum((-1) ** k * comb(others, k) * float(layers[twins + k]) for k in range(others + 1))


def _twin_shares(spot: Spot, layers: int, more: int) -> Floats:
    """The chance that a layer's cards, and `more`, are all twins. Below 1 only for tens that split by rank."""
    alike = spot.unseen[PIPS[spot.cards[0]] - 1]
    return np.array([perm(spot.twins, k) / max(perm(alike, k), 1) for k in range(more, layers + more)])


def _paid_share(hands: int, stakes: int, doubling: float) -> float:
    """The share of wanted doubles that so many stakes pay for, taking the hands as independent."""
    if stakes >= hands or not doubling:
        return 1.0
    wanted = (comb(hands, n) * doubling**n * (1 - doubling) ** (hands - n) for n in range(hands + 1))
    return sum(chance * min(n, stakes) for n, chance in enumerate(wanted)) / (hands * doubling)
