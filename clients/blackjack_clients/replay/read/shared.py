"""The one round behind a private table's link, which comes without the log around it."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from blackjack_protocol import BadInput, State
from blackjack_protocol.game.round import rounds_of
from blackjack_protocol.wire.replies import SharedRound

from .steps import Folded, applied


def shared_steps(shared: SharedRound) -> Iterator[Folded]:
    """The commits are numbered from 1, since the round's own have gaps."""
    unsound = BadInput("The server sent a round that cannot have been played. Do not trust it.")
    if (played := next(rounds_of(shared.commits, ()), None)) is None:
        raise unsound
    try:
        state = played.opening(State(shared.values, private=True, practice=shared.practice))
    except LookupError:
        raise unsound from None
    for seq, commit in enumerate(shared.commits, 1):
        before, commit = state, replace(commit, table="shared", seq=seq)
        for event in commit.events:
            if (after := applied(state, event, commit.at)) is None:
                raise unsound
            state = after
        yield Folded(commit, msgspec.json.encode(commit), before, state)
