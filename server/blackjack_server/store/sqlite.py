"""The store in a SQLite file, for one machine with no service to run."""

import asyncio
import contextlib
import itertools
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from .interface import TIMEOUT_SECONDS, Entry, Health, Listener, Store, StoreUnavailable, is_public

T = TypeVar("T")

FILE = "log.sqlite3"
_LAYOUT = 1
_POLL_SECONDS = 0.05
_QUIET_POLL_SECONDS = 0.25
_EAGER_POLLS = 100
"""After this many polls with no news the quiet pace is kept, since polls are most of what an idle table costs."""
_RELAY_SECONDS = 5

# Chat passes between processes through a second file, so that the log never holds any.
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS commits (
    name TEXT NOT NULL, seq INTEGER NOT NULL, "commit" BLOB NOT NULL, private BLOB NOT NULL,
    PRIMARY KEY (name, seq)
);
CREATE INDEX IF NOT EXISTS openings ON commits (name) WHERE seq = 1;
CREATE TABLE IF NOT EXISTS snapshots (name TEXT PRIMARY KEY, snapshot BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS relay.messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL, origin TEXT, name TEXT, message BLOB
);
PRAGMA user_version = {_LAYOUT};
"""
_ENTRIES = 'SELECT seq, CAST("commit" AS BLOB), CAST(private AS BLOB) FROM commits WHERE name = ?'


async def open_sqlite(folder: Path) -> Store:
    db = _Database(folder)
    notices = _Notices(db)

    async def close() -> None:
        notices.stop()
        await db.close()

    try:
        await db.run(db.connect)
        await db.run(notices.skip_old)
    except StoreUnavailable:
        await db.close()
        raise
    return Store(str(db.path), _Commits(db), _Snapshots(db), _Directory(db), notices, db, close)


class _Database(Health):
    """One thread owns the connection, so the event loop never waits for the disk. Only work given to `run` uses it."""

    sql: sqlite3.Connection

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self._thread = ThreadPoolExecutor(1, "embedded-log")

    def connect(self) -> None:
        folder = self.path.parent
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in (FILE, "relay.sqlite3"):
            if not (folder / name).exists():
                (folder / name).touch(0o600)
        self.sql = db = sqlite3.connect(self.path, timeout=TIMEOUT_SECONDS, isolation_level=None)
        db.execute("ATTACH ? AS relay", (str(folder / "relay.sqlite3"),))
        if db.execute("PRAGMA user_version").fetchone()[0] > _LAYOUT:
            raise StoreUnavailable(f"{self.path} was written by a newer blackjack. Upgrade this one.")
        give_up = time.monotonic() + 5
        while True:
            try:
                db.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    f"PRAGMA relay.synchronous = OFF; PRAGMA relay.secure_delete = ON; {_SCHEMA}"
                )
                break
            except sqlite3.OperationalError as error:
                # The switch to WAL does not wait for a lock, and two processes may start together.
                if "locked" not in str(error) or time.monotonic() > give_up:
                    raise
                time.sleep(0.02)

    async def run(self, work: Callable[..., T], *args: object) -> T:
        began, failed = time.monotonic(), True
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._thread, work, *args)
            failed = False
            return result
        except (sqlite3.Error, OSError) as error:
            raise StoreUnavailable(
                f"Cannot use the log at {self.path}: {error}. Check the file and its folder."
            ) from error
        finally:
            self.note_call(time.monotonic() - began, failed=failed)

    async def query(self, statement: str, *values: object) -> list[Any]:
        return await self.run(lambda: self.sql.execute(statement, values).fetchall())

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        self.sql.execute("BEGIN IMMEDIATE")
        with self.sql:
            yield

    def read(self, table: str, after: int, limit: int) -> list[Entry]:
        rows = self.sql.execute(f"{_ENTRIES} AND seq > ? ORDER BY seq LIMIT ?", (table, after, limit))
        return [Entry(*row) for row in rows]

    def last(self, table: str) -> Entry | None:
        row = self.sql.execute(f"{_ENTRIES} ORDER BY seq DESC LIMIT 1", (table,)).fetchone()
        return Entry(*row) if row else None

    async def ping(self) -> None:
        await self.run(self.last, "")

    async def close(self) -> None:
        if hasattr(self, "sql"):
            await self.run(self.sql.close)
        self._thread.shutdown()


@dataclass
class _Commits:
    _db: _Database

    async def append(self, table: str, entry: Entry, after_id: str) -> bool:
        def compare_and_append() -> bool:
            with self._db.transaction():
                head = self._db.last(table)
                if not (head.is_commit(entry.seq - 1, after_id) if head else entry.seq == 1):
                    return self._db.read(table, entry.seq - 1, 1) == [entry]
                self._db.sql.execute("INSERT INTO commits VALUES (?, ?, ?, ?)", (table, *entry))
                return True

        return await self._db.run(compare_and_append)

    async def install(self, table: str, pages: Iterable[list[Entry]], head: Entry | None) -> bool:
        # A temporary table takes no lock on the log, and vanishes with a process that dies.
        def stage(page: list[Entry]) -> None:
            self._db.sql.execute("BEGIN")
            with self._db.sql:
                self._db.sql.executemany("INSERT INTO staged VALUES (?, ?, ?)", page)

        def compare_and_copy() -> bool:
            with self._db.transaction():
                if self._db.last(table) != head:
                    return False
                query = "INSERT INTO commits SELECT ?, * FROM staged WHERE seq > ?"
                self._db.sql.execute(query, (table, head.seq if head else 0))
                return True

        fresh = "DROP TABLE IF EXISTS temp.staged; CREATE TEMP TABLE staged (seq, public, private)"
        await self._db.run(lambda: self._db.sql.executescript(fresh).close())
        for page in pages:
            await self._db.run(stage, page)
        return await self._db.run(compare_and_copy)

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        return await self._db.run(self._db.read, table, after, limit)

    async def last(self, table: str) -> Entry | None:
        return await self._db.run(self._db.last, table)

    async def delete(self, table: str, at_seq: int | None = None) -> bool:
        def compare_and_delete() -> bool:
            with self._db.transaction():
                head = self._db.last(table)
                if head is None or at_seq not in (None, head.seq):
                    return False
                self._db.sql.execute("DELETE FROM commits WHERE name = ?", (table,))
                self._db.sql.execute("DELETE FROM snapshots WHERE name = ?", (table,))
                return True

        return await self._db.run(compare_and_delete)


@dataclass
class _Snapshots:
    _db: _Database

    async def load(self, table: str) -> bytes | None:
        rows = await self._db.query("SELECT CAST(snapshot AS BLOB) FROM snapshots WHERE name = ?", table)
        return rows[0][0] if rows else None

    async def save(self, table: str, snapshot: bytes) -> None:
        await self._db.query("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", table, snapshot)


@dataclass
class _Directory:
    _db: _Database

    async def names(self) -> list[str]:
        return [name for (name,) in await self._db.query("SELECT DISTINCT name FROM commits ORDER BY name")]

    async def public_names(self, after: str, limit: int) -> list[str]:
        def scan() -> list[str]:
            query = 'SELECT name, CAST("commit" AS BLOB) FROM commits WHERE seq = 1 AND name > ? ORDER BY name'
            with contextlib.closing(self._db.sql.execute(query, (after,))) as rows:
                return list(itertools.islice((name for name, first in rows if is_public(first)), limit))

        return await self._db.run(scan)


class _Notices:
    def __init__(self, db: _Database) -> None:
        self.listener: Listener | None = None
        self._db = db
        self._origin = secrets.token_hex(8)
        self._followed: dict[str, Entry | None] = {}
        self._data_version = self._relayed = 0
        self._poller: asyncio.Task[None] | None = None

    def skip_old(self) -> None:
        self._data_version = self._db.sql.execute("PRAGMA data_version").fetchone()[0]
        self._relayed = self._db.sql.execute("SELECT coalesce(max(id), 0) FROM relay.messages").fetchone()[0]

    async def follow(self, table: str) -> None:
        if table not in self._followed:
            self._followed[table] = await self._db.run(self._db.last, table)
        self._poller = self._poller or asyncio.create_task(self._poll())

    def unfollow(self, table: str) -> None:
        self._followed.pop(table, None)

    async def tell(self, table: str, message: bytes) -> None:
        def relay() -> None:
            now = time.time()
            self._db.sql.execute("DELETE FROM relay.messages WHERE at < ?", (now - _RELAY_SECONDS,))
            self._db.sql.execute(
                "INSERT INTO relay.messages VALUES (NULL, ?, ?, ?, ?)", (now, self._origin, table, message)
            )

        await self._db.run(relay)

    async def _poll(self) -> None:
        eager = 0
        while True:
            await asyncio.sleep(_POLL_SECONDS if eager else _QUIET_POLL_SECONDS)
            with contextlib.suppress(StoreUnavailable):
                heads, messages = await self._db.run(self._news, list(self._followed))
                eager = _EAGER_POLLS if heads or messages else max(eager - 1, 0)
                for table, head in heads.items():
                    if self.listener is not None and self._followed.get(table, head) != head:
                        self._followed[table] = head
                        self.listener.changed(table)
                for table, message in messages:
                    if self.listener is not None and table in self._followed:
                        self.listener.heard(table, message)

    def _news(self, tables: list[str]) -> tuple[dict[str, Entry | None], list[tuple[str, bytes]]]:
        # `data_version` moves only when another connection has written.
        seen, self._data_version = self._data_version, self._db.sql.execute("PRAGMA data_version").fetchone()[0]
        heads = {table: self._db.last(table) for table in tables} if seen != self._data_version else {}
        query = "SELECT id, name, message FROM relay.messages WHERE id > ? AND origin != ? ORDER BY id"
        rows = self._db.sql.execute(query, (self._relayed, self._origin)).fetchall()
        self._relayed = rows[-1][0] if rows else self._relayed
        return heads, [row[1:] for row in rows]

    def stop(self) -> None:
        if self._poller:
            self._poller.cancel()
