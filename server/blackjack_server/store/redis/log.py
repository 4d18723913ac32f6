"""The event log on Redis Streams: one stream a table, one entry a commit."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from functools import partial
from hashlib import sha1
from typing import Any, NamedTuple

from redis.exceptions import NoScriptError, ResponseError

from blackjack_protocol.memo import Memo

from ...tasks import Tasks
from ..cursor import Rewritten, pages
from ..interface import Appended, DamagedLog, Edit, Entry, Epoch, StoreUnavailable, commit_id_of, id_mark
from .batcher import pack
from .client import RedisClient
from .directory import RedisDirectory
from .layout import entry_of, fields_of, lease_key, segments_key, snapshot_key, stream_key
from .node import Node
from .pubsub import RedisNotices

# XADD accepts gaps and nothing rolls back, so each check and its write are one script, on one table's keys.
_ENDS_WITH = """
local function ends_with(seq, text)
    local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
    if not head then return tonumber(seq) == 0 end
    return head[1] == seq .. '-0' and string.find(table.concat(head[2]), text, 1, true)
end"""

# ARGV[2] is how many subscribers are the writer itself, which need not hear its own news.
_APPEND = f"""{_ENDS_WITH}
local id = ARGV[3] .. '-0'
if not ends_with(ARGV[3] - 1, ARGV[4]) then
    local there = redis.call('XRANGE', KEYS[1], id, id)[1]
    return there and there[2][2] == ARGV[5] and 1 or 0
end
redis.call('XADD', KEYS[1], id, 'commit', ARGV[5], 'private', ARGV[6])
if ARGV[2] == '0' or redis.pcall('PUBSUB', 'NUMSUB', ARGV[1])[2] ~= 1 then
    redis.pcall('PUBLISH', ARGV[1], '')
