"""The store on Redis or a Redis Cluster."""

from ..interface import Store
from .client import connect
from .directory import RedisDirectory
from .log import RedisCommits, RedisSnapshots
from .pubsub import RedisNotices


async def open_redis(url: str) -> Store:
    client = await connect(url)
    notices, directory = RedisNotices(client), RedisDirectory(client)

    async def close() -> None:
        directory.close()
        await notices.close()
        await client.close()

    commits, description = RedisCommits(client, directory, notices), client.address.shown + client.topology.kind
    return Store(description, commits, RedisSnapshots(client), directory, commits, notices, client, close)
