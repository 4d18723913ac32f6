"""Redis pub/sub: notices that a table has changed, and chat. The stream remains the truth."""

import asyncio
import contextlib
import logging
import secrets

from redis.asyncio.client import PubSub

from ..interface import Listener
from .client import FAILURES, RedisClient
from .layout import table_in

_logger = logging.getLogger("blackjack")
_CONFIRM_SECONDS = 1.0
_RETRY_SECONDS = 0.25
_QUIET_SECONDS = 5.0


class RedisNotices:
    """Keeps one connection subscribed to the wanted channels, across cuts and restarts.

    A message is empty for a change, and otherwise its sender's id and then the chat.
    """

    def __init__(self, client: RedisClient) -> None:
        self.listener: Listener | None = None
        self.live: set[str] = set()
        """The channels on which Redis has confirmed this subscriber."""
        self._client = client
        self._database = client.redis.get_connection_kwargs().get("db") or 0
        self._origin = secrets.token_bytes(8)
        self._wanted: set[str] = set()
        self._confirmations: dict[str, asyncio.Event] = {}
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def channel(self, table: str) -> str:
        # Channels are shared by all the databases of a Redis.
        return f"blackjack:{{{table}}}:news:{self._database}"

    async def follow(self, table: str) -> None:
        """Subscribe, and wait a little for that to take effect."""
        channel = self.channel(table)
        self._wanted.add(channel)
        self._changed.set()
        self._task = self._task or asyncio.create_task(self._stay_subscribed())
        if channel in self.live:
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
        async with self._client.guarded():
            await self._client.redis.publish(self.channel(table), self._origin + message)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _stay_subscribed(self) -> None:
        while True:
            pubsub = self._client.redis.pubsub()
            try:
                async with asyncio.timeout(_QUIET_SECONDS):
                    # Without any channel, the connection would drop out of subscriber mode.
                    await pubsub.subscribe("blackjack:servers")
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send_changes(pubsub))
                    tasks.create_task(self._listen(pubsub))
            except* FAILURES:
                pass
            except* Exception:
                _logger.exception("The subscription to Redis failed, and will be made again")
            finally:
                self.live.clear()
                with contextlib.suppress(*FAILURES):
                    await pubsub.aclose()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send_changes(self, pubsub: PubSub) -> None:
        asked: set[str] = set()
        while True:
            self._changed.clear()
            new, old, asked = self._wanted - asked, asked - self._wanted, set(self._wanted)
            self.live -= old
            if new:
                await pubsub.subscribe(*new)
            if old:
                await pubsub.unsubscribe(*old)
            await self._changed.wait()

    async def _listen(self, pubsub: PubSub) -> None:
        pinged = False
        while True:
            message = await pubsub.get_message(timeout=_QUIET_SECONDS)
            if message is None:
                if pinged:
                    raise TimeoutError
                await pubsub.ping()
            elif message["type"] == "message":
                self._deliver(message["channel"].decode(), message["data"])
            elif message["type"] == "subscribe":
                self._confirmed(message["channel"].decode())
            elif message["type"] == "unsubscribe":
                self.live.discard(message["channel"].decode())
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
