"""One round of a table, from a server or a store, without the log before it."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from blackjack_protocol import Refusal
from blackjack_protocol.wire.requests import UNREADABLE
from blackjack_server.store import DamagedLog
from blackjack_server.store.rounds import before_round

from ..replay.read.commits import decode_commit
from ..replay.read.excerpt import Excerpt, NoExcerpt, excerpt
from ..replay.read.steps import UNOPENED, Step, applied, is_time, no_round
from .servers import chosen_server
from .store import opened


async def one_round(where: str | Path, table: str, number: int, *, is_server: bool) -> list[Step] | None:
    """None where it takes the whole log to tell the round, or to say what is wrong."""
    with contextlib.suppress(Refusal, DamagedLog, NoExcerpt, *UNREADABLE):
        found = await (_from_server(str(where), table, number) if is_server else _from_store(where, table, number))
        if isinstance(found, int):
            raise no_round(number, found)
        return _steps(found) if found and found.sure else None
    return None


async def _from_store(location: str | Path, table: str, number: int) -> Excerpt | int | None:
    """The round, or else how many there are."""
    async with opened(location) as store:

        async def read(after: int, limit: int) -> list[bytes]:
            return [entry.commit for entry in await store.commits.read(table, after, limit)]

        if not (head := await store.commits.last(table)):
            return None
        if (last := decode_commit(head.commit).round) < number:
            return last
        deal = await before_round(store.commits, table, head.seq, number) + 1
        return await excerpt(read, deal)


async def _from_server(server: str, table: str, number: int) -> Excerpt | int:
    async with chosen_server(server) as chosen, chosen.connect() as client:

        async def read(after: int, limit: int) -> list[bytes]:
            return await _first(client.history(table, after=after), limit)

        for deal in await _first(client.history(table, round=number), 1):
            return await excerpt(read, decode_commit(deal).seq)
        return (await client.watch(table)).state.round


async def _first(commits: AsyncIterator[bytes], count: int) -> list[bytes]:
    found = []
    async for commit in commits:
        found.append(commit)
        if len(found) == count:
            break
    return found


def _steps(found: Excerpt) -> list[Step] | None:
    steps, state = [], UNOPENED if found.commits[0].seq == 1 else found.state
    for commit, line in zip(found.commits, found.lines, strict=True):
        before = state
        for event in commit.events:
            if not (is_time(commit.at) and (after := applied(state, event, commit.at))):
                return None
            state = after
        steps.append(Step(commit, line.replace(b"\n", b" ").replace(b"\r", b" "), before, state))
    return steps
