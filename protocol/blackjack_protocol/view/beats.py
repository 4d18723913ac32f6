"""How a commit falls into scenes. That follows from the kinds of its events, so it is worked out once for each list."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from msgspec import Struct

from .. import events as e
from ..game.state import State
from .steps import BESIDE_THE_CARDS, cues, with_pieces

_OF_A_ROUND = e.BetPlaced, e.Dealt, e.TurnStarted, e.Planned, e.DealerRevealed, e.DealerDrew, e.Settled
PLAY = frozenset((*_OF_A_ROUND, *get_args(e.MoveEvent), e.Shuffled, e.ShoeRetired, e.ShoeCommitted))
"""The events that change neither who is at the table nor what its host has set."""


class Beat(Struct, gc=False):
    """The steps that make one scene. `state` and `told` are places among a `Play`'s states and events."""

    state: int
    pause: float
    clears_result: bool
    told: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    moves_cards: bool = False
    only_play: bool = True


class Play(Struct, gc=False):
    """One commit, ready to be shown in any language."""

    events: Sequence[e.Event]
    states: Sequence[State]
    beats: list[Beat]
    only_play: bool


def play_of(events: Sequence[e.Event], states: Sequence[State]) -> Play:
    """`states` has the one before the events, and the one after each."""
    beats, only_play, deals = _outline(states[0].settled is not None, *map(type, events))
    return Play(events, with_pieces(events, states) if deals else states, beats, only_play)


@lru_cache(maxsize=1024)
def _outline(after_result: bool, *kinds: type[e.Event]) -> tuple[list[Beat], bool, bool]:
    """A step with no pause would hide the one before it at once, so they go together."""
    beats: list[Beat] = []
    for state, pause, at, clears_result in cues(kinds, after_result=after_result):
        if pause or not beats:
            beats.append(beat := Beat(state, pause, clears_result))
        beat.state = state
        beat.moves_cards |= at is None or kinds[at] not in BESIDE_THE_CARDS
        if at is not None:
            beat.told += () if kinds[at] is e.TurnStarted else (at,)
            beat.names += (kinds[at].__name__,)
            beat.only_play &= kinds[at] in PLAY
    return beats, PLAY.issuperset(kinds), e.Dealt in kinds
