"""Listing the tables in the embedded log."""

import contextlib
import itertools
from dataclasses import dataclass

from ..interface import is_public
from .database import Database


@dataclass
class SqliteDirectory:
    _db: Database

    async def names(self) -> list[str]:
        return [name for (name,) in await self._db.query("SELECT DISTINCT name FROM commits ORDER BY name")]

    async def public_names(self, after: str, limit: int) -> list[str]:
        def scan() -> list[str]:
            query = 'SELECT name, CAST("commit" AS BLOB) FROM commits WHERE seq = 1 AND name > ? ORDER BY name'
            with contextlib.closing(self._db.sql.execute(query, (after,))) as rows:
                return list(itertools.islice((name for name, first in rows if is_public(first)), limit))

        return await self._db.run(scan)
