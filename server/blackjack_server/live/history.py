"""A table's public commits, straight from the log: a page of them, or a round with its scenes."""

import msgspec

from blackjack_protocol import Commit, Refusal, State
from blackjack_protocol.events import Settled
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.view.scenes import replayed, shown_rules
from blackjack_protocol.wire import replies, requests

from ..store import Commits
from ..store.rounds import before_round, commit_of
from .work import Turn

MOST_COMMITS = 1000
MOST_BYTES = 256 * 1024
_SLICE, _ROUND_SLICE = 100, 25


async def history(log: Commits, request: requests.History, head: int) -> replies.History:
    after, number = min(request.after or 0, head), request.round
    if number is not None:
        before = await before_round(log, request.table, head, number)
        if after > before and await _is_over(log, request.table, after, number):
            after = head
        after = max(after, before)
    wanted, size = min(request.limit or MOST_COMMITS, MOST_COMMITS), 0
    commits: list[msgspec.Raw] = []
    while (count := min(wanted - len(commits), head - after, _ROUND_SLICE if number else _SLICE)) > 0:
        page = await log.read(request.table, after, count)
        for entry in page:
            size += len(entry.commit) + 1
            if size > MOST_BYTES:
                return replies.History(request.id, request.table, tuple(commits), more=bool(commits))
            # A snapshot lets a table load past damage, which must not reach a client as broken JSON.
            commit = commit_of(entry.commit)
            commits.append(msgspec.Raw(entry.commit))
            after = entry.seq
            if number and Settled in map(type, commit.events):
                return replies.History(request.id, request.table, tuple(commits), more=False)
        if not page:
            break
    return replies.History(request.id, request.table, tuple(commits), more=bool(commits) and after < head)


async def _is_over(log: Commits, table: str, seq: int, number: int) -> bool:
    """Whether round `number` was settled by commit `seq`, which is no earlier than its deal."""
    while seq > 0 and (page := await log.read(table, max(seq - _ROUND_SLICE, 0), min(seq, _ROUND_SLICE))):
        for commit in (commit_of(entry.commit) for entry in reversed(page)):
            if commit.round != number or Settled in map(type, commit.events):
                return commit.round >= number
        seq -= _ROUND_SLICE
    return False


MOST_REPLAYED = 200
"""More than seven seats of four hands take. Only people who keep coming and going make a round longer."""


async def replay(turn: Turn, log: Commits, request: requests.Replay, state: State, head: int) -> replies.Replayed:
    """`state` is the table after commit `head`."""
    commits = await round_commits(log, request.table, request.round, state, head)
    scenes, rules = await turn.run(lambda: tuple(replayed(state, commits))), shown_rules(state.rules)
    return replies.Replayed(
        request.id, request.table, request.round, state.round, state.private, rules, scenes, commits
    )


async def round_commits(log: Commits, table: str, number: int, state: State, head: int) -> tuple[Commit, ...]:
    check_dealt(state, number)
    page = await history(log, requests.History("", table, round=number, limit=MOST_REPLAYED), head)
    if page.more:
        cure = lazy_tr("Use 'blackjack replay {table} --round {number}'.", table=table, number=number)
        raise Refusal("limit_reached", lazy_tr("Round {number} is too long to replay here.", number=number), cure)
    return tuple(commit_of(bytes(json)) for json in page.commits)


def check_dealt(state: State, number: int) -> None:
    if number > state.round:
        latest = lazy_tr("The latest is round {last}.", last=state.round) if state.round else lazy_tr("Play one first.")
        raise Refusal("bad_request", lazy_tr("That round has not been dealt at this table."), latest)
