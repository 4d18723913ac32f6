"""Long reads of the log, made so that play goes on in between."""

import asyncio

from ..store import Commits, Entry

_SHORT = 8
_SLICE = 100
_SLICES_AT_ONCE = 2


class PacedCommits:
    """A short read goes straight to the store. Past that, all of a server's readers take turns, a slice each.

    Moves share the store's connection and the loop with reads, so this bounds what one can find ahead of it.
    """

    def __init__(self, commits: Commits) -> None:
        self.append, self.install, self.last, self.delete = (
            commits.append,
            commits.install,
            commits.last,
            commits.delete,
        )
        self._read = commits.read
        self._turn = asyncio.Semaphore(_SLICES_AT_ONCE)

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        wanted = min(limit, _SHORT)
        entries = got = await self._read(table, after, wanted)
        while len(got) == wanted and len(entries) < limit:
            wanted = min(limit - len(entries), _SLICE)
            async with self._turn:
                # Each slice starts with the last entry seen, so that two histories are never joined.
                again, *got = await self._read(table, entries[-1].seq - 1, wanted + 1) or [entries[0]]
            if again != entries[-1]:
                return await self._read(table, after, limit)
            entries += got
        return entries
