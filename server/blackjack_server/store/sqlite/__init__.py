"""The store in a SQLite file, for one machine with no service to run."""

from pathlib import Path

from ..interface import Store, StoreUnavailable
from .commits import SqliteCommits, SqliteSnapshots
from .database import FILE, Database
from .directory import SqliteDirectory
from .notices import SqliteNotices
from .rollbacks import SqliteRollbacks

__all__ = ["FILE", "open_sqlite"]


async def open_sqlite(folder: Path, *, read_only: bool = False) -> Store:
    db = Database(folder)
    directory, notices = SqliteDirectory(db), SqliteNotices(db)

    async def close() -> None:
        await notices.close()
        await db.close()

    try:
        await db.run(db.connect_to_read if read_only else db.connect)
        if not read_only:
            await db.run(directory.prepare)
    except StoreUnavailable:
        await db.close()
        raise
    return Store(
        str(db.path),
        SqliteCommits(db),
        SqliteSnapshots(db),
        directory,
        SqliteRollbacks(db),
        notices,
        db,
        close,
    )
