"""Logs from before version 2 kept cards back for the worst round. These say what such a log may have done."""

from blackjack_protocol import State
from blackjack_protocol.cards import PIPS
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.game.state import Seat
from blackjack_protocol.rules import DECK_PIPS, hands_covered


def players_covered(state: State) -> int:
    """How many could play the worst round from the cards left."""
    pips = state.rules.decks * DECK_PIPS - sum(map(PIPS.__getitem__, state.shoe.seen))
    return hands_covered(pips) // state.rules.max_hands


def surely_awaited(state: State) -> list[Seat]:
    """Without the latest arrivals, who had to let a round go by when the shoe did not cover them."""
    late = awaited(state)
    if not late or len(state.seats) <= (covered := players_covered(state)):
        return late
    first = sorted(state.seats, key=lambda seat: (not seat.bet, seat.active_at, seat.seat))[:covered]
    return [seat for seat in late if seat in first]
