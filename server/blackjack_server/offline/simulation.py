"""Many rounds on the real `decide`: one player, a flat bet, and funds that never limit play.

Rounds are played in batches of a fixed size, each at its own table with its own seed, and the sums
are whole cents. So a seed gives the same result on any number of cores.
"""

import contextlib
import functools
import math
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator
from enum import StrEnum
from multiprocessing.pool import Pool
from typing import NamedTuple

from msgspec.structs import asdict, replace

from blackjack_protocol import Rules, State, requests
from blackjack_protocol.events import Move
from blackjack_protocol.moves import dealer_draws
from blackjack_protocol.shuffle import seeded_secret
from blackjack_protocol.state import Turn
from blackjack_protocol.strategy import read_chart

from ..game import Player
from .table import OfflineTable

BATCH = 2000
_BET = 100
_PLAYER = Player("simulated", "Simulated")

Chooser = Callable[[State, Turn], Move]


class Strategy(StrEnum):
    BASIC = "basic"
    EXACT = "exact"
    DEALER = "dealer"


class Totals(NamedTuple):
    rounds: int = 0
    net: int = 0
    squares: int = 0

    @property
    def house_edge(self) -> float:
        """Per initial bet."""
        return -self.net / (self.rounds * _BET)

    @property
    def margin(self) -> float | None:
        """Half the width of the 95% confidence interval. One round has none."""
        if self.rounds < 2:
            return None
        variance = (self.squares * self.rounds - self.net**2) / (self.rounds * (self.rounds - 1))
        return 1.96 * math.sqrt(variance / self.rounds) / _BET


def simulate(
    rules: Rules, rounds: int, strategy: Strategy, seed: int, workers: int | None = None
) -> Generator[Totals, None, None]:
    """Yield the running totals after each batch. Closing the generator ends its processes."""
    choose = _chooser(strategy, rules)
    play = functools.partial(_play_batch, rules, choose, seed, rounds)
    batches, totals = range(0, rounds, BATCH), Totals()
    workers = min(workers or _cores(), len(batches))
    with _pool(workers) if workers > 1 else contextlib.nullcontext() as pool:
        for batch in pool.imap(play, batches) if pool else map(play, batches):
            totals = Totals(*map(sum, zip(totals, batch, strict=True)))
            yield totals


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def _pool(workers: int) -> Iterator[Pool]:
    # Workers inherit the ignoring, so Ctrl-C reaches only this process, even while they start.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(workers)
    finally:
        signal.signal(signal.SIGINT, before)
    with pool:
        yield pool


def _play_batch(rules: Rules, choose: Chooser, seed: int, rounds: int, first: int) -> Totals:
    table = OfflineTable()
    rich = replace(rules, starting_funds=10**9, min_bet=_BET, max_bet=_BET, bet_choices=None)
    own_seed = int.from_bytes(seeded_secret(seed, first))
    table.request(_PLAYER, requests.Create("", table.name, rules=asdict(rich), seed=own_seed))
    table.request(_PLAYER, requests.Join("", table.name))
    bet = requests.Bet("", table.name, _BET)
    moves = {move: kind("", table.name) for move, kind in requests.MOVE_REQUESTS.items()}
    nets = []
    for _ in range(min(BATCH, rounds - first)):
        table.request(_PLAYER, bet)
        while turn := (state := table.game.state).turn:
            table.request(_PLAYER, moves[choose(state, turn)])
        assert state.settled
        nets.append(state.settled.seats[0].net)
    return Totals(len(nets), sum(nets), sum(net * net for net in nets))


def _chooser(strategy: Strategy, rules: Rules) -> Chooser:
    match strategy:
        case Strategy.BASIC:
            return _by_the_chart
        case Strategy.EXACT:
            return _as_advised
        case Strategy.DEALER:
            return functools.partial(_as_a_dealer, replace(rules, dealer_always_plays=True))


def _by_the_chart(state: State, turn: Turn) -> Move:
    from ..advisor.chart import ranking

    cards = state.seats[0].hands[turn.hand].cards
    return read_chart(lambda row: ranking(state.rules, row, state.dealer[0]), cards, turn.moves)


def _as_advised(state: State, turn: Turn) -> Move:
    from ..advisor import advise_turn

    return advise_turn(state).best


def _as_a_dealer(rules: Rules, state: State, turn: Turn) -> Move:
    if "decline" in turn.moves:
        return "decline"
    return "hit" if dealer_draws(State(rules, dealer=state.seats[0].hands[0].cards)) else "stand"
