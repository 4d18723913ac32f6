"""One round's scenes, made from its own commits, so that the cost does not depend on what came before.

Those commits do not say who was seated without a hand, so such a player appears only from when they sit down again.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from .. import events as e
from ..game.round import rounds_of
from ..game.state import State
from ..text import tr
from ..wire.scenes import SentScene
from .scenes import scene_after, visible
from .steps import Step, steps_of


def replayed(latest: State, commits: Sequence[e.Commit]) -> Iterator[SentScene]:
    """`commits` run from a deal to its settlement or, if the round is still being played, to the state `latest`."""
    played = next(rounds_of(commits, (), latest))
    # The rules of play never change, so today's will do.
    # Translators: This stands for the name of a host who has no hand in a replayed round.
    state = played.opening(State(latest.rules, latest.private, latest.practice, host_name=tr("The host")))
    for commit in commits:
        steps: list[Step] = []
        for event in commit.events:
            if event is played.dealt or (state.phase == "playing" and _concerns_those_shown(state, event)):
                steps += steps_of(state, replace(commit, events=(event,)))
                state = steps[-1].state
        for together in visible(steps) if steps else ():
            scene = scene_after(together, {})
            yield replace(
                scene, view=replace(scene.view, shoe_used=None, clock=None, hosting=None), own_lines={}, seq=commit.seq
            )


def _concerns_those_shown(state: State, event: e.Event) -> bool:
    number = getattr(event, "seat", None)
    return number is None or isinstance(event, e.Joined) or any(seat.seat == number for seat in state.seats)
