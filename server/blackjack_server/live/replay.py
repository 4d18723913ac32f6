"""The `replay` request: one round's scenes, from that round's commits alone."""

import asyncio

import msgspec

from blackjack_protocol import Commit, Refusal, State
from blackjack_protocol.view.replay import replayed
from blackjack_protocol.view.scenes import shown_rules
from blackjack_protocol.wire import replies, requests

from ..store import Commits
from .history import history

MOST_COMMITS = 200
"""More than seven seats of four hands take. Only people who keep coming and going make a round longer."""

_decode_commit = msgspec.json.Decoder(Commit).decode


async def replay(log: Commits, request: requests.Replay, state: State, head: int) -> replies.Replayed:
    """`state` is the table after commit `head`."""
    table, number = request.table, request.round
    if number > state.round:
        latest = f"The latest is round {state.round}." if state.round else "Play one first."
        raise Refusal("bad_request", f"That round has not been dealt at this table. {latest}")
    page = await history(log, requests.History(request.id, table, round=number, limit=MOST_COMMITS), head)
    if page.more:
        cure = f"Use 'blackjack replay {table} --round {number}'."
        raise Refusal("limit_reached", f"Round {number} is too long to replay here. {cure}")
    commits, scenes = tuple(map(_decode_commit, page.commits)), []
    for scene in replayed(state, commits):
        scenes.append(scene)
        await asyncio.sleep(0)
    rules = shown_rules(state.rules)
    return replies.Replayed(request.id, table, number, state.round, state.private, rules, tuple(scenes), commits)
