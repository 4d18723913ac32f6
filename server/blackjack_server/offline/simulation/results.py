"""What a run adds up to. The engines play a flat bet, which changes no move, so any ramp can be laid over them."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple, Self

from .ramp import MOST_COUNT, Ramp

BET = 100
Tally = Counter[tuple[int, int]]
"""How many rounds there were for each count before the deal and each net of a `BET`."""


class Totals(NamedTuple):
    """Whole cents, so that a seed gives the same result on any number of cores."""

    rounds: int
    bets: int
    """The initial bets."""
    net: int
    squares: int

    @classmethod
    def of(cls, tally: Tally, ramp: Ramp | None = None) -> Self:
        rounds = bets = net = squares = 0
        for (count, flat), times in tally.items():
            bet = ramp.bet(count) if ramp else BET
            won = flat * bet // BET
            rounds, bets, net, squares = rounds + times, bets + times * bet, net + times * won, squares + times * won**2
        return cls(rounds, bets, net, squares)

    @property
    def house_edge(self) -> float:
        """Per initial bet."""
        return -self.net / self.bets if self.bets else 0.0

    @property
    def win(self) -> float:
        """The mean of a round, whether it was bet on or sat out."""
        return self.net / self.rounds

    @property
    def variance(self) -> float:
        return (self.squares * self.rounds - self.net**2) / (self.rounds * max(self.rounds - 1, 1))

    @property
    def win_margin(self) -> float:
        """Half the width of the 95% confidence interval."""
        return 1.96 * math.sqrt(self.variance / self.rounds)

    @property
    def margin(self) -> float | None:
        """The same for the edge. One round has none."""
        return self.win_margin / (self.bets / self.rounds) if self.rounds > 1 and self.bets else None

    def risk_of_ruin(self, bankroll: int, error: float = 0) -> float:
        """The chance of ever losing it all, if the true win is the measured one plus `error`."""
        win = self.win + error
        if not self.variance:
            return float(win < 0)
        return math.exp(-2 * win * bankroll / self.variance) if win > 0 else 1.0


def by_count(tally: Tally, least: int = -MOST_COUNT, most: int = MOST_COUNT) -> dict[int, Tally]:
    """In rising order. The first and last hold all that lie beyond them."""
    parts: defaultdict[int, Tally] = defaultdict(Counter)
    for (count, net), times in sorted(tally.items()):
        parts[max(least, min(count, most))][count, net] = times
    return parts
