"""The connection to the embedded log's file, and whether it takes writes."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from ..interface import TIMEOUT_SECONDS, DamagedLog, Entry, Health, StoreUnavailable
from .witness import Witness

T = TypeVar("T")

FILE = "log.sqlite3"
_LAYOUT = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS commits (
    name TEXT NOT NULL, seq INTEGER NOT NULL, "commit" BLOB NOT NULL, private BLOB NOT NULL,
    PRIMARY KEY (name, seq)
);
CREATE INDEX IF NOT EXISTS openings ON commits (name) WHERE seq = 1;
CREATE TABLE IF NOT EXISTS snapshots (name TEXT PRIMARY KEY, snapshot BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS restores (name TEXT PRIMARY KEY, seq INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS lists (list TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (list, key));
CREATE TABLE IF NOT EXISTS leases (job TEXT PRIMARY KEY, holder TEXT NOT NULL, until REAL NOT NULL);
CREATE TABLE IF NOT EXISTS probe (filler BLOB);
"""
_ENTRIES = 'SELECT seq, CAST("commit" AS BLOB), CAST(private AS BLOB) FROM commits'
_PROBE_BYTES = 32 * 1024
"""More than a commit takes, so that a probe does not fit where moves do not."""
_RESCUE = "Stop its servers, run 'blackjack backup', and 'blackjack restore' that into a new folder"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_CAUSES = {
    sqlite3.SQLITE_FULL: ("its disk is full", "Make room there."),
    sqlite3.SQLITE_READONLY: ("its disk or file is read-only", "Make it writable, or choose another folder."),
    sqlite3.SQLITE_IOERR: ("its disk failed, or has no room", "Check the disk, and any quota on it."),
    sqlite3.SQLITE_CORRUPT: ("its file is damaged", f"{_RESCUE}."),
    sqlite3.SQLITE_BUSY: ("another process keeps it locked", "Wait for that one, or stop it."),
}


