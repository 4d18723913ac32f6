"""The event log: one interface, on Redis and on an embedded SQLite file."""

from pathlib import Path

from .interface import DamagedLog, Entry, EventLog, Listener, StoreUnavailable

__all__ = ["DamagedLog", "Entry", "EventLog", "Listener", "StoreUnavailable", "open_log"]


async def open_log(store: str | Path) -> EventLog:
    """Open the Redis at a URL, or the embedded log in a folder. Raises `StoreUnavailable`."""
    # Each store is imported only when used: redis-py alone would double the time to the first prompt.
    if isinstance(store, Path):
        from .sqlite import EmbeddedLog

        return await EmbeddedLog.open(store)
    from .redis.log import RedisLog

    return await RedisLog.open(store)