end
return 1
"""
_APPEND_SHA = sha1(_APPEND.encode(), usedforsecurity=False).hexdigest()

# A log is staged under a key that no server reads, and which expires if its writer dies.
_STAGED_SECONDS = 600
_MOST_CHASES = 1000
_RESTORED_GROUP = "restored"
"""A consumer group that nobody reads. It marks where a restore ended, inside the stream and in none of its entries."""
# KEYS[3] is what the new log outdates. The last argument, if any, is who must hold the table's lease.
_INSTALL = f"""{_ENDS_WITH}
if not ends_with(ARGV[1], ARGV[2]) or redis.call('XLEN', KEYS[2]) ~= tonumber(ARGV[3]) then return 0 end
if ARGV[5] ~= '' and redis.call('GET', KEYS[4]) ~= ARGV[5] then return 0 end
redis.call('XGROUP', 'CREATE', KEYS[2], '{_RESTORED_GROUP}', '$')
redis.call('RENAME', KEYS[2], KEYS[1])
redis.call('PERSIST', KEYS[1])
redis.call('UNLINK', KEYS[3])
redis.pcall('PUBLISH', ARGV[4], '')
return 1
"""

_DELETE = f"""{_ENDS_WITH}
if ARGV[1] ~= '' and not ends_with(ARGV[1], '') then return 0 end
local deleted = redis.call('UNLINK', KEYS[1])
redis.call('UNLINK', KEYS[2], KEYS[3])
redis.pcall('PUBLISH', ARGV[2], '')
return deleted
"""


class _Address(NamedTuple):
    key: str
    channel: str
    forms: tuple[bytes, ...]
    """The packed append, by how many subscribers are the writer. It lacks its last four arguments."""


class RedisCommits:
    """Also the store's `Rollbacks`."""

    def __init__(self, client: RedisClient, directory: RedisDirectory, notices: RedisNotices) -> None:
        self._client, self._directory, self._notices = client, directory, notices
        self._tasks = Tasks()
        self._addresses = Memo(self._address_of, most=20_000)

    def _address_of(self, table: str) -> _Address:
        """Packing a whole append would cost a twentieth of a move."""
        key, channel = stream_key(table), self._notices.channel(table)
        forms = [pack(("EVALSHA", _APPEND_SHA, 1, key, channel, own, *["%b"] * 4)) for own in (0, 1)]
        return _Address(key, channel, tuple(form.replace(b"$2\r\n%b", b"$%d\r\n%b") for form in forms))

    def append(self, table: str, entry: Entry, after_id: str, then: Appended) -> None:
        """It goes at once to the node whose epoch it was decided under."""
        topology, (key, channel, forms) = self._client.topology, self._addresses[table]
        own = channel in self._notices.live and topology.counts_all_subscribers
        seq, mark, commit, private = b"%d" % entry.seq, id_mark(after_id), entry.commit, entry.private
        values = len(seq), seq, len(mark), mark, len(commit), commit, len(private), private
        node = topology.primary_of(key)
        node.put(forms[own] % values, partial(self._answered, node, table, entry, mark, then))

    def _answered(self, node: Node, table: str, entry: Entry, mark: bytes, then: Appended, reply: Any) -> None:
        if type(reply) is int and entry.seq > 1:
            return then(reply == 1)
        return self._tasks.report(self._conclude(node, table, entry, mark, reply), then)

    async def _conclude(self, node: Node, table: str, entry: Entry, mark: bytes, reply: Any) -> bool:
        args = self._notices.channel(table), 0, entry.seq, mark, entry.commit, entry.private
        command = "EVAL", _APPEND, 1, stream_key(table), *args
        if isinstance(reply, NoScriptError):
            reply = await node.send(*command)
        stored = bool(self._client.checked(await self._client.topology.redirected(node, reply, command)))
        if stored and entry.seq == 1:
            await self._directory.add(table, entry)
        return stored

    async def install(self, table: str, pages: Iterable[list[Entry]], head: Entry | None) -> bool:
        async with self._staging(table) as staged:
            count = sum([await self._stage(staged, page) for page in pages])
            installed = await self._swap(table, staged, count, head, segments_key(table))
        if installed:
            await self._directory.index(table)
        return installed

    async def rewrite(self, table: str, first: Entry, edit: Edit, holder: str) -> None:
        """It follows a log that is being played until it finds it still."""
        async with self._staging(table) as staged:
            count, head = await self._stage(staged, [edit(first)]), first
            for _ in range(_MOST_CHASES):
                async for page in pages(self, table, head.seq, commit_id_of(head)):
                    count, head = count + await self._stage(staged, list(map(edit, page))), page[-1]
                if await self._swap(table, staged, count, head, snapshot_key(table), holder):
                    return
        raise Rewritten(table)

    @contextlib.asynccontextmanager
    async def _staging(self, table: str) -> AsyncIterator[str]:
        staged = f"blackjack:{{{table}}}:staged:{secrets.token_hex(8)}"
        try:
            yield staged
        finally:
            with contextlib.suppress(StoreUnavailable):
                await self._client.call("UNLINK", staged)

    async def _stage(self, staged: str, page: list[Entry]) -> int:
        adds = [("XADD", staged, f"{seq}-0", "commit", commit, "private", private) for seq, commit, private in page]
        commands = [adds[0], ("EXPIRE", staged, _STAGED_SECONDS), *adds[1:], ("EXPIRE", staged, _STAGED_SECONDS)]
        for reply in await asyncio.gather(*(self._client.send(*command) for command in commands)):
            # An entry that was sent twice is refused the second time. The script counts them.
            if "equal or smaller" not in str(reply):
                self._client.checked(reply)
        return len(page)

    async def _swap(
        self, table: str, staged: str, count: int, head: Entry | None, outdated: str, holder: str = ""
    ) -> bool:
        keys, channel = (stream_key(table), staged, outdated, lease_key(table)), self._notices.channel(table)
        ends_with = (head.seq, head.commit) if head else (0, "")
        return bool(await self._client.call("EVAL", _INSTALL, 4, *keys, *ends_with, count, channel, holder))

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        replies = await self._client.call("XRANGE", stream_key(table), after + 1, "+", "COUNT", limit)
        return [entry_of(reply) for reply in replies]

    async def last(self, table: str) -> Entry | None:
        replies = await self._client.call("XREVRANGE", stream_key(table), "+", "-", "COUNT", 1)
        return entry_of(replies[0]) if replies else None

    async def delete(self, table: str, at_seq: int | None = None) -> bool:
        keys = (stream_key(table), snapshot_key(table), segments_key(table))
        deleted = bool(await self._client.call("EVAL", _DELETE, 3, *keys, at_seq or "", self._notices.channel(table)))
        if deleted:
            await self._directory.remove(table)
        return deleted

    def epoch(self, table: str) -> Epoch | None:
        return self._client.topology.primary_of(self._addresses[table].key).epoch

    async def restored_to(self, table: str) -> int:
        reply = await self._client.send("XINFO", "GROUPS", stream_key(table))
        if isinstance(reply, ResponseError) and "no such key" in str(reply):
            return 0
        for group in map(fields_of, self._client.checked(reply)):
            if group[b"name"] == _RESTORED_GROUP.encode():
                return int(group[b"last-delivered-id"].partition(b"-")[0])
        return 0


@dataclass
class RedisSnapshots:
    _client: RedisClient

    async def load(self, table: str) -> bytes | None:
        try:
            snapshot: bytes | None = await self._client.call("GET", snapshot_key(table))
        except DamagedLog:
            return None
        return snapshot

    async def save(self, table: str, snapshot: bytes) -> None:
        await self._client.call("SET", snapshot_key(table), snapshot)
