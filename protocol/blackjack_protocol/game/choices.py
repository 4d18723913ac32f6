"""The moves in a commit that players chose, in a turn or ahead of it, and what each had riding on it."""

from collections.abc import Iterator

from msgspec.structs import replace

from .. import events as e
from .folding import transitions
from .moves import EARLY_MOVES, chosen_move, insurance_price, move_of, moves_of, next_offer
from .state import State, Turn


def choices(state: State, commit: e.Commit) -> Iterator[tuple[State, e.Move]]:
    """Each with the state in which it was played."""
    if state.turn and (move := chosen_move(commit)):
        yield state, move
    yield from planned_choices(state, commit)


def planned_choices(state: State, commit: e.Commit) -> Iterator[tuple[State, e.Move]]:
    """A planned move has no turn in the log, so its state is given the turn that it stood in for."""
    for before, event, _ in transitions(state, commit) if any(seat.planned for seat in state.seats) else ():
        if isinstance(event, e.MoveEvent) and before.turn is None and not (seat := before.seat(event.seat)).leaving:
            moves = EARLY_MOVES if next_offer(before) else moves_of(before, seat, 0)
            yield replace(before, turn=Turn(0, seat.seat, 0, moves, None)), move_of(event)


def stake_of(state: State) -> int:
    """What the open turn's values are a share of: the hand's bet or, for insurance, that of every spot covered."""
    assert state.turn
    seat = state.seat(state.turn.seat)
    return 2 * insurance_price(seat) if "insure" in state.turn.moves else seat.hands[state.turn.hand].bet
