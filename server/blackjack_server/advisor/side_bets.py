"""The exact value of each side bet, over every three cards that the shoe can still deal."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from blackjack_protocol import Rules
from blackjack_protocol.cards import DECK, RANKS, Card
from blackjack_protocol.game.side_bets import best_line
from blackjack_protocol.rules import SideBet

from .draws import Floats

_SUITINGS = ("SHS", "SCS", "SSH", "SSS")
"""All that a pay table asks of suits: the player's two differ in colour, share it, share a suit, or all three do."""


def side_values(rules: Rules, seen: Iterable[Card] = ()) -> dict[SideBet, float]:
    """The player's gain for each unit on each of the table's side bets, after these cards of the shoe."""
    gone = Counter(seen)
    left, same = np.array([rules.decks - gone[card] for card in DECK], dtype=float), np.eye(len(DECK))
    ways = (left[:, None] * (left - same))[:, :, None] * (left - same[:, None] - same)
    return {bet: float((ways * odds_by_cards(bet)).sum() / ways.sum()) for bet in rules.side_bets}


@cache
def odds_by_cards(bet: SideBet) -> Floats:
    """By the player's two cards and the up card, each in the order of `DECK`."""
    by_rank = np.zeros((len(RANKS),) * 3 + (len(_SUITINGS),))
    for (first, second), up in product(combinations_with_replacement(range(len(RANKS)), 2), range(len(RANKS))):
        by_rank[first, second, up] = by_rank[second, first, up] = [
            best_line(bet, (RANKS[first] + suits[0], RANKS[second] + suits[1]), RANKS[up] + suits[2])[1]
            for suits in _SUITINGS
        ]
    rank = np.array([RANKS.index(card[0]) for card in DECK])
    suit, red = np.array([card[1] for card in DECK]), np.array([card[1] in "HD" for card in DECK])
    suited = suit[:, None] == suit
    suiting = ((red[:, None] == red).astype(int) + suited)[:, :, None] + (suited[:, :, None] & suited[:, None])
    odds: Floats = by_rank[rank[:, None, None], rank[:, None], rank, suiting]
    return odds
