"""The players' moves."""

from typing import assert_never

from blackjack_protocol.events import Doubled, Hit, Insured, Move, Split, Stood, Surrendered
from blackjack_protocol.game.moves import insurance_price
from blackjack_protocol.game.refusals import check_move, check_turn
from blackjack_protocol.game.state import Seat, Turn

from .dealer import carry_on
from .draft import Draft
from .shoe import next_cards


def play(draft: Draft, seat: Seat, move: Move, number: int | None) -> None:
    turn = check_turn(draft.state, seat, number)
    check_move(draft.state, turn, move)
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
