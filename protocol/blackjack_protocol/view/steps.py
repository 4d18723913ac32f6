"""A commit arrives whole. These are the steps in which it is shown: the deal in pieces, the dealer card by card."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from .. import events as e
from ..game.folding import states_of
from ..game.state import Hand, State

_DEAL, _DRAW, _RESULT_IN_VIEW = 0.18, 0.65, 2.0
_DEALERS = frozenset((e.DealerRevealed, e.DealerDrew, e.Settled))
_OF_THE_SHOE = e.Shuffled, e.ShoeRetired, e.ShoeCommitted
PLAY = frozenset((e.BetPlaced, e.Dealt, e.TurnStarted, e.Planned, *get_args(e.MoveEvent), *_DEALERS, *_OF_THE_SHOE))
"""The events that change neither who is at the table nor what its host has set."""
_BESIDE_THE_CARDS = {
    e.BetPlaced,
    e.Joined,
    e.Left,
    e.Leaving,
    e.SatOut,
    e.Rebought,
    e.ReshuffleAsked,
    e.Shuffled,
    *get_args(e.HostEvent),
    e.Planned,
    e.SeatPromised,
    e.AdminsNamed,
}


class Step(Struct, frozen=True, gc=False):
    """`event` leads from `before` to `state`. A piece of the deal has none, and its state is only for drawing.

    `pause` is how long the cards stay as they were before it, in seconds.
    """

    state: State
    pause: float = 0
    event: e.Event | None = None
    before: State = State()
    clears_result: bool = False

    @property
    def moves_cards(self) -> bool:
        return type(self.event) not in _BESIDE_THE_CARDS

    def pause_for(self, me: str | None) -> float:
        """Whoever has bet again has seen the last result. Anyone else is given time to."""
        seat = self.state.seat_of(me)
        return 0 if self.clears_result and seat and seat.bet else self.pause


def steps_of(state: State, commit: e.Commit) -> list[Step]:
    return steps_through(commit.events, states_of(state, commit))


def steps_through(events: Sequence[e.Event], states: Sequence[State]) -> list[Step]:
    """`states` has the one before the events, and the one after each."""
    steps = []
    for at, event in enumerate(events):
        before, after = states[at], states[at + 1]
        if type(event) is e.Dealt:
            clears = before.settled is not None
            first = _first_cards(after)
            steps.append(Step(replace(first, dealer=()), _RESULT_IN_VIEW if clears else 0, clears_result=clears))
            steps.append(Step(first, _DEAL))
            steps.append(Step(after, _DEAL, event, before))
        elif type(event) is e.NightEnded:
            just_settled = before.settled is not states[0].settled
            steps.append(Step(after, _RESULT_IN_VIEW if just_settled else 0, event, before))
        else:
            steps.append(Step(after, _DRAW if type(event) in _DEALERS else 0, event, before))
    return steps


def _first_cards(dealt: State) -> State:
    seats = [
        replace(seat, hands=tuple([Hand(hand.cards[:1], hand.bet, "open", hand.spot) for hand in seat.hands]))
        for seat in dealt.seats
    ]
    return replace(dealt, seats=tuple(seats), shoe=replace(dealt.shoe, hole=None))
