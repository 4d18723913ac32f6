"""The tables that this server has in memory, and the one loop that keeps their time."""

import asyncio
import dataclasses
import heapq
import logging
import time

from blackjack_protocol import Refusal
from blackjack_protocol.text import LANGUAGE
from blackjack_protocol.wire import replies, requests

from ..game import OPERATOR, Game
from ..metrics import TABLES, Metrics
from ..store import Commits, DamagedLog, Entry, Store, StoreUnavailable
from ..tasks import Tasks
from .advice import drill
from .deadlines import Clock
from .forgetting import ask_to_forget
from .lobby import Lobby
from .outages import Unavailable
from .reads import Read, read, read_share
from .replica import WORTH_SAVING
from .services import Services
from .table import LiveTable
from .visitors import Spoken
from .watchers import Framing, Job, Peer

MOST_UNWATCHED = 2000
_TICK_SECONDS = 0.2
_SHORT, _SLICE, _SLICES_AT_ONCE = 8, 100, 2

_Question = Read | requests.Tables | requests.Drill | requests.ReadShare | requests.Forget

_logger = logging.getLogger("blackjack")


class Registry:
    def __init__(self, store: Store, clock: Clock, metrics: Metrics, frame: Framing, *, limited: bool = False) -> None:
        """With `limited`, an address that asks for too much heavy work is refused."""
        self.live: dict[str, LiveTable] = {}
        self.closing = False
        self._store = dataclasses.replace(store, commits=PacedCommits(store.commits))
        self._clock = clock
        self._metrics = metrics
        self._services = Services(self._store, clock, metrics, frame, limited=limited)
        self._outages, self.bots = self._services.outages, self._services.bots
        self._lobby = Lobby(self._store, clock, self._in_memory)
        self._moved: set[LiveTable] = set()
        """The tables that may have changed since the lobby was told."""
        self._loops, self._under_way = Tasks(), Tasks()
        self._faults: set[type[Exception]] = set()
        self._loops.spawn(self._keep_time())
        self._loops.spawn(self._outages.ping_forever())
        store.notices.listener = self

    def __getitem__(self, name: str) -> LiveTable:
        if name not in self.live:
            self.live[name] = LiveTable(name, self._services)
        return self.live[name]

    def play(self, peer: Peer, request: requests.Bet | requests.MoveRequest, arrived: float) -> None:
        """A quicker `submit`."""
        table = self.live.get(request.table) or self[request.table]
        table.play(peer, request, arrived)
        self._moved.add(table)

    def submit(self, peer: Peer, request: Job, arrived: float) -> None:
        """A change joins its table's queue, and any other request is answered beside it."""
        if type(request) is requests.Kick:
            self._under_way.spawn(self._kick(peer, request, arrived))
        elif isinstance(request, requests.Change):
            table = self[request.table or ""]
            table.submit(peer, request, arrived)
            self._moved.add(table)
        else:
            self._under_way.spawn(self._answer(peer, request, arrived))

    async def _kick(self, peer: Peer, request: requests.Kick, arrived: float) -> None:
        """It may name a watcher on another server, and play does not wait while they are looked for."""
        table = self[request.table]
        table.reads += 1
        try:
            if await table.sync() and table.game.seq and peer.player.id in (table.game.state.host, OPERATOR.id):
                await table.visitors.ask_around(request.player, table.game.state)
            table.submit(peer, request, arrived)
        finally:
            table.reads -= 1

    async def _answer(self, peer: Peer, request: _Question, arrived: float) -> None:
        reply: replies.Reply | Refusal
        LANGUAGE.set(peer.language)
        try:
            if isinstance(request, requests.Tables):
                self._tell_lobby()
                reply = await self._lobby.page(request)
            elif isinstance(request, requests.Drill):
                reply = await drill(self._services.work, peer, request)
            elif isinstance(request, requests.Forget):
                await ask_to_forget(self._store.lists, peer.player.id)
                reply = replies.Ok(request.id)
            elif isinstance(request, requests.ReadShare):
                name = await self._services.links.table_of(request.code)
                reply = await read_share(self._services, self[name], peer, request)
            else:
                reply = await read(self._services, self[request.table], peer, request)
        except Refusal as refusal:
            return peer.answer(request, refusal, arrived)
        except Exception as error:
            if not isinstance(error, StoreUnavailable | DamagedLog) and type(error) not in self._faults:
                self._faults.add(type(error))
                _logger.exception("A read met a fault in the server. Others of its kind will not be logged.")
            reply = Unavailable(error)
        return peer.answer(request, reply, arrived)

    def forget(self, peer: Peer) -> None:
        for name in list(peer.watching):
            self.live[name].unwatch(peer)

    def changed(self, table: str) -> None:
        if (live := self.live.get(table)) and live.watchers:
            live.sync()

    def heard(self, table: str, message: bytes) -> None:
        if (live := self.live.get(table)) and (news := live.visitors.heard(message)):
            self._under_way.spawn(_relay(live, news) if isinstance(news, Spoken) else live.visitors.tell(news))

    def _in_memory(self, name: str) -> Game | None:
        return live.game if (live := self.live.get(name)) and not live.damage else None

    def _tell_lobby(self) -> None:
        for table in self._moved:
            self._lobby.note(table.name, table.game)
        self._moved = {table for table in self._moved if table.busy}

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self._tick()

    def _tick(self) -> None:
        self._outages.notice()
        self._tell_lobby()
        self._services.work.forget_idle()
        now = self._clock()
        for table in [table for table in self.live.values() if table.deadlines.wake_at <= now]:
            if table.watchers:
                table.sync()
                if table.game.state.deadline:
                    self._moved.add(table)
            elif not table.busy:
                self._unload(table)
        if len(self.live) > MOST_UNWATCHED:
            idle = [table for table in self.live.values() if not (table.watchers or table.busy)]
            for table in heapq.nsmallest(len(idle) - MOST_UNWATCHED, idle, lambda table: table.deadlines.wake_at):
                self._unload(table)
        self._metrics.set(TABLES, len(self.live))

    def _unload(self, table: LiveTable) -> None:
        del self.live[table.name]
        table.stop()
        self._lobby.forget(table.name)
        self.bots.forget(table.name)
        self._store.notices.unfollow(table.name)
        if table.replica.unsaved >= WORTH_SAVING:
            self._under_way.spawn(table.replica.save())

    async def close(self, seconds: float) -> None:
        """Stop the clocks, and take up to `seconds` to finish the requests already taken in."""
        self.closing = True
        self._store.notices.listener = None
        self._loops.cancel()
        give_up = time.monotonic() + seconds
        while (self._under_way or any(t.busy for t in self.live.values())) and time.monotonic() < give_up:
            await asyncio.sleep(0.005)
        self._under_way.cancel()
        self._tell_lobby()
        await self._lobby.close(1)
        for table in self.live.values():
            table.stop()


async def _relay(table: LiveTable, spoken: Spoken) -> None:
    """Chat can overtake the news of a kick, so it waits for the commits that came before it."""
    if table.watchers and table.game.seq < spoken.seq and not await table.sync():
        return
    table.visitors.relay(table.game.state, spoken)


class PacedCommits:
    """A short read of a log goes straight to the store. Past that, a server's readers take turns, a slice each.

    Moves share the store's connection and the loop with reads, so this bounds what one can find ahead of it.
    """

    def __init__(self, commits: Commits) -> None:
        self.append, self.install, self.delete = commits.append, commits.install, commits.delete
        self.last = commits.last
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
