"""What a run adds up to. The engines play a flat bet, which changes no move, so any ramp can be laid over them."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple, Self

from .ramp import MOST_COUNT, Ramp

BET = 100
_RARE = 0.005
"""The share of rounds below which the outermost counts are taken together."""


class Outcome(NamedTuple):
    """One round, with a `BET` on each spot and on each side bet."""

    before: int
    """The count before the deal."""
    net: int
    spots: int = 1
    sides: tuple[int, ...] = ()
    """Each side bet's net, which `net` leaves out."""


Tally = Counter[Outcome]


class Totals(NamedTuple):
    """Whole cents, so that a seed gives the same result on any number of cores."""

    rounds: int
    bets: int
    """The initial bets, on every spot."""
    net: int
    squares: int

    @classmethod
    def of(cls, tally: Tally, ramp: Ramp | None = None) -> Self:
        """Side bets count only if the ramp has them."""
        rounds = bets = net = squares = 0
        for (count, flat, spots, sides), times in tally.items():
            bet = ramp.bet(count) if ramp else BET
            won = flat * bet // BET
            if ramp and ramp.side and bet:
                won += sum(side * stake for side, stake in zip(sides, ramp.side.values(), strict=True)) // BET
            rounds, bets = rounds + times, bets + times * bet * spots
            net, squares = net + times * won, squares + times * won**2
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

    def score(self, error: float = 0) -> float | None:
        """Dollars won in 100 rounds, with the bets scaled to a $10,000 bankroll and a 13.5% risk. A loser has none."""
        win = self.win + error
        return 1e6 * win**2 / self.variance if win > 0 and self.variance else None

    def risk_of_ruin(self, bankroll: int, error: float = 0) -> float:
        """The chance of ever losing it all, if the true win is the measured one plus `error`."""
        win = self.win + error
        if not self.variance:
            return float(win < 0)
        return math.exp(-2 * win * bankroll / self.variance) if win > 0 else 1.0

    def trip_risk(self, bankroll: int, rounds: int) -> float:
        """The chance of losing it all at some point in so many rounds, for a Brownian motion with drift."""
        if not self.variance:
            return float(self.win * rounds <= -bankroll)
        deviation = math.sqrt(self.variance * rounds)
        direct, mirrored = ((-bankroll + sign * self.win * rounds) / deviation for sign in (-1, 1))
        if mirrored < -30:
            # The product below would be a huge number times a tiny one, and this is its limit.
            return _normal_below(direct) + math.exp(-(direct**2) / 2) / math.sqrt(math.tau) / -mirrored
        return _normal_below(direct) + math.exp(-2 * self.win * bankroll / self.variance) * _normal_below(mirrored)


def _normal_below(deviations: float) -> float:
    return math.erfc(-deviations / math.sqrt(2)) / 2


def by_count(tally: Tally, least: int = -MOST_COUNT, most: int = MOST_COUNT) -> dict[int, Tally]:
    """In rising order. The first and last hold all that lie beyond them."""
    parts: defaultdict[int, Tally] = defaultdict(Counter)
    for outcome, times in sorted(tally.items()):
        parts[max(least, min(outcome.before, most))][outcome] = times
    return parts


def by_common_count(tally: Tally) -> dict[int, Tally]:
    enough = _RARE * tally.total()
    common = [count for count, part in by_count(tally).items() if part.total() >= enough]
    return by_count(tally, min(common), max(common))


def side_totals(tally: Tally, place: int, ramp: Ramp) -> Totals:
    """One of the side bets by itself, at a `BET` on each round that the ramp plays."""
    alone: Tally = Counter()
    for outcome, times in tally.items():
        alone[Outcome(outcome.before, outcome.sides[place])] += times
    return Totals.of(alone, Ramp(tuple((count, BET * bool(bet)) for count, bet in ramp.steps)))
