"""Redis pub/sub: notices that a table has changed, and chat. The stream remains the truth."""

import asyncio
import contextlib
import logging
import secrets

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError

from ..interface import Listener
from .causes import FAILURES
from .client import RedisClient
from .layout import table_in

_logger = logging.getLogger("blackjack")
_CONFIRM_SECONDS = 1.0
_RETRY_SECONDS = 0.25
_QUIET_SECONDS = 5.0
_NO_CHANNELS = (
    "Redis's user may not use the channels blackjack:*, so chat stays within each server process, and moves reach "
    "the others up to 3 s late. Allow that user &blackjack:* and +@pubsub."
)


class RedisNotices:
    """Keeps one connection subscribed to the wanted channels, across cuts, restarts and failovers.

    A message is empty for a change, and otherwise its sender's id and then the chat.
    """

    def __init__(self, client: RedisClient) -> None:
        self.listener: Listener | None = None
        self.live: set[str] = set()
        """The channels on which Redis has confirmed this subscriber."""
        self._client = client
        self._database = client.address.options.get("db") or 0
        self._origin = secrets.token_bytes(8)
        self._wanted: set[str] = set()
        self._confirmations: dict[str, asyncio.Event] = {}
        self._changed = asyncio.Event()
        self._denied = self._closed = False
        self._task: asyncio.Task[None] | None = None

    def channel(self, table: str) -> str:
        # Channels are shared by all the databases of a Redis.
        return f"blackjack:{{{table}}}:news:{self._database}"

    async def follow(self, table: str) -> None:
        """Subscribe, and wait a little for that to take effect."""
        channel = self.channel(table)
        if channel in self.live and channel in self._wanted:
            return
        self._wanted.add(channel)
        self._changed.set()
        self._task = self._task or asyncio.create_task(self._stay_subscribed())
        if channel in self.live or self._denied:
            return
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_CONFIRM_SECONDS):
                    await self._confirmations.setdefault(channel, asyncio.Event()).wait()
        finally:
            self._confirmations.pop(channel, None)

    def unfollow(self, table: str) -> None:
        if (channel := self.channel(table)) in self._wanted:
            self._wanted.remove(channel)
            self._changed.set()

    async def tell(self, table: str, message: bytes) -> None:
        reply = await self._client.send("PUBLISH", self.channel(table), self._origin + message)
        if isinstance(reply, NoPermissionError):
            self._deny()
        else:
            self._client.checked(reply)

    async def close(self) -> None:
        self._closed = True
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _stay_subscribed(self) -> None:
        # A task group swallows a cancellation that comes just as one of its tasks fails.
        while not self._closed:
            # A cluster passes each message to all its nodes, so any will do.
            node = min(self._client.topology.primaries(), key=lambda node: node.failing)
            connection, pause = node.address.connection(), _RETRY_SECONDS
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(_fail_when(node.dropped))
                    async with asyncio.timeout(_QUIET_SECONDS):
                        # Without any channel, the connection would drop out of subscriber mode.
                        await connection.send_command("SUBSCRIBE", "blackjack:servers")
                    tasks.create_task(self._send_changes(connection))
                    tasks.create_task(self._listen(connection))
            except* NoPermissionError:
                self._deny()
                pause = _QUIET_SECONDS
            except* FAILURES:
                pass
            except* Exception:
                _logger.exception("The subscription to Redis failed, and will be made again")
            finally:
                self.live.clear()
                with contextlib.suppress(*FAILURES):
                    await connection.disconnect(nowait=True)
            await asyncio.sleep(pause)

    def _deny(self) -> None:
        """It is no outage: tables are played as before, and their heads are read every few seconds."""
        if not self._denied:
            _logger.warning(_NO_CHANNELS)
        self._denied = True
        for confirmation in self._confirmations.values():
            confirmation.set()

    async def _send_changes(self, connection: AbstractConnection) -> None:
        asked: set[str] = set()
        while True:
            self._changed.clear()
            new, old, asked = self._wanted - asked, asked - self._wanted, set(self._wanted)
            self.live -= old
            if new:
                await connection.send_command("SUBSCRIBE", *new)
            if old:
                await connection.send_command("UNSUBSCRIBE", *old)
            await self._changed.wait()

    async def _listen(self, connection: AbstractConnection) -> None:
        pinged = False
        while True:
            message = await connection.read_response(timeout=_QUIET_SECONDS)
            match message:
                case None if pinged:
                    raise TimeoutError
                case None:
                    await connection.send_command("PING")
                case [b"message", channel, data]:
                    self._deliver(channel.decode(), data)
                case [b"subscribe", channel, _]:
                    self._confirmed(channel.decode())
                case [b"unsubscribe", channel, _]:
                    self.live.discard(channel.decode())
                case _:
                    pass
            pinged = message is None

    def _confirmed(self, channel: str) -> None:
        if channel in self._wanted:
            self.live.add(channel)
            if confirmation := self._confirmations.get(channel):
                confirmation.set()
            else:
                self._deliver(channel, b"")  # Changes may have been missed.

    def _deliver(self, channel: str, data: bytes) -> None:
        if self.listener is None or data.startswith(self._origin):
            return
        if message := data[len(self._origin) :]:
            self.listener.heard(table_in(channel), message)
        else:
            self.listener.changed(table_in(channel))


async def _fail_when(dropped: asyncio.Event) -> None:
    """A deposed primary leaves its subscribers connected, and silent."""
    await dropped.wait()
    raise ConnectionError
