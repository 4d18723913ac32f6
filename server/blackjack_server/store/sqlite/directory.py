"""Listing the tables in the embedded log."""

import contextlib
import itertools
from collections.abc import Mapping
from dataclasses import dataclass

from ..interface import DamagedLog, is_public
from .database import Database, unless_lost

# `is_public`, in SQL.
_PUBLIC = """seq = 1 AND instr(replace(CAST("commit" AS TEXT), ' ', ''), '"private":false')"""
LISTINGS = (
    f"CREATE INDEX IF NOT EXISTS public_openings ON commits (name) WHERE {_PUBLIC}",
    "CREATE TABLE IF NOT EXISTS places (name TEXT PRIMARY KEY, place TEXT NOT NULL UNIQUE) WITHOUT ROWID",
)
"""Where the file is too damaged or too full for these, listing is only slower."""


@dataclass
class SqliteDirectory:
    _db: Database

    async def names(self) -> list[str]:
        try:
            rows = await self._db.query("SELECT DISTINCT name FROM commits ORDER BY name", one_table=True)
        except DamagedLog:
            rows = await self._db.query("SELECT name FROM commits INDEXED BY openings WHERE seq = 1 ORDER BY name")
        return [name for (name,) in rows]

    async def public_names(self, after: str, limit: int) -> list[str]:
        def indexed() -> list[str]:
            query = f"SELECT name FROM commits INDEXED BY public_openings WHERE {_PUBLIC} AND name > ? ORDER BY name"
            with unless_lost():
                return [name for (name,) in self._db.sql.execute(f"{query} LIMIT ?", (after, limit))]
            names = self._db.sql.execute("SELECT name FROM commits WHERE seq = 1 AND name > ? ORDER BY name", (after,))
            with contextlib.closing(names):
                return list(itertools.islice((name for (name,) in names if self._is_public(name)), limit))

        return await self._db.run(indexed)

    def _is_public(self, table: str) -> bool:
        with unless_lost():
            return any(is_public(first.commit) for first in self._db.read(table, 0, 1))
        return False

    async def set_places(self, places: Mapping[str, str | None]) -> None:
        def write() -> None:
            with unless_lost(), self._db.transaction():
                self._db.sql.executemany("DELETE FROM places WHERE name = ? AND place IS NOT ?", places.items())
                self._db.sql.executemany("INSERT OR IGNORE INTO places VALUES (?, ?)", places.items())

        await self._db.run(write)

    async def places_of(self, tables: list[str]) -> list[str | None]:
        query = f"SELECT name, place FROM places WHERE name IN ({','.join('?' * len(tables))})"
        return list(map(dict(await self._db.query_cache(query, *tables)).get, tables))

    async def places_between(self, after: str, before: str, limit: int) -> list[str]:
        query = "SELECT place FROM places WHERE place > ? AND place < ? ORDER BY place LIMIT ?"
        return [place for (place,) in await self._db.query_cache(query, after, before, limit)]
