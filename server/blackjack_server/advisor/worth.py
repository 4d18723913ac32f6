"""What each index play is worth to a counter, so that the best are learnt first.

A play gains its slope for each count beyond the tie. That is weighted by how often the count gets there, by the bet
that is then out, and by how often the hand comes up.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from blackjack_protocol import Rules
from blackjack_protocol.cards import PIPS, Card
from blackjack_protocol.game.counting import System
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Index, Row, hands_of, row_by_total

from .chart import chart_code, ranking
from .draws import Floats
from .indices import all_indices, overruled_by
from .mean_shoe import mean_shoe

TAUGHT = 40
_COUNTS = np.linspace(-15, 15, 121)
"""True counts of Hi-Lo. Another system's counts are scaled to them."""
_BETS = np.interp(_COUNTS, (1, 5), (1, 8))
_MEAN_TAG = 0.022
"""How far one true count moves the unseen cards' mean tag, in deviations of a tag."""


def best_indices(rules: Rules, system: System, count: int | None = None) -> tuple[Index, ...]:
    """So many of the index plays, or all of them, the most valuable first."""
    return tuple(index_worths(rules, system))[:count]


def taught_indices(rules: Rules, system: System) -> tuple[Index, ...]:
    """What the drill teaches, in its order: the best plays, and any others in their cells."""
    cells = {(play.row, play.up) for play in best_indices(rules, system, TAUGHT)}
    return tuple(play for play in best_indices(rules, system) if (play.row, play.up) in cells)


@lru_cache(64)
def index_worths(rules: Rules, system: System) -> Mapping[Index, float]:
    """Each play's gain a round, in smallest bets, with a spread of 1 to 8. The most valuable come first."""
    shoe = mean_shoe(rules, system)
    counts, weights = shoe.neutral + _COUNTS * shoe.reach / 10, _BETS * _count_chances(rules)
    unseen = np.array([shoe.unseen((), count) for count in counts]).T
    chances = {card: unseen[PIPS[card] - 1] / unseen.sum(axis=0) for card in UP_CARDS}
    dealt = {row: sum(len({a, b}) * chances[a] * chances[b] for a, b in hands_of(row)) + 0 * counts for row in ROWS}
    drawn_to = {up: _drawn_to(rules, up, dealt, chances) for up in UP_CARDS}

    def worth(play: Index) -> float:
        often, charted = chances[play.up], False
        if play.row:
            order, longer = ranking(rules, play.row, play.up), {play.move, play.otherwise} == {"hit", "stand"}
            charted = order.index(play.move) < order.index(play.otherwise)
            first = not overruled_by(rules, system, play)
            peeked = chances["T"] * (play.up == "A") + chances["A"] * (play.up == "T")
            often = often * (1 - peeked) * (dealt[play.row] * first + drawn_to[play.up][play.row] * longer)
        gains = np.maximum((counts - play.tie) * (-play.slope if charted else play.slope), 0)
        return float((weights * often * gains).sum())

    worths = {play: worth(play) for play in all_indices(rules, system)}
    return dict(sorted(worths.items(), key=lambda item: -item[1]))


def _count_chances(rules: Rules) -> Floats:
    """Normal at each depth down to the cut card, with a round's own cards seen as well."""
    size = 52 * rules.decks
    seen = np.minimum(np.linspace(0, size * rules.penetration / 100, 12) + 4, size - 8)[:, None]
    bells = np.exp(-0.5 * (_COUNTS * _MEAN_TAG) ** 2 * size * (size - seen) / seen)
    chances: Floats = (bells / bells.sum(axis=1, keepdims=True)).mean(axis=0)
    return chances


def _drawn_to(rules: Rules, up: Card, dealt: Mapping[Row, Floats], chances: Mapping[Card, Floats]) -> dict[Row, Floats]:
    """The chance that a hand played by the chart comes to each total with three cards or more."""
    reached = defaultdict[Row, Floats](lambda: np.zeros_like(_COUNTS))
    # Pairs only lead to totals, and a soft total leads to no hard one below 12.
    for row in sorted(ROWS, key=lambda row: (row.kind != "pair", row.kind == "hard" and row.number > 11, row.kind)):
        moves = CODES[chart_code(rules, row, up)]
        hitting = dealt[row] * (moves[0] == "hit") + reached[row] * (moves[-1] == "hit")
        for card in UP_CARDS:
            reached[row_by_total((*hands_of(row)[0], card))] += hitting * chances[card]
    return reached
