"""The event log in SQLite: one row a commit, and the list of its tables."""

import contextlib
import itertools
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ...tasks import Tasks
from ..cursor import PAGE
from ..interface import Appended, DamagedLog, Edit, Entry, StoreUnavailable, is_public
from .database import Database, unless_lost


@dataclass
class SqliteCommits:
    """Also the store's `Rewriting` and `Rollbacks`: short of a restore or a copy, this log never goes back."""

    _db: Database
    _tasks: Tasks = field(default_factory=Tasks)

    def append(self, table: str, entry: Entry, after_id: str, then: Appended) -> None:
        def compare_and_append() -> bool:
            with self._db.transaction():
                head = self._db.last(table)
                if not (head.is_commit(entry.seq - 1, after_id) if head else entry.seq == 1):
                    return self._db.read(table, entry.seq - 1, 1) == [entry]
                with unless_lost():
                    self._db.witness.attend(self._db.sql)
                self._db.sql.execute("INSERT INTO commits VALUES (?, ?, ?, ?)", (table, *entry))
                return True

        self._tasks.report(self._db.run(compare_and_append, one_table=True), then)

    async def install(self, table: str, pages: Iterable[list[Entry]], head: Entry | None) -> bool:
        # A temporary table takes no lock on the log, and vanishes with a process that dies.
        def stage(page: list[Entry]) -> None:
            try:
                self._db.sql.execute("BEGIN")
                with self._db.sql:
                    self._db.sql.executemany("INSERT INTO staged VALUES (?, ?, ?)", page)
            except sqlite3.OperationalError as error:
                cure = "Make room there, or set TMPDIR to another."
                raise StoreUnavailable(
                    f"Cannot stage table '{table}' in the temporary folder: {error}. {cure}"
                ) from None

        def compare_and_copy() -> bool:
            with self._db.transaction():
                if self._db.last(table) != head:
                    return False
                query = "INSERT INTO commits SELECT ?, * FROM staged WHERE seq > ?"
                self._db.sql.execute(query, (table, head.seq if head else 0))
                self._db.sql.execute("REPLACE INTO restores SELECT ?, max(seq) FROM staged", (table,))
                return True

        fresh = "DROP TABLE IF EXISTS temp.staged; CREATE TEMP TABLE staged (seq, public, private)"
        await self._db.run(lambda: self._db.sql.executescript(fresh).close())
        for page in pages:
            await self._db.run(stage, page)
        return await self._db.run(compare_and_copy)

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        return await self._db.run(self._db.read, table, after, limit, one_table=True)

    async def last(self, table: str) -> Entry | None:
        return await self._db.run(self._db.last, table, one_table=True)

    async def delete(self, table: str, at_seq: int | None = None) -> bool:
        def compare_and_delete() -> bool:
            with self._db.transaction():
                (head,) = self._db.sql.execute("SELECT max(seq) FROM commits WHERE name = ?", (table,)).fetchone()
                if head is None or at_seq not in (None, head):
                    return False
                for rows in ("commits", "snapshots", "restores"):
                    self._db.sql.execute(f"DELETE FROM {rows} WHERE name = ?", (table,))
                return True

        return await self._db.run(compare_and_delete, one_table=True)

    async def rewrite(self, table: str, edit: Edit) -> None:
        def replace_all() -> None:
            sql, after = self._db.sql, 0
            with self._db.transaction():
                while page := self._db.read(table, after, PAGE):
                    query = 'UPDATE commits SET "commit" = ?3, private = ?4 WHERE name = ?1 AND seq = ?2'
                    sql.executemany(query, [(table, *edit(entry)) for entry in page])
                    after = page[-1].seq
                sql.execute("DELETE FROM snapshots WHERE name = ?", (table,))

        await self._db.run(replace_all, one_table=True)

    async def purge(self, *, thorough: bool) -> None:
        script = "VACUUM;" * thorough + "PRAGMA wal_checkpoint(TRUNCATE)"
        await self._db.run(lambda: self._db.sql.executescript(script).close())

    def epoch(self, table: str) -> None:
        return None

    async def restored_to(self, table: str) -> int:
        rows = await self._db.query_cache("SELECT seq FROM restores WHERE name = ?", table)
        return int(rows[0][0]) if rows else 0


@dataclass
class SqliteSnapshots:
    _db: Database

    async def load(self, table: str) -> bytes | None:
        rows = await self._db.query_cache("SELECT CAST(snapshot AS BLOB) FROM snapshots WHERE name = ?", table)
        return bytes(rows[0][0]) if rows else None

    async def save(self, table: str, snapshot: bytes) -> None:
        await self._db.query_cache("REPLACE INTO snapshots VALUES (?, ?)", table, snapshot)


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
