"""The players' moves."""

from typing import assert_never

from blackjack_protocol import Refusal, State
from blackjack_protocol.events import Doubled, Hit, Insured, Move, Split, Stood, Surrendered
from blackjack_protocol.moves import insurance_price
from blackjack_protocol.state import Seat, Turn
from blackjack_protocol.wording import seat_name

from .dealer import carry_on
from .draft import Draft
from .shoe import next_cards


def turn_of(state: State, seat: Seat, number: int | None = None) -> Turn:
    """The open turn, if it is this seat's and the one that the player means."""
    turn = state.turn
    if number is not None and (turn is None or turn.turn != number):
        raise Refusal("stale_turn", "That turn is over. Look at the table again before you move.")
    if turn is None:
        raise Refusal("wrong_phase", "No hand is being played. Place a bet first.")
    if turn.seat != seat.seat:
        raise Refusal("not_your_turn", f"It is {seat_name(state, turn.seat)}'s turn. Wait for yours.")
    return turn


def play(draft: Draft, seat: Seat, move: Move, number: int | None) -> None:
    turn = turn_of(draft.state, seat, number)
    if move not in turn.moves:
        raise Refusal("illegal_move", f"You cannot {move} now. Your moves are: {', '.join(turn.moves)}.")
    match move:
        case "hit":
            draft.emit(Hit(turn.seat, turn.hand, *next_cards(draft, 1)))
        case "stand":
            draft.emit(Stood(turn.seat, turn.hand, timed_out=False))
        case "double":
            draft.emit(Doubled(turn.seat, turn.hand, *next_cards(draft, 1)))
        case "split":
            first, second = next_cards(draft, 2)
            draft.emit(Split(turn.seat, turn.hand, (first, second)))
        case "surrender":
            draft.emit(Surrendered(turn.seat, turn.hand))
        case "insure":
            draft.emit(Insured(turn.seat, insurance_price(seat)))
        case "decline":
            draft.emit(Insured(turn.seat, 0))
        case _:
            assert_never(move)
    carry_on(draft)


def time_out(draft: Draft, turn: Turn) -> None:
    if "decline" in turn.moves:
        draft.emit(Insured(turn.seat, 0, timed_out=True))
    else:
        draft.emit(Stood(turn.seat, turn.hand, timed_out=True))
    carry_on(draft)
