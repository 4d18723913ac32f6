"""The lists and leases of the embedded store."""

import time
from dataclasses import dataclass

from .database import Database


@dataclass
class SqliteLists:
    _db: Database

    async def all(self, name: str) -> dict[str, str]:
        # A file from an earlier release that is opened only to be read has no such table.
        return dict(await self._db.query_cache("SELECT key, value FROM lists WHERE list = ?", name))

    async def size(self, name: str) -> int:
        return int((await self._db.query("SELECT count(*) FROM lists WHERE list = ?", name))[0][0])

    async def put(self, name: str, key: str, value: str, *, replace: bool = True) -> None:
        await self._db.query(
            f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO lists VALUES (?, ?, ?)", name, key, value
        )

    async def remove(self, name: str, key: str) -> None:
        await self._db.query("DELETE FROM lists WHERE list = ? AND key = ?", name, key)

    async def lease(self, job: str, holder: str, seconds: float, *, renew: bool = False) -> bool:
        def take() -> bool:
            now, sql = time.time(), self._db.sql
            with self._db.transaction():
                held = sql.execute("SELECT holder FROM leases WHERE job = ? AND until > ?", (job, now)).fetchall()
                if free := held == [(holder,)] or not (held or renew):
                    sql.execute("REPLACE INTO leases VALUES (?, ?, ?)", (job, holder, now + seconds))
                return free

        return await self._db.run(take)
