"""The connection to one Redis or a Redis Cluster."""

import asyncio
import contextlib
import re
import time
from collections.abc import AsyncIterator, Callable
from typing import Any, Self

import hiredis
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import (
    AuthenticationError,
    ConnectionError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
)

from ..interface import TIMEOUT_SECONDS, StoreUnavailable
from .batcher import Batcher, Command

FAILURES = (RedisError, RedisClusterException, OSError)

_pack: Callable[[Any], bytes] = hiredis.pack_command


def without_password(url: str) -> str:
    """A URL that is safe to print. It needs no parsing, since the URL may be the thing that is wrong."""
    return re.sub(r"^(\w+://)?.*@", r"\1", url, flags=re.DOTALL).partition("?")[0]


class RedisLink:
    """Replies are Redis's own, with no parsing by redis-py. An error reply is returned, not raised."""

    def __init__(self, url: str, client: Redis | RedisCluster, note_call: Callable[..., None]) -> None:
        self.where = without_password(url)
        self.client = client
        self._note_call = note_call
        self._batchers: dict[str, Batcher] = {}
        """One for each cluster node, so that a node that hangs holds up only its own tables."""
        self.send: Callable[..., asyncio.Future[Any]] = self._batcher("").send
        """Queues a command, which must be safe to send twice."""
        self._connection: AbstractConnection | None = None

    @classmethod
    async def open(cls, url: str, note_call: Callable[..., None]) -> Self:
        # One timeout covers each batch, so redis-py needs none per reply, and retries are ours to decide.
        options: dict[str, Any] = {
            "protocol": 2,
            "socket_timeout": None,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "retry": Retry(NoBackoff(), 0),
            "max_connections": 1000,
        }
        try:
            # A password with an unescaped delimiter would be taken for a host, and shown in errors.
            if re.search("://[^@]*[/?#].*@", url):
                raise ValueError
            single = Redis.from_url(url, **options)
        except ValueError:
            raise StoreUnavailable(
                f"'{without_password(url)}' is no Redis URL. Give one such as redis://localhost:6379, "
                "with any special characters in its password percent-encoded."
            ) from None
        link = cls(url, single, note_call)
        try:
            async with link.guarded():
                if (await single.info("cluster")).get("cluster_enabled"):
                    await single.aclose()
                    link.client = cluster = RedisCluster.from_url(url, **options)
                    for command in ("XRANGE", "XREVRANGE", "ZRANGEBYLEX"):
                        cluster.set_response_callback(command, lambda response, **_: response)
                    await cluster.initialize()
                    link.send = lambda *command: link._batcher(_node_for(cluster, command)).send(*command)
        except StoreUnavailable:
            await link.close()
            raise
        return link

    @contextlib.asynccontextmanager
    async def guarded(self) -> AsyncIterator[None]:
        """Bound the time of direct calls on `client`, and turn their failures into `StoreUnavailable`."""
        began = time.monotonic()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                yield
        except FAILURES as error:
            self._note_call(0, failed=True)
            raise self.unavailable(error) from None
        self._note_call(time.monotonic() - began, failed=False)

    def unavailable(self, error: Exception) -> StoreUnavailable:
        if isinstance(error, AuthenticationError):
            return StoreUnavailable(f"Redis at {self.where} refused the login. Check the password in its URL.")
        cause = (str(error) or "no answer in time").rstrip(".")
        return StoreUnavailable(f"Cannot use Redis at {self.where}: {cause}. Check that it is running there.")

    def _batcher(self, node: str) -> Batcher:
        if node not in self._batchers:
            self._batchers[node] = Batcher(self._exchange, self._note_call)
        return self._batchers[node]

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        if isinstance(self.client, RedisCluster):
            pipeline = self.client.pipeline()
            for command in commands:
                pipeline.execute_command(*command)
            return await pipeline.execute(raise_on_error=False)
        self._connection = self._connection or self.client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        try:
            return await _pipeline(self._connection, commands)
        except ConnectionError:
            # The connection may just have been cut while idle.
            self._note_call(0, failed=True)
            return await _pipeline(self._connection, commands)

    async def close(self) -> None:
        for batcher in list(self._batchers.values()):
            await batcher.close()
        with contextlib.suppress(*FAILURES):
            if self._connection:
                await self._connection.disconnect(nowait=True)
            await self.client.aclose()


def _node_for(cluster: RedisCluster, command: Command) -> str:
    key = command[3 if command[0] in ("EVAL", "EVALSHA") else 1]
    try:
        node = cluster.get_node_from_key(str(key))
    except FAILURES:
        return ""
    return node.name if node else ""


async def _pipeline(connection: AbstractConnection, commands: list[Command]) -> list[Any]:
    """redis-py's connection and hiredis's packer. `Pipeline` would add a pool checkout to every batch, and
    the packer's wrapper a twentieth to the CPU of every commit."""
    replies: list[Any] = []
    demoted = False
    try:
        await connection.send_packed_command(b"".join(map(_pack, commands)), check_health=False)
        for _ in commands:
            try:
                replies.append(await connection.read_response())
            except ResponseError as error:
                replies.append(error)
                demoted |= isinstance(error, ReadOnlyError)
    finally:
        # After a failover, a new connection finds the new primary behind the same name.
        if demoted or len(replies) < len(commands):
            await connection.disconnect(nowait=True)
    return replies
