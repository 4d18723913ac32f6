"""The event log on Redis Streams: one stream a table, one entry a commit."""

import asyncio
import secrets
from collections.abc import Iterable
from hashlib import sha1
from typing import Any, Self

from redis.asyncio import RedisCluster
from redis.exceptions import NoScriptError, ResponseError

from ..interface import DamagedLog, Entry, EventLog, is_public
from .client import RedisLink
from .pubsub import Subscriptions

# XADD accepts gaps and nothing rolls back, so the check and the write are one script on one key.
# The last argument is how many subscribers are the writer itself, which need not hear its own news.
_APPEND = """
local seq, head = tonumber(ARGV[1]), redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local id = ARGV[1] .. '-0'
if (head and head[1] or '0-0') ~= (seq - 1) .. '-0' then
    local there = redis.call('XRANGE', KEYS[1], id, id)[1]
    return there and there[2][2] == ARGV[3] and 1 or 0
end
if head and not string.find(table.concat(head[2]), '"' .. ARGV[2] .. '"', 1, true) then return 0 end
redis.call('XADD', KEYS[1], id, 'commit', ARGV[3], 'private', ARGV[4])
if ARGV[6] == '0' or redis.pcall('PUBSUB', 'NUMSUB', ARGV[5])[2] ~= 1 then
    redis.pcall('PUBLISH', ARGV[5], '')
end
return 1
"""
_APPEND_SHA = sha1(_APPEND.encode(), usedforsecurity=False).hexdigest()

# A log is staged under a key that no server reads, and which expires if its writer dies.
_STAGED_SECONDS = 600
_INSTALL = """
local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local same = (head and head[1] or '0-0') == ARGV[1] .. '-0'
    and (not head or string.find(table.concat(head[2]), ARGV[2], 1, true))
if not same or redis.call('XLEN', KEYS[2]) ~= tonumber(ARGV[3]) then
    redis.call('UNLINK', KEYS[2])
    return 0
end
redis.call('RENAME', KEYS[2], KEYS[1])
redis.call('PERSIST', KEYS[1])
redis.pcall('PUBLISH', ARGV[4], '')
return 1
"""

_DELETE = """
if ARGV[1] ~= '' then
    local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
    if not head or head[1] ~= ARGV[1] .. '-0' then return 0 end
end
local deleted = redis.call('UNLINK', KEYS[1])
redis.call('UNLINK', KEYS[2])
redis.pcall('PUBLISH', ARGV[2], '')
return deleted
"""

# The index is a sorted set of the public tables, and is complete while it holds the empty name.
# It expires, so that a rebuild finds any table whose creator died before listing it.
_INDEX = "blackjack:tables"
_INDEX_SECONDS = 600


def _stream(table: str) -> str:
    return f"blackjack:{{{table}}}:log"


def _snapshot(table: str) -> str:
    return f"blackjack:{{{table}}}:snapshot"


def _table_in(key: str) -> str:
    return key[key.index("{") + 1 : key.rindex("}")]


def _entry(reply: Any) -> Entry:
    entry_id, flat = reply
    fields = dict(zip(flat[::2], flat[1::2], strict=True))
    return Entry(int(entry_id.partition(b"-")[0]), fields.get(b"commit", b""), fields.get(b"private", b"{}"))


