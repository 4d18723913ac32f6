"""One round out of a log of any length, folded on from an earlier deal.

That gives the shoe, and everyone who has played or sat down since. It does not give who else sat idle, anyone's
`profit`, or what a host did long before. A round that needs more is left to a reading of the whole log.
"""

import contextlib
from collections.abc import AsyncIterator, Callable

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol import events as e
from blackjack_protocol.game.round import rounds_of

from .commits import decode_commit
from .lines import Damage, on_one_line
from .steps import UNOPENED, Folded, applied, of_round, steps

Reader = Callable[[int], AsyncIterator[bytes]]
"""The JSON of each commit after a `seq`."""

LOOK_BACKS = (256, 1024, 4096)
_LONGEST_ROUND = 4096


async def excerpt(read: Reader, deal: int) -> list[Folded] | None:
    """The round dealt in commit `deal`, from the betting on it. None if the commits near it do not tell it."""
    opened = next(steps([await anext(read(0), b"")])).after
    for reach in LOOK_BACKS:
        after, lines, commits = max(deal - reach, 0), [], []
        async for line in read(after):
            lines.append(on_one_line(line))
            commits.append(commit := decode_commit(line))
            if commit.seq != after + len(lines) or commit.seq > deal + _LONGEST_ROUND:
                return None
            if commit.seq >= deal and _settles(commit):
                break
        if after + len(commits) < deal:
            return None
        if not after:
            return list(of_round(steps(lines), commit.round))
        start = max((place for place, one in enumerate(commits, 1) if one.seq < deal and _settles(one)), default=0)
        state = _state_after(State(opened.rules, opened.private, opened.practice), commits[:start])
        # `Damage` here is most often an event of someone who was last dealt in before these commits.
        with contextlib.suppress(Damage):
            told = list(of_round(steps(lines[start:], state, commits[start - 1]), commit.round)) if state else []
            if told and all(_is_sure(step.before, event) for step in told for event in step.commit.events):
                return told
    return None


def _settles(commit: e.Commit) -> bool:
    return e.Settled in map(type, commit.events)


def _state_after(table: State, commits: list[e.Commit]) -> State | None:
    """Folded from the first deal, without the events of seats not yet met. None if the shoe began before it."""
    state, rounds = UNOPENED, {played.dealt.round: played for played in rounds_of(commits, ())}
    for commit in commits:
        for event in commit.events:
            if isinstance(event, e.Dealt) and event.round in rounds:
                state = rounds[event.round].opening(table if state is UNOPENED else state)
            if state is not UNOPENED:
                state = applied(state, event, commit.at) or state
    return replace(state, seats=tuple(replace(seat, profit=0) for seat in state.seats)) if state.shoe.number else None


def _is_sure(state: State, event: e.Event) -> bool:
    """A host's act is told with the host's name, and a bet outside the limits shows that they have changed."""
    match event:
        case e.BetPlaced():
            return state.rules.takes_bet(event.amount)
        case e.Joined(profit=None) if not state.seat_of(event.player):
            # Funds with no profit to explain them belong to someone who has been sitting out.
            return event.funds == state.rules.starting_funds
        case _:
            return not isinstance(event, e.HostEvent)
