"""One whole log, out of what the store still holds and what has gone to the archive.

- The store keeps a log's first entry and its last ones, and the names of the segments in between.
- A segment is written and read back before one atomic step names it and trims its entries. So a kill, a rival or a
  failover can leave a segment that nothing names, but never a name without its segment.
- A folder is noted as doomed before its log goes, and is removed only once no failover can bring that log back.
"""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator
from typing import Protocol

from ..interface import Commits, DamagedLog, Edit, Entry, Lists, NoArchive
from ..leases import leased
from . import segments
from .files import Files, unusable

MOST_ENTRIES = 1000
"""In a segment. A read of one commit unpacks them all."""
_MOST_CACHED = 16
_ALL = 2**52
_DOOMED, _ARCHIVE = "doomed", "archive"


class Trimming(Protocol):
    """What a store must add to its `Commits` to have an archive.

    No failover takes back what a call has answered. A write is made only while `holder` has the table's lease.
    """

    async def segments(self, table: str, after: int, limit: int) -> tuple[Entry | None, list[str]]:
        """The log's first entry, and in order the segments that hold any of the `limit` entries after `after`."""

    async def trim(self, table: str, entries: list[Entry], segment: str, holder: str) -> bool:
        """Put a segment's name in place of `entries`, if the store has them right after the first, and more after."""

    async def rewrite(self, table: str, first: Entry, edit: Edit, holder: str) -> None:
        """As `Rewriting.rewrite`, for the entries in the store, if they still start with `first`."""

    async def purge(self, *, thorough: bool) -> None: ...


class ArchivedCommits:
    """Also the store's `Rewriting` and `Archive`. Without `files`, it refuses what is in an archive."""

    def __init__(self, commits: Commits, trimming: Trimming, lists: Lists, files: Files | None) -> None:
        self.append, self.install, self.last = commits.append, commits.install, commits.last
        self.purge = trimming.purge
        self._commits, self._trimming, self._lists, self._given = commits, trimming, lists, files
        self._cache: dict[str, list[Entry]] = {}

    @property
    def _files(self) -> Files:
        if self._given is None:
            raise NoArchive("its older commits are in an archive. Name that with --archive, or BLACKJACK_ARCHIVE")
        return self._given

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        held = await self._commits.read(table, after, limit)
        if not held or held[-1].seq == after + len(held):
            return held
        first, names = await self._trimming.segments(table, after, limit)
        if not (first and names):
            # The gap is damage, for the reader to name, unless the log has just been deleted or restored.
            again = await self._commits.read(table, after, limit)
            return held if again[: len(held)] == held else await self.read(table, after, limit)
        entries, folder = [] if after else [first], segments.folder_of(table, first)
        try:
            for name in names:
                entries += (await self._cached(table, folder, name))[max(after + 1 - segments.range_of(name)[0], 0) :]
        except DamagedLog:
            if await self._trimming.segments(table, after, limit) == (first, names):
                raise
            return await self.read(table, after, limit)
        if len(entries) < limit:
            entries += await self._commits.read(table, after + len(entries), limit - len(entries))
            if await self._trimming.segments(table, after, limit) != (first, names):
                return await self.read(table, after, limit)  # It was trimmed further, or replaced, meanwhile.
        return entries[:limit]

    async def _cached(self, table: str, folder: str, name: str) -> list[Entry]:
        path = segments.path_of(folder, name)
        self._cache[path] = entries = self._cache.pop(path, None) or await self._load(table, folder, name)
        if len(self._cache) > _MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        return entries

    async def _load(self, table: str, folder: str, name: str) -> list[Entry]:
        data = await self._files.get(path := segments.path_of(folder, name))
        if data is None or not (entries := await asyncio.to_thread(segments.unpack, table, name, data)):
            state = "missing from" if data is None else "damaged in"
            raise DamagedLog(f"its segment {path} is {state} the archive at {self._files.description}")
        return entries

    async def _save(self, table: str, folder: str, name: str, entries: list[Entry]) -> None:
        data = await asyncio.to_thread(segments.pack, table, entries)
        await self._files.put(path := segments.path_of(folder, name), data)
        if await self._files.get(path) != data:
            raise unusable(self._files.description, "it did not give back what was written. Nothing was trimmed.")

    async def untrimmed(self, table: str) -> int:
        return next((entry.seq for entry in await self._commits.read(table, 1, 1)), 0)

    async def trim(self, table: str, up_to: int) -> None:
        async with leased(self._lists, table) as holder:
            while holder:
                first, *entries = await self._commits.read(table, 0, 1 + MOST_ENTRIES) or [Entry(0, b"", b"")]
                entries = [entry for entry in entries if entry.seq <= up_to]
                if not entries:
                    return
                if first.seq != 1 or entries[-1].seq - entries[0].seq >= len(entries):
                    raise DamagedLog("some of its commits are missing")
                await self.check(claim=True)
                await self._save(table, segments.folder_of(table, first), name := segments.new_name(entries), entries)
                if not await self._trimming.trim(table, entries, name, holder):
                    return

    async def check(self, *, claim: bool = False) -> None:
        """A log must not be spread over two archives, so the first to be used is marked, and the store knows it."""
        marks = await self._lists.all(_ARCHIVE)
        if not marks:
            mark = secrets.token_hex(8)
            await self._files.put(f"_stores/{mark}/mark", b"")
            if not claim:
                return await self._files.remove(f"_stores/{mark}")
            await self._lists.put(_ARCHIVE, "mark", f"{mark} {self._files.description}", replace=False)
            marks = await self._lists.all(_ARCHIVE)
        mark, _, place = marks["mark"].partition(" ")
        if await self._files.get(f"_stores/{mark}/mark") is None:
            cure = f"Give every server the one that was at {place}, or a whole copy of it."
            raise unusable(self._files.description, f"it is not this store's archive. {cure}")
        return None

    async def delete(self, table: str, at_seq: int | None = None) -> bool:
        async with leased(self._lists, table, wait=True):
            try:
                first, names = await self._trimming.segments(table, 0, 2)
            except DamagedLog:
                first, names = None, []
            if names:
                await self.check()
            async with self._dooming(table, [segments.folder_of(table, first)] if first and self._given else []):
                return await self._commits.delete(table, at_seq)

    async def rewrite(self, table: str, edit: Edit) -> None:
        async with leased(self._lists, table, wait=True) as holder:
            first, names = await self._trimming.segments(table, 0, _ALL)
            if first is None:
                return
            old, new = segments.folder_of(table, first), segments.folder_of(table, edit(first))
            async with self._dooming(table, [old, new] if self._given else []):
                for name in names:
                    await self._save(table, new, name, list(map(edit, await self._load(table, old, name))))
                await self._trimming.rewrite(table, first, edit, holder)

    @contextlib.asynccontextmanager
    async def _dooming(self, table: str, folders: list[str]) -> AsyncIterator[None]:
        """Whichever of the folders the table does not use afterwards is removed, here or by a later `tidy`."""
        for folder in folders:
            await self._lists.put(_DOOMED, folder, table)
        yield
        for folder in folders:
            await self._remove(table, folder)

    async def tidy(self) -> None:
        for folder, table in (await self._lists.all(_DOOMED)).items():
            async with leased(self._lists, table) as holder:
                if holder:
                    await self._remove(table, folder)

    async def _remove(self, table: str, folder: str) -> None:
        first, _ = await self._trimming.segments(table, 0, 1)
        if not first or segments.folder_of(table, first) != folder:
            await self._files.remove(folder)
            self._cache.clear()
        await self._lists.remove(_DOOMED, folder)
