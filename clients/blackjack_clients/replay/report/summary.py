"""Each player's totals, and a sparkline of their funds."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from blackjack_protocol import events as e
from blackjack_protocol.text import show_money
from blackjack_protocol.view.sparkline import BLOCKS, sparkline
from blackjack_protocol.view.standings import Names, Standing, Standings, ranked

from ..read.lines import Damage
from ..read.partial import UntilError
from ..read.steps import Step
from .formats import as_table
from .players import is_player

_WIDTH = 20


class Totals(Struct):
    """`net` includes `insurance`, and leaves out `rebought`. `trend` is a sparkline of `funds`."""

    player: str
    hands: int
    won: int
    lost: int
    pushed: int
    bet: int
    insurance: int
    net: int
    rebought: int
    funds: int
    trend: str


class _Samples:
    """Evenly spaced samples of a series of any length: when they get too many, every other one goes."""

    def __init__(self, first: int) -> None:
        self._samples = [first]
        self._every, self._count, self._last = 1, 1, first

    def add(self, funds: int) -> None:
        if self._count % self._every == 0:
            self._samples.append(funds)
            if len(self._samples) > 4 * _WIDTH:
                self._samples, self._every = self._samples[::2], self._every * 2
        self._count, self._last = self._count + 1, funds

    def sparkline(self, blocks: str) -> str:
        points = self._samples + [self._last] * bool((self._count - 1) % self._every)
        return sparkline(points, _WIDTH, blocks)


def summary(steps: Iterable[Step], player: str | None = None, blocks: str = BLOCKS) -> Iterator[Totals]:
    """The players who have had a hand settled, biggest winner first. `Damage` is raised after what came before it."""
    standings, funds = Standings(), dict[str, _Samples]()
    # Names go by the order of dealing and not of sitting down, to be the same as in the list of hands.
    names, listed = Names(), dict[str, str]()
    with UntilError(steps, Damage) as sound:
        for step in sound:
            for event in step.commit.events:
                if type(event) is e.Dealt:
                    for hand in event.hands:
                        if is_player(hand, player):
                            listed[hand.player] = names.of(hand.player, hand.name)
                for paid in standings.follow(event):
                    if paid.player not in funds:
                        funds[paid.player] = _Samples(paid.funds - paid.profit - paid.rebought)
                    funds[paid.player].add(paid.funds)
        for _, standing in ranked(standings.players[one] for one in listed):
            if standing.hands:
                yield _totals(listed[standing.player], standing, funds[standing.player].sparkline(blocks))


def _totals(name: str, of: Standing, trend: str) -> Totals:
    hands = of.hands, of.won, of.lost, of.pushed
    return Totals(name, *hands, of.bet, of.insurance, of.profit, of.rebought, of.funds, trend)


def summary_table(rows: Iterable[Totals]) -> Iterator[str]:
    cells = (
        (
            row.player,
            *(f"{count:,}" for count in (row.hands, row.won, row.lost, row.pushed)),
            show_money(row.bet),
            show_money(row.insurance, signed=True),
            show_money(row.net, signed=True),
            show_money(row.rebought),
            show_money(row.funds),
            row.trend,
        )
        for row in rows
    )
    return as_table(Totals.__struct_fields__, cells, "<>>>>>>>>><")