def _code_of(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_lost(error: BaseException) -> bool:
    """Whether what was asked for is damaged, or was never made."""
    return _code_of(error) in (*_DAMAGE, sqlite3.SQLITE_ERROR)


@contextlib.contextmanager
def unless_lost() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if not is_lost(error):
            raise


class Database(Health):
    """One thread owns the connection, so the event loop never waits for the disk. Only work given to `run` uses it."""

    sql: sqlite3.Connection

    def __init__(self, folder: Path, *, salvage: bool) -> None:
        self.path, self._salvage = folder / FILE, salvage
        self.witness = Witness(folder)
        self._thread = ThreadPoolExecutor(1, "embedded-log")
        self._written_at = float("-inf")
        self._refusing = self._only_reads = False
        self._probing: asyncio.Future[None] | None = None

    def connect(self, optional: Iterable[str]) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(0o600)
        layout = self._open("mode=rw", "PRAGMA secure_delete = ON")  # What is deleted or erased leaves the file.
        give_up = time.monotonic() + 5
        while True:
            try:
                # Without `fullfsync`, macOS leaves a synced write in the drive's cache.
                durable = "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                self.sql.executescript(durable if layout else f"{durable} PRAGMA user_version = {_LAYOUT};")
                self.sql.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
                break
            except sqlite3.OperationalError as error:
                # The switch to WAL does not wait for a lock, and two processes may start together.
                self.sql.rollback()
                if _code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.02)
        for statement in optional:
            with contextlib.suppress(sqlite3.Error):
                self.sql.execute(statement)
        with unless_lost(), self.transaction():
            self.witness.check(self.sql)

    def connect_to_read(self) -> None:
        """It needs no room and no right to write."""
        self._only_reads = True
        try:
            self._open("mode=rw", "PRAGMA query_only = ON")
        except sqlite3.OperationalError as error:
            if _code_of(error) == sqlite3.SQLITE_BUSY:
                raise
            # The file that processes share could not be made, so none has the log open. Read it alone, and with it
            # any commits that a crash left in the WAL.
            wal = self.path.with_name(f"{FILE}-wal")
            if wal.exists() and wal.stat().st_size:
                self._open("mode=ro&vfs=unix-none", "PRAGMA locking_mode = EXCLUSIVE")
            else:
                self._open("immutable=1")

    def _open(self, options: str, setting: str = "") -> int:
        if hasattr(self, "sql"):
            self.sql.close()
        uri = f"{self.path.absolute().as_uri()}?{options}"
        self.sql = sqlite3.connect(uri, uri=True, timeout=TIMEOUT_SECONDS, isolation_level=None)
        self.sql.execute(setting)
        layout: int = self.sql.execute("PRAGMA user_version").fetchone()[0]
        if layout > _LAYOUT:
            raise StoreUnavailable(f"{self.path} was written by a newer blackjack. Upgrade this one.")
        return layout

    async def run(self, work: Callable[..., T], *args: object, one_table: bool = False) -> T:
        """With `one_table`, a damaged page is that table's misfortune, and no outage."""
        began, failed = time.monotonic(), False
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *args)
        except (sqlite3.Error, OSError) as error:
            if one_table and _code_of(error) in _DAMAGE:
                raise DamagedLog(f"a page of {self.path} is damaged. {_RESCUE}") from error
            failed, words = True, getattr(error, "strerror", None) or str(error)
            cause, cure = _CAUSES.get(_code_of(error), (words, "Check the file and its folder."))
            raise StoreUnavailable(f"Cannot use the log at {self.path}: {cause}. {cure}", cause) from error
        finally:
            self.note_call(time.monotonic() - began, failed=failed)

    async def query(self, statement: str, *values: object, one_table: bool = False) -> list[Any]:
        return await self.run(lambda: self.sql.execute(statement, values).fetchall(), one_table=one_table)

    async def query_cache(self, statement: str, *values: object) -> list[Any]:
        """For what play can do without. Where that is damaged, there are no rows."""

        def rows() -> list[Any]:
            with unless_lost():
                return self.sql.execute(statement, values).fetchall()
            return []

        return await self.run(rows)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        changes = self.sql.total_changes
        try:
            self.sql.execute("BEGIN IMMEDIATE")
            with self.sql:
                yield
        except sqlite3.OperationalError:
            self._refusing = True
            raise
        if self.sql.total_changes > changes:
            self._refusing, self._written_at = False, time.monotonic()

    def read(self, table: str, after: int, limit: int) -> list[Entry]:
        return self._entries("name = ? AND seq > ? ORDER BY seq LIMIT ?", table, after, limit)

    def last(self, table: str) -> Entry | None:
        return next(iter(self._entries("name = ? ORDER BY seq DESC LIMIT 1", table)), None)

    def _entries(self, which: str, *values: object) -> list[Entry]:
        # The damage may be in the index alone, or in the rows alone. A server must not scan the file for each read.
        if self._only_reads:
            for source in (_ENTRIES, f"{_ENTRIES} NOT INDEXED"):
                with unless_lost():
                    return [Entry(*row) for row in self.sql.execute(f"{source} WHERE {which}", values)]
        if self._salvage:
            places = self.sql.execute(f"SELECT rowid, seq FROM commits WHERE {which}", values).fetchall()
            return [self._salvaged(*place) for place in places]
        return [Entry(*row) for row in self.sql.execute(f"{_ENTRIES} WHERE {which}", values)]

    def _salvaged(self, rowid: int, seq: int) -> Entry:
        with unless_lost():
            for row in self.sql.execute(f"{_ENTRIES} WHERE rowid = ?", (rowid,)):
                return Entry(*row)
        return Entry(seq, b"", b"")

    async def ping(self) -> None:
        # A probe is a synced write, which an idle laptop should be spared.
        await (self.probe() if self._refusing else self.query("PRAGMA data_version"))

    async def probe(self) -> None:
        if not self._probing or self._probing.done():
            self._probing = asyncio.ensure_future(self.run(self._write_filler))
        await asyncio.shield(self._probing)

    def _write_filler(self) -> None:
        if self._refusing:
            # The WAL starts again from its beginning once it has been copied, which may be all the room it needs.
            with contextlib.suppress(sqlite3.Error):
                self.sql.execute("PRAGMA wal_checkpoint(PASSIVE)")
        elif time.monotonic() - self._written_at < 1:
            return
        with self.transaction():
            # Every table's next commit needs the last page of rows, and the root of their index.
            self.sql.execute("SELECT (SELECT max(rowid) FROM commits), max(name) FROM commits").fetchall()
            self.sql.execute("REPLACE INTO probe (rowid, filler) VALUES (1, randomblob(?))", (_PROBE_BYTES,))

    async def close(self) -> None:
        if hasattr(self, "sql"):
            await self.run(self.sql.close)
        self._thread.shutdown()
