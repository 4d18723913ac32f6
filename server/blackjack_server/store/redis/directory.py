"""Listing the tables on Redis."""

import asyncio
import contextlib
import itertools
from collections.abc import Mapping
from typing import Any

from ..interface import DamagedLog, Entry, StoreUnavailable, is_public
from .client import RedisClient
from .layout import entry_of, stream_key, table_in

# A sorted set of the public tables. It is complete while it holds the empty name.
_INDEX = "blackjack:tables"
# When this expires the store is scanned again, for any table whose creator died before listing it.
_SCANNED, _RESCAN_SECONDS = "blackjack:tables:scanned", 3600
# A sorted set with two members for each place: "+PLACE" to page through, and "=TABLE PLACE" to find it by.
_PLACES = "blackjack:tables:places"

_PLACE_OF = """
local function place_of(name)
    local found = redis.call('ZRANGEBYLEX', KEYS[1], '[=' .. name .. ' ', '(=' .. name .. '!')[1]
    return found and string.sub(found, #name + 3) or ''
end"""
_PLACES_OF = f"""{_PLACE_OF}
local places = {{}}
for i, name in ipairs(ARGV) do places[i] = place_of(name) end
return places
"""
_SET_PLACES = f"""{_PLACE_OF}
for i = 1, #ARGV, 2 do
    local name, old, new = ARGV[i], place_of(ARGV[i]), ARGV[i + 1]
    if old ~= new then
        redis.call('ZREM', KEYS[1], '+' .. old, '=' .. name .. ' ' .. old)
        if new ~= '' then redis.call('ZADD', KEYS[1], 0, '+' .. new, 0, '=' .. name .. ' ' .. new) end
    end
end
"""
_SLICE = 100


class RedisDirectory:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._indexing: asyncio.Task[StoreUnavailable | None] | None = None

    def close(self) -> None:
        if self._indexing:
            self._indexing.cancel()

    async def add(self, table: str, first: Entry) -> None:
        if is_public(first.commit):
            await self._client.send("ZADD", _INDEX, 0, table)

    async def remove(self, table: str) -> None:
        await self._client.send("ZREM", _INDEX, table)
        await self._client.send("EVAL", _SET_PLACES, 1, _PLACES, table, "")

    async def names(self) -> list[str]:
        return sorted(table_in(key.decode(errors="replace")) for key in await self._client.scan(stream_key("*")))

    async def public_names(self, after: str, limit: int) -> list[str]:
        complete, due = await asyncio.gather(
            self._on(_INDEX, "ZSCORE", _INDEX, ""),
            self._client.send("SET", _SCANNED, "", "NX", "EX", _RESCAN_SECONDS),
        )
        if (complete is None or due == b"OK") and (not self._indexing or self._indexing.done()):
            self._indexing = asyncio.create_task(self._index_all())
        if complete is None and self._indexing and (failure := await asyncio.shield(self._indexing)):
            raise failure
        names = await self._on(_INDEX, "ZRANGEBYLEX", _INDEX, f"({after}", "+", "LIMIT", 0, limit)
        return [name.decode() for name in names]

    async def _index_all(self) -> StoreUnavailable | None:
        try:
            tables = iter(await self.names())
            while names := list(itertools.islice(tables, _SLICE)):
                scores = await self._on(_INDEX, "ZMSCORE", _INDEX, *names)
                await asyncio.gather(*(self.index(name) for name, at in zip(names, scores, strict=True) if at is None))
            await self._client.call("ZADD", _INDEX, 0, "")
        except StoreUnavailable as error:
            return error
        return None

    async def index(self, table: str) -> None:
        with contextlib.suppress(DamagedLog):
            for first in await self._client.call("XRANGE", stream_key(table), 1, 1):
                if is_public(entry_of(first).commit):
                    await self._client.call("ZADD", _INDEX, 0, table)

    async def set_places(self, places: Mapping[str, str | None]) -> None:
        pairs = [text for table, place in places.items() for text in (table, place or "")]
        for start in range(0, len(pairs), 2 * _SLICE):
            await self._on(_PLACES, "EVAL", _SET_PLACES, 1, _PLACES, *pairs[start : start + 2 * _SLICE])

    async def places_of(self, tables: list[str]) -> list[str | None]:
        return [place.decode() or None for place in await self._on(_PLACES, "EVAL", _PLACES_OF, 1, _PLACES, *tables)]

    async def places_between(self, after: str, before: str, limit: int) -> list[str]:
        members = await self._on(_PLACES, "ZRANGEBYLEX", _PLACES, f"(+{after}", f"(+{before}", "LIMIT", 0, limit)
        return [member[1:].decode() for member in members]

    async def _on(self, cache: str, *command: str | int) -> Any:
        """A cache of the wrong type is thrown away."""
        try:
            return await self._client.call(*command)
        except DamagedLog:
            await self._client.call("DEL", cache)
            return await self._client.call(*command)
