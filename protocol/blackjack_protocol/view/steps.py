"""A commit arrives whole. These are the steps in which it is shown: the deal in pieces, the dealer card by card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import replace

from .. import events as e
from ..game.folding import states_of
from ..game.state import Hand, Seat, State

_DEAL, _DRAW, _RESULT_IN_VIEW = 0.18, 0.65, 2.0
_DEALERS = frozenset((e.DealerRevealed, e.DealerDrew, e.Settled))
BESIDE_THE_CARDS = {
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
        return type(self.event) not in BESIDE_THE_CARDS

    def pause_for(self, me: str | None) -> float:
        """Whoever has bet again has seen the last result. Anyone else is given time to."""
        seat = self.state.seat_of(me)
        return 0 if self.clears_result and seat and seat.bet else self.pause


class Cue(NamedTuple):
    """A step of any commit with the same kinds of events. `state` is its place in `with_pieces`."""

    state: int
    pause: float
    event: int | None = None
    clears_result: bool = False


def steps_of(state: State, commit: e.Commit) -> list[Step]:
    events = commit.events
    states = with_pieces(events, states_of(state, commit))
    return [
        Step(states[at], pause, clears_result=clears) if of is None else Step(states[at], pause, events[of], states[of])
        for at, pause, of, clears in cues(list(map(type, events)), after_result=state.settled is not None)
    ]


def cues(kinds: Sequence[type[e.Event]], *, after_result: bool) -> Iterator[Cue]:
    piece, just_settled = len(kinds) + 1, False
    for at, kind in enumerate(kinds):
        if kind is e.Dealt:
            yield Cue(piece, _RESULT_IN_VIEW if after_result else 0, clears_result=after_result)
            yield Cue(piece + 1, _DEAL)
            yield Cue(at + 1, _DEAL, at)
            piece += 2
        elif kind is e.NightEnded:
            yield Cue(at + 1, _RESULT_IN_VIEW if just_settled else 0, at)
        else:
            yield Cue(at + 1, _DRAW if kind in _DEALERS else 0, at)
            just_settled |= kind is e.Settled


def with_pieces(events: Sequence[e.Event], states: Sequence[State]) -> list[State]:
    """The state before the events and the one after each, and then those that only draw a deal's first cards."""
    shown = list(states)
    for at, event in enumerate(events, 1):
        if type(event) is e.Dealt:
            dealt, seats = states[at], tuple(map(_with_first_cards, states[at].seats))
            first = replace(dealt, seats=seats, shoe=replace(dealt.shoe, hole=None))
            shown += replace(first, dealer=()), first
    return shown


def _with_first_cards(seat: Seat) -> Seat:
    hands: tuple[Hand, ...] = ()
    for hand in seat.hands:
        hands += (Hand(hand.cards[:1], hand.bet, "open", hand.spot),)
    return replace(seat, hands=hands)
