"""Listing the tables on Redis."""

import asyncio

from redis.exceptions import ResponseError

from ..interface import Entry, is_public
from .client import RedisClient
from .layout import entry_of, stream_key, table_in

# The index is a sorted set of the public tables, and is complete while it holds the empty name.
# It expires, so that a rebuild finds any table whose creator died before listing it.
_INDEX = "blackjack:tables"
_INDEX_SECONDS = 600


class RedisDirectory:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._indexing = asyncio.Lock()

    async def add(self, table: str, first: Entry) -> None:
        if is_public(first.commit):
            await self._client.send("ZADD", _INDEX, 0, table)

    async def remove(self, table: str) -> None:
        await self._client.send("ZREM", _INDEX, table)

    async def names(self) -> list[str]:
        return sorted(table_in(key.decode(errors="replace")) for key in await self._client.scan(stream_key("*")))

    async def public_names(self, after: str, limit: int) -> list[str]:
        async with self._indexing:
            complete = await self._client.send("ZSCORE", _INDEX, "")
            if isinstance(complete, ResponseError):
                await self._client.call("DEL", _INDEX)
            if isinstance(complete, ResponseError) or self._client.checked(complete) is None:
                await self._rebuild_index()
        names = await self._client.call("ZRANGEBYLEX", _INDEX, f"({after}", "+", "LIMIT", 0, limit)
        return [name.decode() for name in names]

    async def _rebuild_index(self) -> None:
        names = await self.names()
        for start in range(0, len(names), 500):
            page = names[start : start + 500]
            firsts = await asyncio.gather(*(self._client.send("XRANGE", stream_key(name), 1, 1) for name in page))
            members: list[str | int] = []
            for name, first in zip(page, firsts, strict=True):
                if (
                    "WRONGTYPE" not in str(first)[:20]
                    and self._client.checked(first)
                    and is_public(entry_of(first[0]).commit)
                ):
                    members += (0, name)
            if members:
                await self._client.call("ZADD", _INDEX, *members)
        await self._client.call("ZADD", _INDEX, 0, "")
        await self._client.call("EXPIRE", _INDEX, _INDEX_SECONDS)
