"""The tables that this server has in memory, and the one loop that keeps their time."""

import asyncio
import logging
import time
from collections.abc import Callable

from blackjack_protocol import replies, requests

from ..metrics import TABLES, Metrics
from ..store import EventLog, StoreUnavailable
from .peer import Peer
from .table import LiveTable

Clock = Callable[[], int]

MOST_LISTED = 100
_TICK_SECONDS = 0.2
_PING_SECONDS = 1
_WORTH_SAVING = 50

_logger = logging.getLogger("blackjack")


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


class Tables:
    def __init__(self, log: EventLog, metrics: Metrics, clock: Clock = wall_clock) -> None:
        self.log = log
        self.metrics = metrics
        self.clock = clock
        self.loop = asyncio.get_running_loop()
        self.live: dict[str, LiveTable] = {}
        self._outages = log.outages
        self._saves: set[asyncio.Task[None]] = set()
        self._loops = [self.loop.create_task(self._keep_time()), self.loop.create_task(self._watch_store())]
        log.listener = self

    def __getitem__(self, name: str) -> LiveTable:
        table = self.live.get(name)
        if table is None:
            table = self.live[name] = LiveTable(name, self)
        return table

    def forget(self, peer: Peer) -> None:
        for name in list(peer.watching):
            self.live[name].unwatch(peer)

    def changed(self, table: str) -> None:
        if (live := self.live.get(table)) and live.watchers:
            live.tend()

    def heard(self, table: str, message: bytes) -> None:
        if live := self.live.get(table):
            live.broadcast(message)

    async def listing(self, request: requests.Tables) -> replies.Tables:
        limit, after = min(request.limit or MOST_LISTED, MOST_LISTED), (request.after or "").lower()
        found: list[replies.Listing] = []
        while len(found) <= limit and (names := await self.log.public_names(after, limit + 1 - len(found))):
            tables, after = [self[name] for name in names], names[-1]
            for table, read in zip(tables, await asyncio.gather(*(t.tend() for t in tables)), strict=True):
                state = table.game.state
                if not read and not table.damage:
                    raise StoreUnavailable("A table could not be read.")
                if read and table.game.seq and not state.private:
                    found.append(replies.Listing(table.name, len(state.seats), state.rules, table.game.at))
        return replies.Tables(request.id, tuple(found[:limit]), more=len(found) > limit)

    def notice_outage(self) -> None:
        """If the store has just been away or slow, stop every clock for a while."""
        if self._outages != self.log.outages:
            self._outages = self.log.outages
            for table in self.live.values():
                table.hold_clock()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self.notice_outage()
            now = self.clock()
            for table in [table for table in self.live.values() if table.wake_at <= now]:
                if table.watchers:
                    table.tend()
                elif not table.busy:
                    self._unload(table)
            self.metrics.set(TABLES, len(self.live))

    async def _watch_store(self) -> None:
        """Notice an outage even while nobody is asking for anything."""
        away = False
        while True:
            await asyncio.sleep(_PING_SECONDS)
            try:
                await self.log.ping()
            except StoreUnavailable as error:
                if not away:
                    _logger.error("%s", error)
                away = True
            else:
                if away:
                    _logger.info("The store is back.")
                away = False

    def _unload(self, table: LiveTable) -> None:
        del self.live[table.name]
        table.worker.cancel()
        self.log.unfollow(table.name)
        if table.game.seq - table.replica.saved_at >= _WORTH_SAVING:
            task = self.loop.create_task(table.replica.save())
            self._saves.add(task)
            task.add_done_callback(self._saves.discard)

    async def close(self, seconds: float) -> None:
        """Stop the clocks, and take up to `seconds` to finish the requests already taken in."""
        self.log.listener = None
        for task in self._loops:
            task.cancel()
        give_up = time.monotonic() + seconds
        while (self._saves or any(table.busy for table in self.live.values())) and time.monotonic() < give_up:
            await asyncio.sleep(0.005)
        for task in (*self._saves, *(table.worker for table in self.live.values())):
            task.cancel()
