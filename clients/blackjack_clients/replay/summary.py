"""Each player's totals, and the course of their funds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from blackjack_protocol import events as e
from blackjack_protocol.money import show_money

from .columns import columns
from .history import is_player
from .lines import Damage
from .results import Names
from .steps import Step

_WIDTH = 20
BLOCKS, ASCII_BLOCKS = "▁▂▃▄▅▆▇█", "_.-:=+*#"


class Totals(Struct):
    """`net` includes `insurance`, and leaves out `rebought`. `trend` is a sparkline of `funds`."""

    player: str
    hands: int = 0
    won: int = 0
    lost: int = 0
    pushed: int = 0
    bet: int = 0
    insurance: int = 0
    net: int = 0
    rebought: int = 0
    funds: int = 0
    trend: str = ""


class _Course:
    """Evenly spaced samples of a series of any length: when they get too many, every other one goes."""

    def __init__(self) -> None:
        self._samples: list[int] = []
        self._every, self._count, self._last = 1, 0, 0

    def add(self, funds: int) -> None:
        if self._count % self._every == 0:
            self._samples.append(funds)
            if len(self._samples) > 4 * _WIDTH:
                self._samples, self._every = self._samples[::2], self._every * 2
        self._count, self._last = self._count + 1, funds

    def sparkline(self, blocks: str) -> str:
        points = self._samples + [self._last] * bool((self._count - 1) % self._every)
        if len(points) > _WIDTH:
            points = [points[index * (len(points) - 1) // (_WIDTH - 1)] for index in range(_WIDTH)]
        low, high = min(points), max(points)
        return "".join(blocks[(point - low) * 7 // (high - low) if high > low else 3] for point in points)


class _Account:
    def __init__(self) -> None:
        self.totals, self.course = Totals(""), _Course()

    def settle(self, result: e.SettledSeat, settled: e.Settled) -> None:
        totals = self.totals
        if not totals.hands:
            self.course.add(result.funds - result.net)
        self.course.add(result.funds)
        totals.funds = result.funds
        totals.net += result.net
        totals.insurance += result.net
        for hand in settled.hands:
            if hand.seat == result.seat:
                totals.hands += 1
                totals.won += hand.net > 0
                totals.lost += hand.net < 0
                totals.pushed += hand.net == 0
                totals.bet += hand.bet
                totals.insurance -= hand.net

    def rebuy(self, amount: int) -> None:
        self.totals.rebought += amount
        self.totals.funds += amount
        self.course.add(self.totals.funds)


def summary(steps: Iterable[Step], player: str | None = None, blocks: str = BLOCKS) -> Iterator[Totals]:
    """The players who have had a hand settled, biggest winner first. `Damage` is raised after what came before it."""
    names, accounts, damage = Names(), defaultdict[str, _Account](_Account), None
    try:
        for step in steps:
            for event in step.commit.events:
                if type(event) is e.Dealt:
                    for hand in event.hands:
                        if is_player(hand, player):
                            accounts[hand.player].totals.player = names.of(hand.player, hand.name)
                elif type(event) is e.Settled:
                    for result in event.seats:
                        if result.player in accounts:
                            accounts[result.player].settle(result, event)
                elif type(event) is e.Rebought:
                    for seat in step.after.seats:
                        if seat.seat == event.seat and seat.player in accounts:
                            accounts[seat.player].rebuy(event.amount)
    except Damage as error:
        damage = error
    for account in sorted(accounts.values(), key=lambda account: -account.totals.net):
        if account.totals.hands:
            account.totals.trend = account.course.sparkline(blocks)
            yield account.totals
    if damage:
        raise damage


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
    return columns(Totals.__struct_fields__, cells, "<>>>>>>>>><")
