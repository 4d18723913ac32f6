"""The connection to Redis, whether that is one node, one behind sentinels, or a cluster."""

import asyncio
import time
from itertools import starmap
from typing import Any, Self

from redis.exceptions import ResponseError

from ..interface import DamagedLog, Health, StoreAway, StoreUnavailable
from .address import Address, parse_address
from .causes import unavailable
from .cluster import Cluster
from .layout import fields_of
from .node import Node, Topology
from .replicas import GRACE_SECONDS, Unreplicated
from .sentinel import Sentinels

# PING succeeds on a Redis that takes no write. This meets every check that a commit does, and stores nothing.
_PROBE = """
redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)
redis.call('XADD', KEYS[1], 'NOMKSTREAM', '*', 'commit', '')
"""
_KEYS_A_SCAN = 2000


async def connect(url: str, *, read_only: bool = False) -> "RedisClient":
    """The wait for replicas takes a write, so a reader does without, and works on a Redis that refuses them."""
    client = await _open_any(parse_address(url))
    try:
        if not read_only:
            await client.guard()
    except BaseException:
        await client.close()
        raise
    return client


async def _open_any(address: Address) -> "RedisClient":
    failures: list[StoreUnavailable] = []
    for one in (address, *map(address.at, address.spares)):
        try:
            return await RedisClient(one).open()
        except StoreUnavailable as error:
            failures.append(error)
    # A node that refused has more to say than one that is away.
    raise min(failures, key=lambda error: isinstance(error, StoreAway))


class RedisClient(Health):
    topology: Topology

    def __init__(self, address: Address) -> None:
        self.address = address

    async def open(self) -> Self:
        """The one place that tells the kinds of Redis apart. HELLO does so, and needs no permission."""
        address = self.address
        self.topology = await Sentinels.connect(address, self) if address.sentinels else Topology(Node(address, self))
        try:
            hello = await self.topology.send("HELLO")
            mode = None if isinstance(hello, ResponseError) else fields_of(self.checked(hello)).get(b"mode")
            if mode == b"sentinel":
                cure = "Name it as redis+sentinel://HOST:PORT/NAME, with the primary's name."
                raise StoreUnavailable(f"Redis at {address.shown} is a sentinel, and holds no data. {cure}")
            if address.spares and mode != b"cluster":
                cure = "Name one node, or use redis+sentinel:// to follow a failover."
                raise StoreUnavailable(f"Redis at {address.shown} is no cluster. {cure}")
        except BaseException:
            await self.close()
            raise
        if mode == b"cluster":
            await self.close()
            self.topology = await Cluster.connect(address, self)
        self.send = self.topology.send
        return self

    async def guard(self) -> None:
        """Start waiting for replicas. A command that runs only once would never outlast the grace for a dead one."""
        await self.topology.watch_replicas()
        give_up = time.monotonic() + 2 * GRACE_SECONDS
        while time.monotonic() < give_up:
            replies = await asyncio.gather(*(node.send("PING") for node in self.topology.primaries()))
            if not any(isinstance(reply, Unreplicated) for reply in replies):
                return
            await asyncio.sleep(0.05)

    def caveat(self) -> str:
        return "".join(f"{line}\n" for node in self.topology.primaries() if (line := node.replicas.caveat()))

    async def call(self, *command: str | bytes | int) -> Any:
        return self.checked(await self.send(*command))

    def checked(self, reply: Any, node: Node | None = None) -> Any:
        if not isinstance(reply, Exception):
            return reply
        if "WRONGTYPE" in str(reply):
            raise DamagedLog("its key in Redis holds something other than a stream")
        if "equal or smaller" in str(reply):
            raise DamagedLog("entries were deleted from the end of its stream")
        self.note_call(0, failed=True)
        which = " (node {}:{})".format(*node.address.place) if node and node.address is not self.address else ""
        raise unavailable(self.address.shown + which, reply)

    async def scan(self, pattern: str) -> set[bytes]:
        """Each page has its own time limit, since most may be empty in a Redis that others use too."""
        keys: set[bytes] = set()
        for node in self.topology.primaries():
            cursor = None
            while cursor != b"0":
                reply = await node.send("SCAN", cursor or 0, "MATCH", pattern, "COUNT", _KEYS_A_SCAN)
                cursor, page = self.checked(reply)
                keys.update(page)
        return keys

    async def probe(self) -> None:
        async def try_a_write(node: Node, tag: int) -> Any:
            epoch, reply = node.epoch, await self.send("EVAL", _PROBE, 1, f"blackjack:{{{tag}}}:probe")
            if node.epoch != epoch:  # The call that meets a failover fails, though the new primary may be well.
                return await try_a_write(node, tag)
            if node.epoch and not isinstance(reply, Exception):
                await node.identify()
            return reply

        primaries = self.topology.primaries()
        for node, reply in zip(primaries, await asyncio.gather(*starmap(try_a_write, primaries.items())), strict=True):
            self.checked(reply, node)

    async def warnings(self) -> list[str]:
        infos = await asyncio.gather(*(node.send("INFO") for node in self.topology.primaries()))
        if any(isinstance(info, ResponseError) for info in infos):
            return [
                "Redis withholds INFO, so its AOF and eviction settings are not checked, and a rollback is noticed "
                "only by a server that has the table open. A replica is waited for only once it has been seen to "
                "answer. To change that, allow its user +info."
            ]
        found = []
        if not all(b"aof_enabled:1" in self.checked(info) for info in infos):
            found.append(
                "Redis has no AOF, so a crash loses every hand since its last save, on its replicas too if it restarts "
                "before a failover. Run 'CONFIG SET appendonly yes', 'CONFIG SET appendfsync always' and "
                "'CONFIG REWRITE'. Do not edit its file and restart it instead: it would start empty."
            )
        if any(b"maxmemory_policy:allkeys" in self.checked(info) for info in infos):
            found.append("Redis may evict keys, and with them whole tables. Set 'maxmemory-policy noeviction'.")
        return found

    async def close(self) -> None:
        await self.topology.close()
