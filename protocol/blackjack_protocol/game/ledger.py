"""What the state forgets: the record of everyone who has played a hand, for all time and for tonight.

A visitor who is never dealt in leaves nothing here, and a player's entry has a bounded size however long they play.
"""

import heapq

from msgspec import Struct, field

from .. import events as e
from ..cards import is_natural
from .state import State

MOST_POINTS = 48
"""A night's chart has at most this many steps. Each covers one round at first, then two, then four."""
MOST_PLACES = 20
COUNTED = frozenset((e.Settled, e.Dealt, e.Left, e.NightEnded))
"""The ledger need not be shown any other event."""


class Record(Struct, gc=False):
    """A player's results over some rounds. `funds` are as of the last settlement, or of leaving."""

    name: str
    funds: int = 0
    profit: int = 0
    hands: int = 0
    won: int = 0

    def count(self, name: str, settled: e.Settled, result: e.SettledSeat) -> None:
        self.name, self.funds = name, result.funds
        self.profit += result.net
        for hand in settled.hands:
            if hand.seat == result.seat:
                self.hands += 1
                self.won += hand.net > 0


class Tonight(Record):
    """`chart` has the funds after each step that was played in, and those before the first."""

    chart: dict[int, int] = field(default_factory=dict)


class Night(Struct):
    """It begins after round `after`, and each step of its chart is `stride` rounds."""

    number: int = 1
    after: int = 0
    stride: int = 1
    over: bool = False
    players: dict[str, Tonight] = {}
    best: e.NotableHand | None = None
    worst: e.NotableHand | None = None

    def step_of(self, round: int) -> int:
        return -((self.after - round) // self.stride)

    def count(self, state: State, settled: e.Settled) -> None:
        while (step := self.step_of(settled.round)) > MOST_POINTS:
            self.stride *= 2
            for tonight in self.players.values():
                tonight.chart = _halved(tonight.chart)
        for result in settled.seats:
            if result.player not in self.players:
                self.players[result.player] = Tonight("", chart={step - 1: result.funds - result.net})
            tonight = self.players[result.player]
            tonight.count(state.seat(result.seat).name, settled, result)
            tonight.chart[step] = result.funds
        for hand in settled.hands:
            if hand.net > (self.best.net if self.best else 0):
                self.best = _notable(state, settled, hand)
            elif hand.net < (self.worst.net if self.worst else 0):
                self.worst = _notable(state, settled, hand)

    def leaders(self) -> list[str]:
        return heapq.nlargest(MOST_PLACES, self.players, key=lambda player: self.players[player].profit)

    def ending(self, state: State) -> e.NightEnded:
        """The leaders, and whoever else still has a seat."""
        steps = range(self.step_of(state.round) + 1)
        listed = {*self.leaders(), *(seat.player for seat in state.seats)}
        rows = [_row(player, tonight, steps) for player, tonight in self.players.items() if player in listed]
        return e.NightEnded(
            self.number,
            tuple(min(self.after + step * self.stride, state.round) for step in steps),
            len(self.players),
            tuple(sorted(rows, key=lambda row: -row.tonight)),
            self.best,
            self.worst,
        )


class Ledger(Struct):
    records: dict[str, Record] = {}
    night: Night = field(default_factory=Night)

    def follow(self, state: State, event: e.Event) -> None:
        """Count an event. `state` is any from before it in which its players have their seats."""
        if type(event) is e.Settled:
            self.night.count(state, event)
            for result in event.seats:
                record = self.records.get(result.player) or self.records.setdefault(result.player, Record(""))
                record.count(state.seat(result.seat).name, event, result)
        elif type(event) is e.Dealt:
            if self.night.over:
                self.night = Night(self.night.number + 1, event.round - 1)
        elif type(event) is e.Left:
            if leaver := self.records.get(state.seat(event.seat).player):
                leaver.funds = event.funds
        elif type(event) is e.NightEnded:
            self.night.over = True


def night_is_due(state: State) -> bool:
    return state.last_round is not None and state.phase == "betting" and state.round >= state.last_round


def _halved(funds: dict[int, int]) -> dict[int, int]:
    (first, opening), *played = funds.items()
    return {first // 2: opening} | {(step + 1) // 2: amount for step, amount in played}


def _row(player: str, tonight: Tonight, steps: range) -> e.NightStanding:
    trend: list[int | None] = []
    funds = None
    for step in steps:
        trend.append(funds := tonight.chart.get(step, funds))
    return e.NightStanding(
        player, tonight.name, tonight.funds, tonight.profit, tonight.hands, tonight.won, tuple(trend)
    )


def _notable(state: State, settled: e.Settled, hand: e.SettledHand) -> e.NotableHand:
    seat = state.seat(hand.seat)
    natural = (
        is_natural(hand.cards)
        and sum((other.seat, other.spot) == (hand.seat, hand.spot) for other in settled.hands) == 1
    )
    cards = hand.cards, settled.dealer_cards
    return e.NotableHand(settled.round, seat.player, seat.name, *cards, hand.bet, hand.net, natural)
