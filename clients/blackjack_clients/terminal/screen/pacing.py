"""A commit arrives whole. This lets it out a card at a time, without a clock of its own."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol import events as e
from blackjack_protocol.folding import apply
from blackjack_protocol.moves import awaited

from ...library.updates import Committed, Resynced

_DEAL, _DRAW, _RESULT_IN_VIEW = 0.18, 0.65, 2.0
_MOST_BEHIND = 8.0
_BESIDE_THE_CARDS = (e.BetPlaced, e.Joined, e.Left, e.Leaving, e.SatOut, e.Rebought, e.ReshuffleAsked, e.Shuffled)


class Frame(NamedTuple):
    state: State
    pause: float = 0
    """How long the cards before it stay in view, in seconds."""
    event: e.Event | None = None
    before: State = State()
    """The state before `event`."""


class Pacer:
    def __init__(self, me: str) -> None:
        self._me = me
        self._waiting: deque[Frame] = deque()
        self._cards_changed_at = 0.0

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def add(self, update: Committed | Resynced) -> None:
        self._waiting += _frames(update, self._me) if isinstance(update, Committed) else [Frame(update.state)]

    def due(self, now: float, *, hurry: bool = False) -> Iterator[Frame]:
        while self._waiting and (hurry or not self.wait(now)):
            frame = self._waiting.popleft()
            if not isinstance(frame.event, _BESIDE_THE_CARDS):
                self._cards_changed_at = now
            yield frame

    def wait(self, now: float) -> float:
        """The seconds until the next frame is due."""
        if not self._waiting or sum(frame.pause for frame in self._waiting) > _MOST_BEHIND:
            return 0
        return max(self._cards_changed_at + self._waiting[0].pause - now, 0)


def clock_presses(latest: State, me: str, now: int) -> bool:
    """Whether pacing would cost the player time: any of a turn, or more than a third of the betting."""
    seat = latest.seat_of(me)
    if seat is None or latest.deadline is None:
        return False
    if latest.turn:
        return latest.turn.seat == seat.seat
    return seat in awaited(latest) and latest.deadline - now < latest.rules.bet_seconds * 1000 * 2 / 3


def _frames(update: Committed, me: str) -> Iterator[Frame]:
    state = update.before
    for event in update.commit.events:
        before, state = state, apply(state, event, update.commit.at)
        if isinstance(event, e.Dealt):
            # Whoever has bet again has seen the last result. Anyone else is given time to.
            dealt_in = any(hand.player == me for hand in event.hands)
            yield Frame(_first_cards(state, ()), 0 if dealt_in or not before.settled else _RESULT_IN_VIEW)
            yield Frame(_first_cards(state, state.dealer), _DEAL)
            yield Frame(state, _DEAL, event, before)
        else:
            dealers = isinstance(event, e.DealerRevealed | e.DealerDrew | e.Settled)
            yield Frame(state, _DRAW if dealers else 0, event, before)


def _first_cards(dealt: State, dealer: tuple[str, ...]) -> State:
    seats = tuple(
        replace(seat, hands=tuple(replace(hand, cards=hand.cards[:1], status="open") for hand in seat.hands))
        for seat in dealt.seats
    )
    return replace(dealt, seats=seats, dealer=dealer, shoe=replace(dealt.shoe, hole=None))
