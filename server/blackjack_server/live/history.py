"""A table's public commits, straight from the log: a page of them, or a round."""

import msgspec

from blackjack_protocol.events import Settled
from blackjack_protocol.wire import replies, requests

from ..store import Commits
from ..store.rounds import before_round, commit_of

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
