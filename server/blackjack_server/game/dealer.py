"""The dealer's part: moving the round on to the next decision, or to its end."""

from typing import assert_never

from blackjack_protocol.cards import PIPS
from blackjack_protocol.events import (
    DealerDrew,
    DealerRevealed,
    Doubled,
    Hit,
    Insured,
    Left,
    Move,
    Split,
    Surrendered,
    TurnStarted,
)
from blackjack_protocol.game.moves import (
    dealer_draws,
    insurance_price,
    moves_of,
    next_offer,
    next_to_play,
    passing,
    planned_move,
    shoe_is_spent,
)
from blackjack_protocol.game.payouts import settlement
from blackjack_protocol.game.state import Seat

from .draft import Draft
from .shoe import hole_card, next_cards, retire_shoe


def carry_on(draft: Draft) -> None:
    """Start the next turn, deciding for those who are leaving or have a plan, or else finish the round."""
    while due := next_offer(draft.state) or _after_the_peek(draft):
        seat, hand, moves = due
        if seat.leaving:
            draft.emit(passing(seat.seat, hand, moves))
        elif move := planned_move(seat, hand, moves):
            make_move(draft, seat, hand, move, moves)
        else:
            return _start_turn(draft, seat.seat, hand, moves)
    return _finish(draft)


def make_move(draft: Draft, seat: Seat, hand: int, move: Move, moves: tuple[Move, ...]) -> None:
    match move:
        case "hit":
            draft.emit(Hit(seat.seat, hand, *next_cards(draft, 1)))
        case "stand" | "decline":
            draft.emit(passing(seat.seat, hand, moves))
        case "double":
            draft.emit(Doubled(seat.seat, hand, *next_cards(draft, 1)))
        case "split":
            first, second = next_cards(draft, 2)
            draft.emit(Split(seat.seat, hand, (first, second)))
        case "surrender":
            draft.emit(Surrendered(seat.seat, hand))
        case "insure":
            draft.emit(Insured(seat.seat, insurance_price(seat)))
        case _:
            assert_never(move)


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


def _after_the_peek(draft: Draft) -> tuple[Seat, int, tuple[Move, ...]] | None:
    state = draft.state
    up = PIPS[state.dealer[0]]
    if state.rules.peek and up in (1, 10) and up + PIPS[hole_card(draft)] == 11:
        return None
    due = next_to_play(state)
    return due and (*due, moves_of(state, *due))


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
