"""A running server: its listener, its connections, and an orderly stop."""

import asyncio
import contextlib
import socket
import time
from collections.abc import AsyncIterator

from websockets.frames import CloseCode

from ..live import Clock, Registry, wall_clock
from ..metrics import Metrics
from ..store import open_store
from ..store.expiry import expire_forever
from ..tasks import Tasks
from . import addresses
from .activity import MINUTE_SECONDS, Activity
from .bots import Bots
from .connection import Connection, Connections
from .framing import text_frame
from .limits import Quotas
from .password import Password
from .settings import Settings
from .shared import Shared
from .site import Site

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
            connection.close(CloseCode.GOING_AWAY, "The server is stopping. Connect again.")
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
        listener = stack.enter_context(listener or addresses.listen(settings.host, settings.port))
        store = await open_store(settings.store)
        stack.push_async_callback(store.close)
        url, metrics = settings.public_url or addresses.reachable_url(listener), metrics or Metrics()
        tables = Registry(store, clock, metrics, text_frame)
        quotas, site = Quotas(metrics), Site(settings.pages, url)
        password = Password(settings.password, quotas)
        bots = Bots(settings.bots, addresses.own_url(listener), settings.password)
        shared = Shared(settings, url, clock, store, tables, metrics, quotas, Tasks(), site, password, Activity(), bots)
        server = Server(shared, listener.getsockname()[1])
        stack.push_async_callback(server.stop)
        accepting = await asyncio.get_running_loop().create_server(
            lambda: Connection(shared, server.connections), sock=listener.dup(), backlog=4096
        )
        stack.callback(accepting.close)
        stack.callback(listener.close)
        stack.push_async_callback(bots.stop)
        if settings.expire_days:
            shared.tasks.spawn(expire_forever(store, settings.expire_days, clock))
        yield server
