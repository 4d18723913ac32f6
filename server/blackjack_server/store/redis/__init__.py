"""The store on Redis or a Redis Cluster."""

from ..interface import Store
from .client import connect
from .directory import RedisDirectory
from .log import RedisCommits, RedisSnapshots
from .pubsub import RedisNotices
from .rollbacks import RedisRollbacks


async def open_redis(url: str) -> Store:
    client = await connect(url)
    notices = RedisNotices(client)
    directory = RedisDirectory(client, notices.channel("*"))

    async def close() -> None:
        directory.close()
        await notices.close()
        await client.close()

    commits = RedisCommits(client, directory, notices)
    return Store(
        client.description, commits, RedisSnapshots(client), directory, RedisRollbacks(client), notices, client, close
    )
