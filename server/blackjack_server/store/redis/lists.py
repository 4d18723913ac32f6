"""The lists and leases on Redis: a hash for each list, and a key that expires for each lease."""

from dataclasses import dataclass

from .client import RedisClient
from .layout import fields_of, lease_key

_LEASE = """
if (redis.call('GET', KEYS[1]) or ARGV[3]) ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
return 1
"""


def _key(name: str) -> str:
    return f"blackjack:list:{name}"


@dataclass
class RedisLists:
    _client: RedisClient

    async def all(self, name: str) -> dict[str, str]:
        fields = fields_of(await self._client.call("HGETALL", _key(name)))
        return {key.decode(): value.decode() for key, value in fields.items()}

    async def size(self, name: str) -> int:
        return int(await self._client.call("HLEN", _key(name)))

    async def put(self, name: str, key: str, value: str, *, replace: bool = True) -> None:
        await self._client.call("HSET" if replace else "HSETNX", _key(name), key, value)

    async def remove(self, name: str, key: str) -> None:
        await self._client.call("HDEL", _key(name), key)

    async def lease(self, job: str, holder: str, seconds: float, *, renew: bool = False) -> bool:
        if_free = "" if renew else holder
        return bool(await self._client.call("EVAL", _LEASE, 1, lease_key(job), holder, int(seconds * 1000), if_free))
