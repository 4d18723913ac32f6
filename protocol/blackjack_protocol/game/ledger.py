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
    """`funds` are as of the last settlement, or of leaving."""

    name: str
    funds: int = 0
    profit: int = 0
    hands: int = 0
    won: int = 0


class Tonight(Struct):
    """`funds` are by step of the chart: those after each step that was played in, and those before the first."""

    name: str
    funds: dict[int, int]
    net: int = 0
    hands: int = 0
    won: int = 0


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
                tonight.funds = _halved(tonight.funds)
        for result in settled.seats:
            name = state.seat(result.seat).name
            if result.player not in self.players:
                self.players[result.player] = Tonight(name, {step - 1: result.funds - result.net})
            tonight = self.players[result.player]
            tonight.name = name
            tonight.net += result.net
            tonight.funds[step] = result.funds
            for hand in settled.hands:
                if hand.seat == result.seat:
                    tonight.hands += 1
                    tonight.won += hand.net > 0
                    if hand.net > (self.best.net if self.best else 0):
                        self.best = _notable(state, settled, hand)
                    elif hand.net < (self.worst.net if self.worst else 0):
                        self.worst = _notable(state, settled, hand)

    def ending(self, state: State) -> e.NightEnded:
        """The leaders, and whoever else still has a seat."""
        steps = range(self.step_of(state.round) + 1)
        leaders = heapq.nlargest(MOST_PLACES, self.players, key=lambda player: self.players[player].net)
        listed = {*leaders, *(seat.player for seat in state.seats)}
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
            self._settle(state, event)
        elif type(event) is e.Dealt:
            if self.night.over:
                self.night = Night(self.night.number + 1, event.round - 1)
        elif type(event) is e.Left:
            if record := self.records.get(state.seat(event.seat).player):
                record.funds = event.funds
        elif type(event) is e.NightEnded:
            self.night.over = True

    def _settle(self, state: State, settled: e.Settled) -> None:
        self.night.count(state, settled)
        for result in settled.seats:
            name = state.seat(result.seat).name
            record = self.records.get(result.player) or self.records.setdefault(result.player, Record(name))
            record.name, record.funds = name, result.funds
            record.profit += result.net
            for hand in settled.hands:
                if hand.seat == result.seat:
                    record.hands += 1
                    record.won += hand.net > 0


def night_is_due(state: State) -> bool:
    return state.last_round is not None and state.phase == "betting" and state.round >= state.last_round


def _halved(funds: dict[int, int]) -> dict[int, int]:
    (first, opening), *played = funds.items()
    return {first // 2: opening} | {(step + 1) // 2: amount for step, amount in played}


def _row(player: str, tonight: Tonight, steps: range) -> e.NightStanding:
    trend: list[int | None] = []
    funds = None
    for step in steps:
        trend.append(funds := tonight.funds.get(step, funds))
    return e.NightStanding(player, tonight.name, funds or 0, tonight.net, tonight.hands, tonight.won, tuple(trend))


def _notable(state: State, settled: e.Settled, hand: e.SettledHand) -> e.NotableHand:
    seat = state.seat(hand.seat)
    natural = is_natural(hand.cards) and sum(other.seat == hand.seat for other in settled.hands) == 1
    cards = hand.cards, settled.dealer_cards
    return e.NotableHand(settled.round, seat.player, seat.name, *cards, hand.bet, hand.net, natural)
