"""The players' moves: made in a turn, planned ahead of it, or left to the clock."""

from blackjack_protocol import Refusal
from blackjack_protocol.events import Move, Planned
from blackjack_protocol.game.moves import INSURANCE_MOVES, may_plan, passing
from blackjack_protocol.game.refusals import check_move, check_turn
from blackjack_protocol.game.state import Seat, Turn
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.requests import Plan

from .dealer import carry_on, make_move
from .draft import Draft


def play(draft: Draft, seat: Seat, move: Move, number: int | None) -> None:
    turn = check_turn(draft.state, seat, number)
    check_move(draft.state, turn, move)
    make_move(draft, seat, turn.hand, move, turn.moves)
    carry_on(draft)


def plan(draft: Draft, seat: Seat, request: Plan) -> None:
    state = draft.state
    if request.round != state.round or not may_plan(state, seat):
        raise Refusal("stale_turn", lazy_tr("There is no first move left for you to plan in this round."))
    if request.move in INSURANCE_MOVES:
        raise Refusal("illegal_move", lazy_tr("Insurance is always asked. Plan the move that comes after it."))
    if request.move != seat.planned:
        draft.emit(Planned(seat.seat, request.move))


def time_out(draft: Draft, turn: Turn) -> None:
    draft.emit(passing(turn.seat, turn.hand, turn.moves, timed_out=True))
    carry_on(draft)
