"""The store in a SQLite file, for one machine with no service to run."""

from pathlib import Path

from ..interface import Store, StoreUnavailable
from .commits import LISTINGS, SqliteCommits, SqliteDirectory, SqliteSnapshots
from .database import FILE, Database
from .lists import SqliteLists
from .notices import SqliteNotices

__all__ = ["FILE", "open_sqlite"]


async def open_sqlite(folder: Path, *, read_only: bool, salvage: bool) -> Store:
    db = Database(folder, salvage=salvage)
    commits, notices = SqliteCommits(db), SqliteNotices(db)

    async def close() -> None:
        await notices.close()
        await db.close()

    try:
        await (db.run(db.connect_to_read) if read_only else db.run(db.connect, LISTINGS))
    except StoreUnavailable:
        await db.close()
        raise
    snapshots, directory, lists = SqliteSnapshots(db), SqliteDirectory(db), SqliteLists(db)
    return Store(str(db.path), commits, snapshots, directory, commits, notices, db, close, lists, commits)
