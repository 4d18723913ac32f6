"""Where tables are kept: one interface, on Redis and on an embedded SQLite file."""

from pathlib import Path

from .cursor import Rewritten, pages
from .interface import Commits, DamagedLog, Entry, Health, Notices, Rollbacks, Snapshots, Store, StoreUnavailable

__all__ = [
    "Commits",
    "DamagedLog",
    "Entry",
    "Health",
    "Notices",
    "Rewritten",
    "Rollbacks",
    "Snapshots",
    "Store",
    "StoreUnavailable",
    "open_store",
    "pages",
]


async def open_store(where: str | Path, *, read_only: bool = False, salvage: bool = False) -> Store:
    """Open the Redis at a URL, or the embedded store in a folder. Raises `StoreUnavailable`.

    With `read_only`, an embedded log opens on a disk that is full or cannot be written. With `salvage`, it is read
    past a damaged page, and gives `lost` entries for those that were there.
    """
    # Each store is imported only when used: redis-py alone would double the time to the first prompt.
    if isinstance(where, Path):
        from .sqlite import open_sqlite

        return await open_sqlite(where, read_only=read_only, salvage=salvage)
    from .redis import open_redis

    return await open_redis(where, read_only=read_only)
