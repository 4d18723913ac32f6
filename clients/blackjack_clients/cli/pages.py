"""A table's public commits, from a server or straight from a store: a page at a time, or one round."""

import contextlib
from collections.abc import AsyncGenerator, AsyncIterator
from pathlib import Path
from typing import NamedTuple

from blackjack_protocol import BlackjackError
from blackjack_protocol.wire.replies import SharedRound
from blackjack_server.store import DamagedLog, Rewritten, pages
from blackjack_server.store.rounds import before_round

from ..library.updates import Committed, Resynced
from ..replay.read.commits import decode_commit
from ..replay.read.excerpt import excerpt
from ..replay.read.steps import Folded, no_round
from .servers import chosen_server, suggesting
from .store import no_such_table, opened

_PAGE, _ROUND_PAGE = 1000, 32
_POLL_SECONDS = 0.1


class Page(NamedTuple):
    commits: list[bytes]
    head: int | None = None
    """The last `seq`, where it is known."""


async def from_store(location: str | Path, table: str, follow: bool) -> AsyncGenerator[Page, None]:
    async with opened(location) as store:
        try:
            head = None
            with contextlib.suppress(DamagedLog):  # What comes before the damage can still be printed.
                if (head := await store.commits.last(table)) is None:
                    raise await no_such_table(store, table)
            async for page in pages(store.commits, table, poll_seconds=_POLL_SECONDS if follow else None):
                yield Page([entry.commit for entry in page], head and head.seq)
                if head and not follow and page[-1].seq >= head.seq:
                    return
            raise Rewritten(table)
        except DamagedLog as damage:
            raise BlackjackError(f"Table '{table}' cannot be read to its end: {damage}.") from None


async def from_server(server: str, table: str, follow: bool) -> AsyncGenerator[Page, None]:
    async with chosen_server(server) as chosen, chosen.connect() as client, suggesting(client, table):
        watched = await client.watch(table) if follow else None
        count, last = 0, None
        while True:
            # Each reading after the first starts with the last commit printed, to show that the log still holds it.
            history, page = client.history(table, after=max(count - 1, 0)), []
            if last and await anext(history, None) != last:
                raise Rewritten(table)
            try:
                async for last in history:
                    count += 1
                    page.append(last)
                    if len(page) == _PAGE:
                        yield Page(page)
                        page = []
            except BlackjackError:
                yield Page(page)
                raise
            yield Page(page)
            if watched is None:
                return
            # Updates only say when to look. The commits come from `history`, which gives them exactly as stored.
            async for update in watched:
                if isinstance(update, Resynced) or (isinstance(update, Committed) and update.commit.seq > count):
                    break
            else:
                raise Rewritten(table)


async def round_from_store(location: str | Path, table: str, number: int) -> list[Folded] | None:
    async with opened(location) as store:

        async def read(after: int) -> AsyncIterator[bytes]:
            while page := await store.commits.read(table, after, _ROUND_PAGE):
                for entry in page:
                    yield entry.commit
                after = page[-1].seq

        if not (head := await store.commits.last(table)):
            return None
        if (last := decode_commit(head.commit).round) < number:
            raise no_round(number, last)
        return await excerpt(read, await before_round(store.commits, table, head.seq, number) + 1)


async def shared_round(server: str, code: str) -> SharedRound:
    async with chosen_server(server) as chosen, chosen.connect() as client:
        return await client.shared_round(code)


async def round_from_server(server: str, table: str, number: int) -> list[Folded] | None:
    async with chosen_server(server) as chosen, chosen.connect() as client:
        if deal := await anext(client.history(table, round=number), None):
            return await excerpt(lambda after: client.history(table, after=after), decode_commit(deal).seq)
        raise no_round(number, (await client.watch(table)).state.round)
