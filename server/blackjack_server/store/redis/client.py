"""The connection to one Redis or a Redis Cluster."""

import asyncio
import contextlib
import re
import time
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable
from typing import Any

import hiredis
from redis.asyncio import Redis, RedisCluster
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

from ..interface import TIMEOUT_SECONDS, DamagedLog, Health, StoreUnavailable
from .batcher import Batcher, Command

FAILURES = (RedisError, RedisClusterException, OSError)

_pack: Callable[[Any], bytes] = hiredis.pack_command


def without_password(url: str) -> str:
    """A URL that is safe to print. It needs no parsing, since the URL may be the thing that is wrong."""
    return re.sub(r"^(\w+://)?.*@", r"\1", url, flags=re.DOTALL).partition("?")[0]


async def connect(url: str) -> "RedisClient":
    """The one place that tells a single node from a cluster."""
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
        client: RedisClient = _Single(single, without_password(url))
    except (ValueError, TypeError):  # The second is for an option that redis-py does not know.
        raise StoreUnavailable(
            f"'{without_password(url)}' is no Redis URL. Give one such as redis://localhost:6379, "
            "with any special characters in its password percent-encoded."
        ) from None
    try:
        async with client.guarded():
            if (await single.info("cluster")).get("cluster_enabled"):
                await client.close()
                cluster = RedisCluster.from_url(url, **options)
                client = _Cluster(cluster, without_password(url))
                await cluster.initialize()
    except StoreUnavailable:
        await client.close()
        raise
    return client


class RedisClient(Health):
    """Replies are Redis's own, with no parsing by redis-py."""

    redis: Redis | RedisCluster
    description: str
    counts_all_subscribers: bool
    send: Callable[..., asyncio.Future[Any]]
    """Queues a command, which must be safe to send twice. An error is returned, not raised."""

    def __init__(self, where: str) -> None:
        self._where = where
        self._batchers: dict[str, Batcher] = {}

    @abstractmethod
    async def _exchange(self, commands: list[Command]) -> list[Any]: ...

    @abstractmethod
    async def _info_of_primaries(self) -> list[dict[str, Any]]: ...

    async def call(self, *command: str | bytes | int) -> Any:
        return self.checked(await self.send(*command))

    def checked(self, reply: Any) -> Any:
        if not isinstance(reply, Exception):
            return reply
        if "WRONGTYPE" in str(reply):
            raise DamagedLog("its key in Redis holds something other than a stream")
        if "equal or smaller" in str(reply):
            raise DamagedLog("entries were deleted from the end of its stream")
        self.note_call(0, failed=True)
        raise self._unavailable(reply)

    @contextlib.asynccontextmanager
    async def guarded(self) -> AsyncIterator[None]:
        """Bound the time of direct calls on `redis`, and turn their failures into `StoreUnavailable`."""
        began = time.monotonic()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                yield
        except FAILURES as error:
            self.note_call(0, failed=True)
            raise self._unavailable(error) from None
        self.note_call(time.monotonic() - began, failed=False)

    def _unavailable(self, error: Exception) -> StoreUnavailable:
        if isinstance(error, AuthenticationError):
            return StoreUnavailable(f"Redis at {self._where} refused the login. Check the password in its URL.")
        cause = (str(error) or "no answer in time").rstrip(".")
        return StoreUnavailable(f"Cannot use Redis at {self._where}: {cause}. Check that it is running there.")

    def _batcher(self, node: str) -> Batcher:
        if node not in self._batchers:
            self._batchers[node] = Batcher(self._exchange, self)
        return self._batchers[node]

    async def warnings(self) -> list[str]:
        async with self.guarded():
            nodes = await self._info_of_primaries()
        found = []
        if not all(node.get("aof_enabled") for node in nodes):
            found.append("Redis has no AOF, so a crash loses every hand since its last save. Set 'appendonly yes'.")
        if any(node.get("maxmemory_policy", "").startswith("allkeys") for node in nodes):
            found.append("Redis may evict keys, and with them whole tables. Set 'maxmemory-policy noeviction'.")
        return found

    async def close(self) -> None:
        for batcher in list(self._batchers.values()):
            await batcher.close()
        with contextlib.suppress(*FAILURES):
            await self.redis.aclose()


class _Single(RedisClient):
    redis: Redis
    counts_all_subscribers = True

    def __init__(self, redis: Redis, where: str) -> None:
        super().__init__(where)
        self.redis, self.description = redis, where
        self._connection = redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        self.send = self._batcher("").send

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        try:
            return await self._pipeline(commands)
        except ConnectionError:
            # The connection may just have been cut while idle.
            self.note_call(0, failed=True)
            return await self._pipeline(commands)

    async def _pipeline(self, commands: list[Command]) -> list[Any]:
        """redis-py's connection and hiredis's packer. `Pipeline` would add a pool checkout to every batch, and
        the packer's wrapper a twentieth to the CPU of every commit."""
        replies: list[Any] = []
        demoted = False
        try:
            await self._connection.send_packed_command(b"".join(map(_pack, commands)), check_health=False)
            for _ in commands:
                try:
                    replies.append(await self._connection.read_response())
                except ResponseError as error:
                    replies.append(error)
                    demoted |= isinstance(error, ReadOnlyError)
        finally:
            # After a failover, a new connection finds the new primary behind the same name.
            if demoted or len(replies) < len(commands):
                await self._connection.disconnect(nowait=True)
        return replies

    async def _info_of_primaries(self) -> list[dict[str, Any]]:
        return [await self.redis.info()]

    async def probe(self) -> None:
        await self.call("PING")

    async def close(self) -> None:
        await super().close()
        with contextlib.suppress(*FAILURES):
            await self._connection.disconnect(nowait=True)


class _Cluster(RedisClient):
    redis: RedisCluster
    counts_all_subscribers = False  # A node counts only its own.

    def __init__(self, redis: RedisCluster, where: str) -> None:
        super().__init__(where)
        self.redis, self.description = redis, f"{where} (cluster)"
        self.send = self._send_to_node
        for command in ("XRANGE", "XREVRANGE", "ZRANGEBYLEX"):
            redis.set_response_callback(command, lambda response, **_: response)

    def _send_to_node(self, *command: str | bytes | int) -> asyncio.Future[Any]:
        """Each node has its batcher, so that one that hangs holds up only its own tables."""
        try:
            node = self.redis.get_node_from_key(str(command[3 if command[0] in ("EVAL", "EVALSHA") else 1]))
        except FAILURES:
            node = None
        return self._batcher(node.name if node else "").send(*command)

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        pipeline = self.redis.pipeline()
        for command in commands:
            pipeline.execute_command(*command)
        return await pipeline.execute(raise_on_error=False)

    async def _info_of_primaries(self) -> list[dict[str, Any]]:
        return [await self.redis.info(target_nodes=node) for node in self.redis.get_primaries()]

    async def probe(self) -> None:
        async with self.guarded():
            await self.redis.ping(target_nodes=RedisCluster.PRIMARIES)
