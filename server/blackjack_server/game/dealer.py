"""The dealer's part: moving the round on to the next decision, or to its end."""

from blackjack_protocol.cards import PIPS
from blackjack_protocol.events import DealerDrew, DealerRevealed, Insured, Left, Move, Stood, TurnStarted
from blackjack_protocol.game.moves import (
    INSURANCE_MOVES,
    dealer_draws,
    moves_of,
    next_to_insure,
    next_to_play,
    shoe_is_spent,
)
from blackjack_protocol.game.payouts import settlement

from .draft import Draft
from .shoe import hole_card, next_cards, retire_shoe


def carry_on(draft: Draft) -> None:
    """Start the next turn, deciding for those who are leaving, or else finish the round."""
    while seat := next_to_insure(draft.state):
        if not seat.leaving:
            return _start_turn(draft, seat.seat, 0, INSURANCE_MOVES)
        draft.emit(Insured(seat.seat, 0))
    if not _peek_finds_natural(draft):
        while due := next_to_play(draft.state):
            seat, hand = due
            if not seat.leaving:
                return _start_turn(draft, seat.seat, hand, moves_of(draft.state, seat, hand))
            draft.emit(Stood(seat.seat, hand, timed_out=False))
    return _finish(draft)


def start_clock(draft: Draft) -> None:
    """Someone else wants to play, so a turn without a clock gets one."""
    turn = draft.state.turn
    if turn and turn.deadline is None and not draft.state.paused:
        draft.emit(TurnStarted(turn.turn, turn.seat, turn.hand, turn.moves, _turn_deadline(draft)))


def _turn_deadline(draft: Draft) -> int:
    return draft.now + draft.state.rules.turn_seconds * 1000


def _start_turn(draft: Draft, seat: int, hand: int, moves: tuple[Move, ...]) -> None:
    deadline = _turn_deadline(draft) if len(draft.state.seats) > 1 and not draft.state.paused else None
    draft.emit(TurnStarted(draft.state.last_turn + 1, seat, hand, moves, deadline))


def _peek_finds_natural(draft: Draft) -> bool:
    up = PIPS[draft.state.dealer[0]]
    return draft.state.rules.peek and up in (1, 10) and up + PIPS[hole_card(draft)] == 11


def _finish(draft: Draft) -> None:
    draft.emit(DealerRevealed(hole_card(draft)))
    while dealer_draws(draft.state):
        draft.emit(DealerDrew(*next_cards(draft, 1)))
    draft.emit(settlement(draft.state))
    for seat in draft.state.seats:
        if seat.leaving:
            draft.emit(Left(seat.seat, seat.funds, "left"))
    if shoe_is_spent(draft.state):
        retire_shoe(draft)
