"""A running server: its listener, its connections, and an orderly stop."""

import asyncio
import contextlib
import socket
import time
from collections.abc import AsyncIterator

from ..live import Clock, wall_clock
from ..live.upkeep import upkeep_forever
from ..metrics import Metrics
from ..store import open_store
from ..store.expiry import expire_forever
from . import addresses
from .activity import MINUTE_SECONDS
from .connection import Connections
from .http import Http
from .settings import Settings
from .shared import Shared

_STOP_SECONDS = 5


class Server:
    def __init__(self, shared: Shared, port: int) -> None:
        self.port = port
        self.url, self.store, self.tables, self.metrics = shared.url, shared.store, shared.tables, shared.metrics
        self.connections = Connections()
        self._shared = shared
        shared.tasks.spawn(self._check_connections())
        shared.tasks.spawn(self._end_minutes())

    @property
    def sessions(self) -> int:
        return self._shared.quotas.sessions

    async def _check_connections(self) -> None:
        while True:
            await asyncio.sleep(min(1, self._shared.settings.hello_seconds / 2))
            now = time.monotonic()
            for connection in list(self.connections):
                connection.check(now)

    async def _end_minutes(self) -> None:
        while True:
            await asyncio.sleep(MINUTE_SECONDS)
            self._shared.quotas.forget_idle()
            self._shared.activity.end_minute()

    async def stop(self) -> None:
        """Finish the commits under way, answer them, and only then send the clients elsewhere."""
        await self.tables.close(_STOP_SECONDS)
        for connection in list(self.connections):
            connection.go_away()
        give_up = time.monotonic() + 1
        while self.connections and time.monotonic() < give_up:
            await asyncio.sleep(0.005)
        for connection in list(self.connections):
            connection.transport.abort()
        self._shared.tasks.cancel()
        self._shared.activity.end_minute()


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
        # The store comes first, so that the listener is still open for another try if it is away.
        store = await open_store(settings.store)
        stack.push_async_callback(store.close)
        listener = stack.enter_context(listener or addresses.listen(settings.host, settings.port))
        shared = Shared(settings, listener, store, metrics or Metrics(), clock)
        server = Server(shared, listener.getsockname()[1])
        stack.push_async_callback(server.stop)
        accepting = await asyncio.get_running_loop().create_server(
            lambda: Http(shared, server.connections), sock=listener.dup(), backlog=4096
        )
        stack.callback(accepting.close)
        stack.callback(listener.close)
        shared.tasks.spawn(upkeep_forever(store, shared.tables, clock))
        if settings.expire_days:
            shared.tasks.spawn(expire_forever(store, settings.expire_days, clock))
        yield server
