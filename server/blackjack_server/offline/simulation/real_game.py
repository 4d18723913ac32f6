"""The `game` engine: every bet and move goes through the server's own `decide`."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import asdict, replace

from blackjack_protocol import Rules, State
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import count_of
from blackjack_protocol.game.state import Turn
from blackjack_protocol.rules import SIDE_BETS, make_rules
from blackjack_protocol.wire import requests

from ...game import Player
from .. import OfflineTable
from .plan import Plan
from .ramp import MOST_COUNT, MOST_SPOTS, at_count
from .results import BET, Outcome, Tally


def table_rules(rules: Rules, plan: Plan) -> Rules:
    """The rules with no limit on funds, spots or side bets. Raises `Refusal` if the players do not fit."""
    rich = replace(rules, starting_funds=10**9, min_bet=BET, max_bet=BET, bet_choices=None)
    return make_rules(None, asdict(replace(rich, seats=plan.others + 1, spots=MOST_SPOTS, side_bets=SIDE_BETS)))


def play_batch(rules: Rules, plan: Plan, seed: int, rounds: int) -> Tally:
    return Counter(islice(played(rules, plan, seed), rounds))


def played(rules: Rules, plan: Plan, seed: int) -> Iterator[Outcome]:
    """Without end, the rounds of a new table with these `table_rules`."""
    table, players = OfflineTable(), [Player(str(seat), f"Player {seat}") for seat in range(1, plan.others + 2)]
    table.request(players[0], requests.Create("", table.name, rules=asdict(rules), seed=seed))
    for player in players:
        table.request(player, requests.Join("", table.name))
    moves = {move: kind("", table.name) for move, kind in requests.MOVE_REQUESTS.items()}
    side: dict[str, int] = dict.fromkeys(plan.side_bets, BET)
    while True:
        count = max(-MOST_COUNT, min(_count(plan, table.game.state), MOST_COUNT))
        spots = at_count(plan.spots, count)
        for player in players[:-1]:
            table.request(player, requests.Bet("", table.name, BET))
        table.request(players[-1], requests.Bet("", table.name, BET, spots=spots, side=side))
        while turn := (state := table.game.state).turn:
            table.request(players[turn.seat - 1], moves[_move(plan, state, turn)])
        assert state.settled
        result = state.settled.seats[-1]
        sides = tuple(bet.net for bet in result.side)
        yield Outcome(count, result.net - sum(sides), spots, sides)


def _count(plan: Plan, state: State) -> int:
    return count_of(plan.system, state.rules.decks, state.cards_out).acting if plan.system else 0


def _move(plan: Plan, state: State, turn: Turn) -> Move:
    if chart := plan.chart if turn.seat > plan.others else plan.their_chart:
        cards = state.seat(turn.seat).hands[turn.hand].cards
        return chart.move(cards, state.dealer[0], turn.moves, _count(plan, state))
    from ...advisor import advise_turn

    return advise_turn(state).best
