"""The store on Redis or a Redis Cluster."""

from ..archive import ArchivedCommits, PackedSnapshots, chosen_files
from ..interface import Store
from .client import connect
from .directory import RedisDirectory
from .lists import RedisLists
from .log import RedisCommits, RedisSnapshots
from .pubsub import RedisNotices
from .trimming import RedisTrimming


async def open_redis(url: str, *, read_only: bool) -> Store:
    files = chosen_files()
    client = await connect(url, read_only=read_only)
    notices, directory = RedisNotices(client), RedisDirectory(client)

    async def close() -> None:
        directory.close()
        await notices.close()
        await client.close()

    log, lists, snapshots = RedisCommits(client, directory, notices), RedisLists(client), RedisSnapshots(client)
    commits = ArchivedCommits(log, RedisTrimming(client, log), lists, files)
    description = client.address.shown + client.topology.kind
    description += f", with the archive at {files.description}" if files else ""
    packed, archive = PackedSnapshots(snapshots), commits if files else None
    return Store(description, commits, packed, directory, log, notices, client, close, lists, commits, archive)
