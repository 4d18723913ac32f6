"""The `replay` request: one round's scenes, from that round's commits alone."""

import asyncio

from blackjack_protocol import Refusal, State
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.view.replay import replayed
from blackjack_protocol.view.scenes import shown_rules
from blackjack_protocol.wire import replies, requests

from ..store import Commits
from ..store.rounds import commit_of
from .history import history

MOST_COMMITS = 200
"""More than seven seats of four hands take. Only people who keep coming and going make a round longer."""


async def replay(log: Commits, request: requests.Replay, state: State, head: int) -> replies.Replayed:
    """`state` is the table after commit `head`."""
    table, number = request.table, request.round
    if number > state.round:
        latest = lazy_tr("The latest is round {last}.", last=state.round) if state.round else lazy_tr("Play one first.")
        raise Refusal("bad_request", lazy_tr("That round has not been dealt at this table."), latest)
    page = await history(log, requests.History(request.id, table, round=number, limit=MOST_COMMITS), head)
    if page.more:
        cure = lazy_tr("Use 'blackjack replay {table} --round {number}'.", table=table, number=number)
        raise Refusal("limit_reached", lazy_tr("Round {number} is too long to replay here.", number=number), cure)
    commits, scenes = tuple(commit_of(bytes(json)) for json in page.commits), []
    for scene in replayed(state, commits):
        scenes.append(scene)
        await asyncio.sleep(0)
    rules = shown_rules(state.rules)
    return replies.Replayed(request.id, table, number, state.round, state.private, rules, tuple(scenes), commits)
