"""The signs that Redis keeps of a log that may have gone back."""

from dataclasses import dataclass

from redis.exceptions import ResponseError

from ..interface import Epoch
from .client import RedisClient
from .layout import RESTORED_GROUP, stream_key


@dataclass
class RedisRollbacks:
    _client: RedisClient

    def epoch(self, table: str) -> Epoch | None:
        return self._client.topology.primary_of(stream_key(table)).epoch

    async def restored_to(self, table: str) -> int:
        reply = await self._client.send("XINFO", "GROUPS", stream_key(table))
        if isinstance(reply, ResponseError) and "no such key" in str(reply):
            return 0
        for flat in self._client.checked(reply):
            group = dict(zip(flat[::2], flat[1::2], strict=True))
            if group[b"name"] == RESTORED_GROUP.encode():
                return int(group[b"last-delivered-id"].partition(b"-")[0])
        return 0