class RedisLog(EventLog):
    _link: RedisLink
    _subscriptions: Subscriptions
    _clustered: bool
    _database: int

    def __init__(self) -> None:
        self._origin = secrets.token_bytes(8)
        self._indexing = asyncio.Lock()

    @classmethod
    async def open(cls, url: str) -> Self:
        log = cls()
        log._link = link = await RedisLink.open(url, log._note_call)
        log._subscriptions = Subscriptions(link.client, log._deliver)
        log._clustered = isinstance(link.client, RedisCluster)
        log._database = link.client.get_connection_kwargs().get("db") or 0
        log.description = link.where + (" (cluster)" if log._clustered else "")
        return log

    def _channel(self, table: str) -> str:
        # Channels are shared by all the databases of a Redis.
        return f"blackjack:{{{table}}}:news:{self._database}"

    def _checked(self, reply: Any) -> Any:
        if not isinstance(reply, Exception):
            return reply
        if "WRONGTYPE" in str(reply):
            raise DamagedLog("its key in Redis holds something other than a stream")
        if "equal or smaller" in str(reply):
            raise DamagedLog("entries were deleted from the end of its stream")
        self._note_call(0, failed=True)
        raise self._link.unavailable(reply)

    async def _call(self, *command: str | bytes | int) -> Any:
        return self._checked(await self._link.send(*command))

    async def append(self, table: str, entry: Entry, after_id: str) -> bool:
        channel = self._channel(table)
        # A cluster node counts only its own subscribers, so there every commit is published.
        own = b"1" if channel in self._subscriptions.live and not self._clustered else b"0"
        args = (b"1", _stream(table), entry.seq, after_id, entry.commit, entry.private, channel, own)
        reply = await self._link.send("EVALSHA", _APPEND_SHA, *args)
        if reply == 1 and entry.seq > 1:
            return True
        if isinstance(reply, NoScriptError):
            reply = await self._link.send("EVAL", _APPEND, *args)
        stored = bool(self._checked(reply))
        if stored and entry.seq == 1 and is_public(entry.commit):
            await self._link.send("ZADD", _INDEX, 0, table)
        return stored

    async def install(self, table: str, pages: Iterable[list[Entry]], head: Entry | None) -> bool:
        staged, count = f"blackjack:{{{table}}}:staged:{secrets.token_hex(8)}", 0
        for page in pages:
            adds = [("XADD", staged, f"{seq}-0", "commit", commit, "private", private) for seq, commit, private in page]
            commands = [adds[0], ("EXPIRE", staged, _STAGED_SECONDS), *adds[1:], ("EXPIRE", staged, _STAGED_SECONDS)]
            for reply in await asyncio.gather(*(self._link.send(*command) for command in commands)):
                # An entry that was sent twice is refused the second time. The script counts them.
                if "equal or smaller" not in str(reply):
                    self._checked(reply)
            count += len(page)
        ends_with = (head.seq, head.commit) if head else (0, "")
        if not await self._call("EVAL", _INSTALL, 2, _stream(table), staged, *ends_with, count, self._channel(table)):
            return False
        if any(is_public(first.commit) for first in await self.read(table, 0, 1)):
            await self._link.send("ZADD", _INDEX, 0, table)
        return True

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        replies = await self._call("XRANGE", _stream(table), after + 1, "+", "COUNT", limit)
        return [_entry(reply) for reply in replies]

    async def last(self, table: str) -> Entry | None:
        replies = await self._call("XREVRANGE", _stream(table), "+", "-", "COUNT", 1)
        return _entry(replies[0]) if replies else None

    async def delete(self, table: str, at_seq: int | None = None) -> bool:
        keys = (_stream(table), _snapshot(table))
        deleted = bool(await self._call("EVAL", _DELETE, 2, *keys, at_seq or "", self._channel(table)))
        if deleted:
            await self._link.send("ZREM", _INDEX, table)
        return deleted

    async def names(self) -> list[str]:
        keys = self._link.client.scan_iter(match=_stream("*"), count=1000)
        names: set[str] = set()
        while True:
            async with self._link.guarded():
                key = await anext(keys, None)
            if key is None:
                return sorted(names)
            names.add(_table_in(key.decode(errors="replace")))

    async def public_names(self, after: str, limit: int) -> list[str]:
        async with self._indexing:
            complete = await self._link.send("ZSCORE", _INDEX, "")
            if isinstance(complete, ResponseError):
                await self._call("DEL", _INDEX)
            if isinstance(complete, ResponseError) or self._checked(complete) is None:
                await self._rebuild_index()
        names = await self._call("ZRANGEBYLEX", _INDEX, f"({after}", "+", "LIMIT", 0, limit)
        return [name.decode() for name in names]

    async def _rebuild_index(self) -> None:
        names = await self.names()
        for start in range(0, len(names), 500):
            page = names[start : start + 500]
            firsts = await asyncio.gather(*(self._link.send("XRANGE", _stream(name), 1, 1) for name in page))
            members: list[str | int] = []
            for name, first in zip(page, firsts, strict=True):
                if "WRONGTYPE" not in str(first)[:20] and self._checked(first) and is_public(_entry(first[0]).commit):
                    members += (0, name)
            if members:
                await self._call("ZADD", _INDEX, *members)
        await self._call("ZADD", _INDEX, 0, "")
        await self._call("EXPIRE", _INDEX, _INDEX_SECONDS)

    async def load_snapshot(self, table: str) -> bytes | None:
        try:
            snapshot: bytes | None = await self._call("GET", _snapshot(table))
        except DamagedLog:
            return None
        return snapshot

    async def save_snapshot(self, table: str, snapshot: bytes) -> None:
        await self._call("SET", _snapshot(table), snapshot)

    async def follow(self, table: str) -> None:
        await self._subscriptions.add(self._channel(table))

    def unfollow(self, table: str) -> None:
        self._subscriptions.remove(self._channel(table))

    async def tell(self, table: str, message: bytes) -> None:
        async with self._link.guarded():
            await self._link.client.publish(self._channel(table), self._origin + message)

    def _deliver(self, channel: str, data: bytes) -> None:
        if self.listener is None or data.startswith(self._origin):
            return
        if message := data[len(self._origin) :]:
            self.listener.heard(_table_in(channel), message)
        else:
            self.listener.changed(_table_in(channel))

    async def ping(self) -> None:
        if isinstance(self._link.client, RedisCluster):
            async with self._link.guarded():
                await self._link.client.ping(target_nodes=RedisCluster.PRIMARIES)
        else:
            await self._call("PING")

    async def warnings(self) -> list[str]:
        client = self._link.client
        async with self._link.guarded():
            if isinstance(client, RedisCluster):
                nodes = [await client.info(target_nodes=node) for node in client.get_primaries()]
            else:
                nodes = [await client.info()]
        found = []
        if not all(node.get("aof_enabled") for node in nodes):
            found.append("Redis has no AOF, so a crash loses every hand since its last save. Set 'appendonly yes'.")
        if any(node.get("maxmemory_policy", "").startswith("allkeys") for node in nodes):
            found.append("Redis may evict keys, and with them whole tables. Set 'maxmemory-policy noeviction'.")
        return found

    async def close(self) -> None:
        await self._subscriptions.close()
        await self._link.close()
