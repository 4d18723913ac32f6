"""Games played in a set way, to be reviewed."""

from blackjack_protocol import total
from blackjack_server.advisor.chart import chart_move

from .hands import Felt


def hand_of(state):
    return state.seat(state.turn.seat).hands[state.turn.hand].cards


def chart_player(state):
    return chart_move(state.rules, hand_of(state), state.dealer[0], state.turn.moves)


def dealer_copier(state):
    return "decline" if "decline" in state.turn.moves else "hit" if total(hand_of(state)) < 17 else "stand"


def played(choose, rounds, bet=None, **rules):
    """Ann alone, at $10 a round and never short of funds."""
    felt = Felt(starting_funds=10_000_000, **rules)
    for _ in range(rounds):
        felt.bet(**bet or {})
        while felt.state.turn:
            felt.moves(choose(felt.state))
    return felt
