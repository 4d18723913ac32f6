"""The value of a split: each hand is played as is best with only the pair removed (CDP1).

Under one fixed strategy the order of the cards does not matter, so the hands can be valued one at a
time. Resplits only add what is known of the other hands' second cards: so many were twins of the
pair, and so many were not. "Not a twin" is "any card" less "a twin", which leaves runs of twins, and
those are the layers.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

import numpy as np

from blackjack_protocol import Rules, total
from blackjack_protocol.cards import PIPS, RANKS
from blackjack_protocol.game.moves import legal_moves
from blackjack_protocol.rules import hands_covered

from .dealer import Prospects, prospects
from .draws import NEXT, Floats
from .playing import play_out
from .position import Position


@lru_cache(1024)
def open_after_split(rules: Rules, pair: int) -> tuple[bool, bool, tuple[bool, ...]]:
    """Whether a split hand may hit, whether it may split again, and with which second cards it may double."""
    hands = [(RANKS[pair - 1], second) for second in RANKS[:10]]
    doubles = tuple(total(cards) < 21 and "double" in legal_moves(rules, cards, 2) for cards in hands)
    twins = legal_moves(rules, hands[pair - 1], 2)
    return "hit" in twins, "split" in twins, doubles


def split_room(position: Position) -> int:
    """The most pips that a split hand can draw."""
    pair = PIPS[position.cards[0]]
    return 21 - pair if open_after_split(position.rules, pair)[0] else 10


def split_value(position: Position, ahead: Prospects) -> float:
    """Pairs are resplit up to whichever number of hands is best. The dealer's natural is left to `analyse`."""
    rules, pair, seconds = position.rules, PIPS[position.cards[0]], NEXT[0]
    may_hit, may_resplit, may_double = open_after_split(rules, pair)
    most_hands = _most_hands(position) if may_resplit else 2
    to_charlie = rules.charlie and rules.charlie - 1
    first = play_out(ahead, pair, pair == 1, to_charlie, may_hit=may_hit)
    layers = [(ahead, first)]
    for run in range(1, 2 * most_hands - 3):
        layer = prospects(position.unseen, position.up, rules.dealer_hits_soft_17, split_room(position), pair, run)
        layers.append((layer, play_out(layer, pair, pair == 1, to_charlie, may_hit=may_hit, like=first)))
    spared = rules.peek or rules.original_bets_only
    stakes = np.array([(layer.no_natural if spared else layer.drawn)[seconds] for layer, _ in layers])
    plain = np.array([returns.best[seconds] for _, returns in layers]) - stakes
    gains = 2 * (np.array([returns.stand[NEXT[seconds]].sum(axis=1) for _, returns in layers]) - stakes) - plain
    gains *= (gains[0] > 0) & np.array(may_double)
    chances, shares = ahead.drawn[seconds], _twin_shares(position, len(layers) + 1)
    doubling = float(chances @ (gains[0] > 0))

    def value(hands: int, twins: int, others: int) -> float:
        """All the hands of one ending, times its chance."""
        by_second = plain + gains * _paid_share(hands, int(position.spare) + 1 - hands, doubling)
        any_second = by_second.sum(axis=1) * shares[:-1]
        no_twin = any_second - by_second[:, pair - 1] * shares[1:]
        settled = others * _given(no_twin, twins, others - 1) if others else 0.0
        return settled + ((hands - others) * _given(any_second, twins, others) if hands > others else 0.0)

    return max(sum(value(*ending) for ending in _endings(most)) for most in range(2, most_hands + 1))


def _most_hands(position: Position) -> int:
    """How many hands this pair could become, within the rules, the player's funds and the cards left."""
    allowed, coverable = position.rules.max_hands - position.hands + 1, max(2, hands_covered(int(position.pips)))
    return min(allowed, int(position.spare) + 1, int(position.twins) + 2, coverable)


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


def _twin_shares(position: Position, count: int) -> Floats:
    """The chances that 0, 1, 2... cards of the pair's value are all twins. Below 1 only for tens that split by rank."""
    alike, shares = position.unseen[PIPS[position.cards[0]] - 1], [1.0]
    for drawn in range(count - 1):
        shares.append(shares[-1] * (position.twins - drawn) / (alike - drawn) if position.twins > drawn else 0.0)
    return np.array(shares)


def _paid_share(hands: int, stakes: int, doubling: float) -> float:
    """The share of wanted doubles that so many stakes pay for, taking the hands as independent."""
    if stakes >= hands or not doubling:
        return 1.0
    wanted = (comb(hands, n) * doubling**n * (1 - doubling) ** (hands - n) for n in range(hands + 1))
    return sum(chance * min(n, stakes) for n, chance in enumerate(wanted)) / (hands * doubling)
