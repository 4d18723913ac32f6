"""A running server: its listener, its connections, and an orderly stop."""

import asyncio
import contextlib
import socket
import time
from collections.abc import AsyncIterator, Coroutine

from websockets.frames import CloseCode

from ..live import Clock, Tables, wall_clock
from ..metrics import CONNECTIONS, Metrics
from ..store import open_log
from ..store.expiry import expire_forever
from . import addresses
from .connection import Connection
from .limits import Bucket
from .settings import Settings

_STOP_SECONDS = 5


class Server:
    def __init__(self, settings: Settings, listener: socket.socket, tables: Tables) -> None:
        self.settings = settings
        self.tables = tables
        self.metrics = tables.metrics
        self.port: int = listener.getsockname()[1]
        self.url = settings.public_url or addresses.reachable_url(listener)
        """The address for invites."""
        self.connections: set[Connection] = set()
        self.sessions = 0
        self.creations: dict[str, Bucket] = {}
        self.stopping = False
        self.outgoing: dict[Connection, bytes] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self.count_session(0)  # A worker that died has left its last count in the shared row.

    def count_session(self, change: int) -> None:
        self.sessions += change
        self.metrics.set(CONNECTIONS, self.sessions)

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def keep_house(self) -> None:
        while True:
            await asyncio.sleep(min(1, self.settings.hello_seconds / 2))
            now = time.monotonic()
            for connection in list(self.connections):
                connection.check(now)
            self.creations = {address: bucket for address, bucket in self.creations.items() if not bucket.full}

    async def stop(self) -> None:
        """Finish the commits under way, answer them, and only then send the clients elsewhere."""
        self.stopping = True
        await self.tables.close(_STOP_SECONDS)
        for connection in list(self.connections):
            connection.close(CloseCode.GOING_AWAY, "The server is stopping. Connect again.")
        give_up = time.monotonic() + 1
        while self.connections and time.monotonic() < give_up:
            await asyncio.sleep(0.005)
        for connection in list(self.connections):
            connection.transport.abort()
        for task in self._tasks:
            task.cancel()


@contextlib.asynccontextmanager
async def serving(
    settings: Settings,
    listener: socket.socket | None = None,
    *,
    metrics: Metrics | None = None,
    clock: Clock = wall_clock,
) -> AsyncIterator[Server]:
    """Run a server for as long as the block lasts."""
    async with contextlib.AsyncExitStack() as stack:
        listener = stack.enter_context(listener or addresses.listen(settings.host, settings.port))
        log = await open_log(settings.store)
        stack.push_async_callback(log.close)
        server = Server(settings, listener, Tables(log, metrics or Metrics(), clock))
        stack.push_async_callback(server.stop)
        loop = asyncio.get_running_loop()
        accepting = await loop.create_server(lambda: Connection(server), sock=listener.dup(), backlog=4096)
        stack.callback(accepting.close)
        stack.callback(listener.close)
        server.spawn(server.keep_house())
        if settings.expire_days:
            server.spawn(expire_forever(log.store, settings.expire_days, clock))
        yield server
