"""Pages of a table's public commits, straight from the log."""

import msgspec

from blackjack_protocol import Commit, replies, requests
from blackjack_protocol.events import Settled

from ..store import Commits, DamagedLog

MOST_COMMITS = 1000
MOST_BYTES = 256 * 1024


def _commit(json: bytes) -> Commit:
    try:
        return msgspec.json.decode(json, type=Commit)
    except requests.UNREADABLE:
        raise DamagedLog("one of its earlier commits is damaged") from None


async def history(log: Commits, request: requests.History, head: int) -> replies.History:
    after, last = min(request.after or 0, head), head
    if request.round is not None:
        before = await _before_round(log, request.table, head, request.round)
        after, last = max(after, before), await _end_of_round(log, request.table, head, before)
    wanted = min(request.limit or MOST_COMMITS, MOST_COMMITS, last - after)
    commits, size = [], 0
    for entry in await log.read(request.table, after, wanted) if wanted > 0 else ():
        size += len(entry.commit) + 1
        if size > MOST_BYTES:
            break
        # A snapshot lets a table load past damage, which must not reach a client as broken JSON.
        _commit(entry.commit)
        commits.append(msgspec.Raw(entry.commit))
        after = entry.seq
    return replies.History(request.id, request.table, tuple(commits), more=bool(commits) and after < last)


async def _before_round(log: Commits, table: str, head: int, number: int) -> int:
    """The last `seq` before round `number` is dealt, found by bisection."""
    low, high = 0, head
    while low < high:
        middle = (low + high + 1) // 2
        entries = await log.read(table, middle - 1, 1)
        if entries and _commit(entries[0].commit).round < number:
            low = middle
        else:
            high = middle - 1
    return low


async def _end_of_round(log: Commits, table: str, head: int, after: int) -> int:
    """The `seq` of the next settlement, or the head if there is none yet."""
    while after < head and (page := await log.read(table, after, 50)):
        for entry in page:
            if any(isinstance(event, Settled) for event in _commit(entry.commit).events):
                return entry.seq
            after = entry.seq
    return head
