"""The mean of the shoes that have a given count."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from blackjack_protocol import Rules
from blackjack_protocol.cards import DECK, PIPS, Card
from blackjack_protocol.game.counting import System, running_count, tag

_DEPTH = 2 / 3
"""How much of what the table deals is gone. Counts stray further late in a shoe, so this is past the middle."""
_REACH = 0.22
"""How far the unseen cards' mean tag may stray, in deviations of a tag. For Hi-Lo that is ten true counts."""


class MeanShoe(NamedTuple):
    """Its counts are those that a player acts on: true, or running for an unbalanced system."""

    decks: int
    left: float
    """How many cards are unseen."""
    tags: tuple[float, ...]
    squares: tuple[float, ...]
    """By value, the mean tag and its mean square. Red 7's sevens are not all alike."""
    end: float
    """The running count once every card is seen."""
    unit: float
    """The running count that adds 1 to the count."""
    neutral: float
    """The count at which the unseen cards are as in a full shoe."""
    reach: float
    """How far from that a count is worth an index."""

    def unseen(self, shown: Sequence[Card], count: float) -> tuple[float, ...]:
        """Each card is as much likelier to be left as its tag helps to make up the count."""
        copies = [4 * self.decks] * 9 + [16 * self.decks]
        for card in shown:
            copies[PIPS[card] - 1] -= 1
        cards = sum(copies)
        mean, square = (sum(n * x for n, x in zip(copies, xs, strict=True)) / cards for xs in (self.tags, self.squares))
        lean = ((self.end - count * self.unit) / self.left - mean) / (square - mean**2)
        return tuple(
            max(n * self.left / cards * (1 + lean * (tagged - mean)), 0)
            for n, tagged in zip(copies, self.tags, strict=True)
        )


@lru_cache(256)
def mean_shoe(rules: Rules, system: System) -> MeanShoe:
    left = (52 * rules.decks - 3) * (1 - _DEPTH * rules.penetration / 100)
    alike = [[tag(system, card) for card in DECK if PIPS[card] == value] for value in range(1, 11)]
    tags, squares = (tuple(sum(x**power for x in xs) / len(xs) for xs in alike) for power in (1, 2))
    drift, deviation = sum(map(sum, alike)) / 52, (sum(tag(system, card) ** 2 for card in DECK) / 52) ** 0.5
    end, unit = running_count(system, rules.decks, DECK * rules.decks), left / 52 if system.balanced else 1
    neutral, reach = (end - drift * left) / unit, _REACH * deviation * left / unit
    return MeanShoe(rules.decks, left, tags, squares, end, unit, neutral, reach)
