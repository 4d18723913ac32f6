"""One round's scenes, made from its own commits, so that the cost does not depend on what came before.

Those commits do not say who was seated without a hand, so such a player appears only from when they sit down again.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from .. import events as e
from ..game.payouts import at_stake
from ..game.state import Seat, State
from ..wire.scenes import SentScene
from .scenes import scene_after, visible
from .steps import Step, steps_of


def replayed(latest: State, commits: Sequence[e.Commit]) -> Iterator[SentScene]:
    """`commits` run from a deal to its settlement or, if the round is still being played, to the state `latest`."""
    dealt = next(event for event in commits[0].events if isinstance(event, e.Dealt))
    settled = next((event for event in commits[-1].events if isinstance(event, e.Settled)), None)
    state = _before_the_deal(latest, dealt, settled)
    for commit in commits:
        steps: list[Step] = []
        for event in commit.events:
            if event is dealt or (state.phase == "playing" and _concerns_those_shown(state, event)):
                steps += steps_of(state, replace(commit, events=(event,)))
                state = steps[-1].state
        for together in visible(steps) if steps else ():
            scene = scene_after(together, {})
            yield replace(
                scene, view=replace(scene.view, shoe_used=None, clock=None, hosting=None), own_lines={}, seq=commit.seq
            )


def _before_the_deal(latest: State, dealt: e.Dealt, settled: e.Settled | None) -> State:
    """Funds are worked back from where the round ends. The rules of play never change, so today's will do."""
    if settled:
        brought = {seat.seat: seat.funds - seat.net for seat in settled.seats}
    else:
        brought = {seat.seat: seat.funds + at_stake(latest, seat) for seat in latest.seats}
    seats = [Seat(hand.seat, hand.player, hand.name, brought[hand.seat] - hand.bet, hand.bet) for hand in dealt.hands]
    table = State(latest.rules, latest.private, latest.practice, host_name="The host")
    return replace(table, round=dealt.round - 1, seats=tuple(seats))


def _concerns_those_shown(state: State, event: e.Event) -> bool:
    number = getattr(event, "seat", None)
    return number is None or isinstance(event, e.Joined) or any(seat.seat == number for seat in state.seats)
