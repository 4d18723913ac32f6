"""What a server does for its store between moves: trimming logs into the archive, and erasing names."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable

from ..store import DamagedLog, Store, StoreUnavailable
from ..store.interface import Archive
from ..store.leases import leased
from ..store.rounds import commit_of
from .deadlines import Clock
from .forgetting import REWRITTEN, forget_those_waiting
from .registry import Registry
from .replica import Replica

PERIOD_SECONDS = 5.0
KEPT = 32
"""A table in play keeps this many commits in the store, for servers that lag and for writes that are sent again."""
WORTH_TRIMMING = 200
IDLE_MS = 600_000
SURVEY_SECONDS = 600.0
_WORTH_TRIMMING_IDLE = 8
_AT_ONCE = 8
_NEWS_SECONDS = 60

_logger = logging.getLogger("blackjack")


async def upkeep_forever(store: Store, tables: Registry, clock: Clock) -> None:
    jobs: list[Callable[[], Awaitable[None]]] = [lambda: forget_those_waiting(store), Reloader(store, tables).reload]
    if store.archive:
        trimmer = Trimmer(store, store.archive, tables, clock)
        jobs += [trimmer.trim_live, trimmer.survey]
    await asyncio.gather(*map(_repeat, jobs))


async def _repeat(job: Callable[[], Awaitable[None]]) -> None:
    said = ""
    while True:
        try:
            await job()
            said = ""
        except Exception as error:
            # An outage of the store itself is reported where moves meet it.
            outage = isinstance(error, StoreUnavailable) and "archive" not in error.cause
            if not outage and said != str(error):
                known = isinstance(error, StoreUnavailable | DamagedLog)
                _logger.error("%s", said := str(error), exc_info=None if known else error)
        await asyncio.sleep(PERIOD_SECONDS)


class Trimmer:
    """A log is trimmed only up to its stored snapshot, so that play needs nothing from the archive."""

    def __init__(self, store: Store, archive: Archive, tables: Registry, clock: Clock) -> None:
        self._store, self._archive, self._tables, self._clock = store, archive, tables, clock
        self._trimmed_at: dict[str, int] = {}
        self._checked = False

    async def trim_live(self) -> None:
        if not self._checked:
            await self._archive.check()
            self._checked = True
        live = self._tables.live
        self._trimmed_at = {name: seq for name, seq in self._trimmed_at.items() if name in live}
        due = [
            t.replica for name, t in live.items() if abs(t.game.seq - self._trimmed_at.get(name, 0)) >= WORTH_TRIMMING
        ]
        for start in range(0, len(due), _AT_ONCE):
            await asyncio.gather(*map(self._trim_live, due[start : start + _AT_ONCE]))

    async def _trim_live(self, replica: Replica) -> None:
        seq = replica.game.seq
        with contextlib.suppress(DamagedLog):  # The survey reports it.
            if 0 < await self._archive.untrimmed(replica.name) <= seq - KEPT - WORTH_TRIMMING // 2:
                await replica.save()
                await self._archive.trim(replica.name, seq - KEPT)
        self._trimmed_at[replica.name] = seq

    async def survey(self) -> None:
        """One server at a time looks at every table, for those that no server has in memory."""
        async with leased(self._store.lists, "_survey", then_rest=SURVEY_SECONDS) as holder:
            if holder:
                await self._archive.tidy()
                for name in await self._store.directory.names():
                    try:
                        await self._trim_stored(name)
                    except DamagedLog as error:
                        _logger.warning("Table %s is not trimmed: %s.", name, error)

    async def _trim_stored(self, name: str) -> None:
        last, start = await self._store.commits.last(name), await self._archive.untrimmed(name)
        if last and start and last.seq - start >= _WORTH_TRIMMING_IDLE:
            idle = commit_of(last.commit).at < self._clock() - IDLE_MS
            if idle or last.seq - start >= WORTH_TRIMMING + KEPT:
                replica = Replica(name, self._store.commits, self._store.snapshots)
                await replica.catch_up()
                await replica.save()
                await self._archive.trim(name, replica.game.seq - (1 if idle else KEPT))


class Reloader:
    """After a name is erased, a table that nobody watches would keep it in memory, and might save it in a snapshot."""

    def __init__(self, store: Store, tables: Registry) -> None:
        self._store, self._tables = store, tables
        self._seen: dict[str, float] = {}

    async def reload(self) -> None:
        rewritten = await self._store.lists.all(REWRITTEN)
        for key, name in rewritten.items():
            if key not in self._seen:
                if (table := self._tables.live.get(name)) and await table.sync() and table.game.seq:
                    await table.replica.save()
                elif await self._store.snapshots.load(name):
                    await self._store.snapshots.save(name, b"")
            elif time.monotonic() - self._seen[key] > _NEWS_SECONDS:
                await self._store.lists.remove(REWRITTEN, key)
        self._seen = {key: self._seen.get(key, time.monotonic()) for key in rewritten}
