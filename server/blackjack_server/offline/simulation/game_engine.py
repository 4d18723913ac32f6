"""Rounds on the real `decide`."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import asdict, replace

from blackjack_protocol import Rules, State
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import count_of
from blackjack_protocol.game.state import Turn
from blackjack_protocol.wire import requests

from ...game import Player
from .. import OfflineTable
from .plan import Plan
from .ramp import MOST_COUNT
from .results import BET, Tally

BATCH = 2000
_PLAYER = Player("simulated", "Simulated")


def play_batch(rules: Rules, plan: Plan, seed: int, rounds: int) -> Tally:
    return Counter(islice(played(rules, plan, seed), rounds))


def played(rules: Rules, plan: Plan, seed: int) -> Iterator[tuple[int, int]]:
    """Without end, the count before each round at a new table, and the round's net."""
    table = OfflineTable()
    rich = replace(rules, starting_funds=10**9, min_bet=BET, max_bet=BET, bet_choices=None)
    table.request(_PLAYER, requests.Create("", table.name, rules=asdict(rich), seed=seed))
    table.request(_PLAYER, requests.Join("", table.name))
    bet = requests.Bet("", table.name, BET)
    moves = {move: kind("", table.name) for move, kind in requests.MOVE_REQUESTS.items()}
    while True:
        count = _count(plan, table.game.state)
        table.request(_PLAYER, bet)
        while turn := (state := table.game.state).turn:
            table.request(_PLAYER, moves[_move(plan, state, turn)])
        assert state.settled
        yield max(-MOST_COUNT, min(count, MOST_COUNT)), state.settled.seats[0].net


def _count(plan: Plan, state: State) -> int:
    return count_of(plan.system, state.rules.decks, state.shoe.seen).acting if plan.system else 0


def _move(plan: Plan, state: State, turn: Turn) -> Move:
    if plan.cells:
        return plan.move(state.seats[0].hands[turn.hand].cards, state.dealer[0], turn.moves, _count(plan, state))
    from ...advisor import advise_turn

    return advise_turn(state).best
