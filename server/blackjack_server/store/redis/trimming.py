"""Taking archived entries out of a table's stream, and finding the segments that hold them."""

import asyncio

from ..interface import Entry
from .client import RedisClient
from .layout import entry_of, lease_key, segments_key, stream_key
from .log import RedisCommits

# A segment's name starts with its first and last `seq`. The names count only while the stream lacks those entries.
_SEGMENTS = """
local held = redis.call('XRANGE', KEYS[1], '-', '+', 'COUNT', 2)
local found = {held[1]}
if not held[2] or held[2][1] == '2-0' then return found end
local low, high = 0, redis.call('LLEN', KEYS[2])
while low < high do
    local middle = math.floor((low + high) / 2)
    local last = tonumber(string.match(redis.call('LINDEX', KEYS[2], middle), '-(%d+)-'))
    if last > tonumber(ARGV[1]) then high = middle else low = middle + 1 end
end
while true do
    local name = redis.call('LINDEX', KEYS[2], low)
    if not name or tonumber(string.match(name, '^%d+')) > ARGV[1] + ARGV[2] then return found end
    found[#found + 1], low = name, low + 1
end
"""

# The bytes of the last commit to go stand for all before it, since no other history has its `commit_id`.
_TRIM = """
local from, to = tonumber(ARGV[1]), tonumber(ARGV[2])
if redis.call('GET', KEYS[3]) ~= ARGV[5] then return 0 end
local second = redis.call('XRANGE', KEYS[1], 2, '+', 'COUNT', 1)[1]
local rest = redis.call('XRANGE', KEYS[1], to, '+', 'COUNT', 2)
if not (rest[2] and second[1] == from .. '-0' and rest[1][2][2] == ARGV[3]) then return 0 end
if from == 2 then redis.call('DEL', KEYS[2]) end
redis.call('RPUSH', KEYS[2], ARGV[4])
local ids = {}
for seq = from, to do ids[#ids + 1] = seq .. '-0' end
redis.call('XDEL', KEYS[1], unpack(ids))
return 1
"""


class RedisTrimming:
    def __init__(self, client: RedisClient, log: RedisCommits) -> None:
        self._client, self.rewrite = client, log.rewrite

    async def segments(self, table: str, after: int, limit: int) -> tuple[Entry | None, list[str]]:
        found = await self._client.call("EVAL", _SEGMENTS, 2, stream_key(table), segments_key(table), after, limit)
        return entry_of(found[0]) if found else None, [name.decode() for name in found[1:]]

    async def trim(self, table: str, entries: list[Entry], segment: str, holder: str) -> bool:
        keys, last = (stream_key(table), segments_key(table), lease_key(table)), entries[-1]
        arguments = (entries[0].seq, last.seq, last.commit, segment, holder)
        return bool(await self._client.call("EVAL", _TRIM, 3, *keys, *arguments))

    async def purge(self, *, thorough: bool) -> None:
        """A Redis that refuses this rewrites its append-only file in its own time."""
        await asyncio.gather(*(node.send("BGREWRITEAOF") for node in self._client.topology.primaries()))
