"""A table's public commits, a page at a time, from a server or straight from a store."""

import contextlib
from collections.abc import AsyncGenerator
from pathlib import Path
from typing import NamedTuple

from blackjack_protocol import BlackjackError
from blackjack_server.store import DamagedLog, Rewritten, pages

from ..library.updates import Committed, Resynced
from .servers import chosen_server, suggesting
from .store import no_such_table, opened

_PAGE = 1000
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
