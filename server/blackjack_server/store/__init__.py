"""Where tables are kept: one interface, on Redis and on an embedded SQLite file."""

from pathlib import Path

from .cursor import Rewritten, pages
from .interface import (
    Commits,
    DamagedLog,
    Directory,
    Entry,
    Health,
    Listener,
    Notices,
    Snapshots,
    Store,
    StoreUnavailable,
)

__all__ = [
    "Commits",
    "DamagedLog",
    "Directory",
    "Entry",
    "Health",
    "Notices",
    "Rewritten",
    "Snapshots",
    "Store",
    "StoreUnavailable",
    "open_store",
    "pages",
]


async def open_store(where: str | Path) -> Store:
    """Open the Redis at a URL, or the embedded store in a folder. Raises `StoreUnavailable`."""
    # Each store is imported only when used: redis-py alone would double the time to the first prompt.
    if isinstance(where, Path):
        from .sqlite import open_sqlite

        return await open_sqlite(where)
    from .redis import open_redis

    return await open_redis(where)


class EventLog:
    """A `Store` with all its jobs on one object."""

    def __init__(self, store: Store) -> None:
        self.store, self.description, self.close = store, store.description, store.close
        self.append, self.install, self.delete = store.commits.append, store.commits.install, store.commits.delete
        self.read, self.last = store.commits.read, store.commits.last
        self.names, self.public_names = store.directory.names, store.directory.public_names
        self.load_snapshot, self.save_snapshot = store.snapshots.load, store.snapshots.save
        self.follow, self.unfollow, self.tell = store.notices.follow, store.notices.unfollow, store.notices.tell
        self.ping, self.warnings = store.health.ping, store.health.warnings

    @property
    def outages(self) -> int:
        return self.store.health.outages

    @property
    def listener(self) -> Listener | None:
        return self.store.notices.listener

    @listener.setter
    def listener(self, listener: Listener | None) -> None:
        self.store.notices.listener = listener


async def open_log(where: str | Path) -> EventLog:
    return EventLog(await open_store(where))
