"""Each player's totals, and a sparkline of their funds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from blackjack_protocol import events as e
from blackjack_protocol.game.ledger import Record
from blackjack_protocol.game.people import Names
from blackjack_protocol.text import show_money
from blackjack_protocol.view.closing import BLOCKS, sparkline

from ..read.lines import Damage, UntilError
from ..read.steps import Folded
from .formats import as_table
from .players import is_player
from .results import settled_beside

_WIDTH = 20


class Totals(Struct):
    """`net` includes `insurance` and side bets, and leaves out `rebought`. `trend` is a sparkline of `funds`."""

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


class _Account(Record):
    """`samples` are the funds after `every` so many `changes`. When they get too many, every other one goes."""

    lost: int = 0
    bet: int = 0
    insurance: int = 0
    rebought: int = 0
    samples: list[int] = field(default_factory=list)
    every: int = 1
    changes: int = 0

    def settle(self, step: Folded, settled: e.Settled, result: e.SettledSeat) -> None:
        self.count(self.name, settled, result)
        for hand in settled.hands:
            if hand.seat == result.seat:
                self.lost += hand.net < 0
                self.bet += hand.bet
        for wager in settled_beside(step, settled, result.seat):
            self.insurance += wager.net * (wager.kind == "insurance")
        self.sample()

    def sample(self) -> None:
        self.samples = self.samples or [self.funds - self.profit - self.rebought]
        self.changes += 1
        if self.changes % self.every == 0:
            self.samples.append(self.funds)
            if len(self.samples) > 4 * _WIDTH:
                self.samples, self.every = self.samples[::2], self.every * 2

    def totals(self, blocks: str) -> Totals:
        hands = self.hands, self.won, self.lost, self.hands - self.won - self.lost
        trend = sparkline(self.samples + [self.funds] * bool(self.changes % self.every), _WIDTH, blocks)
        return Totals(self.name, *hands, self.bet, self.insurance, self.profit, self.rebought, self.funds, trend)


def summary(steps: Iterable[Folded], player: str | None = None, blocks: str = BLOCKS) -> Iterator[Totals]:
    """The players who have had a hand settled, biggest winner first. `Damage` is raised after what came before it."""
    accounts = defaultdict[str, _Account](lambda: _Account(""))
    names, listed, seats = Names(), dict[str, _Account](), dict[int, _Account]()
    with UntilError(steps, Damage) as sound:
        for step in sound:
            for event in step.commit.events:
                if type(event) is e.Dealt:
                    for hand in event.hands:
                        account = seats[hand.seat] = accounts[hand.player]
                        if is_player(hand, player):
                            # Names go by the order of dealing, to be the same as in the list of hands.
                            account.name, listed[hand.player] = names.of(hand.player, hand.name), account
                elif type(event) is e.Settled:
                    for result in event.seats:
                        if result.seat in seats:
                            seats[result.seat].settle(step, event, result)
                elif type(event) is e.Joined:
                    seats[event.seat] = accounts[event.player]
                    seats[event.seat].funds = event.funds
                elif type(event) is e.Rebought and event.seat in seats:
                    seats[event.seat].rebought += event.amount
                    seats[event.seat].funds += event.amount
                    seats[event.seat].sample()
        played = sorted((account for account in listed.values() if account.hands), key=lambda account: -account.profit)
        yield from (account.totals(blocks) for account in played)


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
