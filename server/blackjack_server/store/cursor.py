"""Reading a log that may be deleted, restored or rolled back meanwhile."""

import asyncio
from collections.abc import AsyncIterator

from blackjack_protocol import BlackjackError

from .interface import Commits, DamagedLog, Entry

PAGE = 1000


class Rewritten(BlackjackError):
    def __init__(self, table: str) -> None:
        super().__init__(f"Table '{table}' was deleted, or its log went back, while it was being read. Run this again.")


async def pages(
    commits: Commits,
    table: str,
    seq: int = 0,
    commit_id: str = "",
    *,
    size: int | None = None,
    poll_seconds: float | None = None,
) -> AsyncIterator[list[Entry]]:
    """The entries after the given commit, to the end of the log or, with `poll_seconds`, for ever. No page is empty.

    Each read starts with the last entry seen, and raises `Rewritten` without it, so two histories are never joined.
    """
    size, last = size or PAGE, None
    while True:
        try:
            page = await commits.read(table, max(seq - 1, 0), size)
        except DamagedLog:
            if size <= 2:
                raise
            size = max(size // 2, 2)  # So that what comes before the damage is still given.
            continue
        if seq and not (page and (page[0] == last if last else page[0].is_commit(seq, commit_id))):
            raise Rewritten(table)
        if new := page[1:] if seq else page:
            last, seq = new[-1], new[-1].seq
            yield new
        if len(page) < size:
            if poll_seconds is None:
                return
            await asyncio.sleep(poll_seconds)
