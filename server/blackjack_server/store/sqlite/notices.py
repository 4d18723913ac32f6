"""News between the processes that share the embedded log, found by polling."""

import asyncio
import contextlib
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path

from ..interface import Entry, Listener, StoreUnavailable
from .database import Database, is_lost, unless_lost

Messages = list[tuple[str, bytes]]

_POLL_SECONDS = 0.05
_QUIET_POLL_SECONDS = 0.25
_EAGER_POLLS = 100
"""After this many polls with no news the quiet pace is kept, since polls are most of what an idle table costs."""
_KEPT_SECONDS = 5
_SCHEMA = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL, origin TEXT, name TEXT, message BLOB
);
"""

_logger = logging.getLogger("blackjack")


class SqliteNotices:
    def __init__(self, db: Database) -> None:
        self.listener: Listener | None = None
        self._db = db
        self._relay = _Relay(db.path.parent)
        self._followed: dict[str, Entry | None] = {}
        self._data_version = 0
        self._poller: asyncio.Task[None] | None = None

    async def follow(self, table: str) -> None:
        if not self._poller:
            self._poller = asyncio.create_task(self._poll())
            await self._db.run(self._relay.receive)  # What was said before is no news.
        if table not in self._followed:
            self._followed[table] = await self._db.run(self._head, table)

    def unfollow(self, table: str) -> None:
        self._followed.pop(table, None)

    async def tell(self, table: str, message: bytes) -> None:
        await self._db.run(self._relay.send, table, message)

    async def close(self) -> None:
        if self._poller:
            self._poller.cancel()
        await self._db.run(self._relay.close)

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

    def _news(self, tables: list[str]) -> tuple[dict[str, Entry | None], Messages]:
        # `data_version` moves only when another connection has written.
        seen, self._data_version = self._data_version, self._db.sql.execute("PRAGMA data_version").fetchone()[0]
        heads = {table: self._head(table) for table in tables} if seen != self._data_version else {}
        return heads, self._relay.receive()

    def _head(self, table: str) -> Entry | None:
        with unless_lost():
            return self._db.last(table)
        return None


class _Relay:
    """Chat has a file of its own, so that the log never holds any. If it is damaged it is made again."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "relay.sqlite3"
        self._origin = secrets.token_hex(8)
        self._sql: sqlite3.Connection | None = None
        self._inode = self._read_to = 0
        self._warned = False

    def send(self, table: str, message: bytes) -> None:
        def insert(sql: sqlite3.Connection) -> Messages:
            now = time.time()
            sql.execute("DELETE FROM messages WHERE at < ?", (now - _KEPT_SECONDS,))
            sql.execute("INSERT INTO messages VALUES (NULL, ?, ?, ?, ?)", (now, self._origin, table, message))
            return []

        self._use(insert)

    def receive(self) -> Messages:
        """What other processes have sent since the last call."""

        def select(sql: sqlite3.Connection) -> Messages:
            query = "SELECT id, name, message FROM messages WHERE id > ? AND origin != ? ORDER BY id"
            rows = sql.execute(query, (self._read_to, self._origin)).fetchall()
            self._read_to = rows[-1][0] if rows else self._read_to
            return [row[1:] for row in rows]

        return self._use(select)

    def close(self) -> None:
        if self._sql:
            self._sql.close()
        self._sql = None

    def _use(self, work: Callable[[sqlite3.Connection], Messages]) -> Messages:
        for last_try in (False, True):
            try:
                return work(self._connected())
            except (sqlite3.Error, OSError) as error:
                if is_lost(error):
                    self._discard()
                if last_try and not self._warned:
                    self._warned = True
                    _logger.warning("Cannot use %s, so chat may not reach other processes: %s.", self._path, error)
        return []

    def _connected(self) -> sqlite3.Connection:
        if not self._path.exists():
            self._path.touch(0o600)
        inode = self._path.stat().st_ino
        if self._sql and inode == self._inode:
            return self._sql
        self.close()  # Another process may have made the file again.
        self._sql = sqlite3.connect(self._path, timeout=0.25, isolation_level=None)
        self._inode = self._read_to = 0  # If the set-up fails, the next call connects again.
        self._sql.executescript(_SCHEMA)
        self._inode = inode
        return self._sql

    def _discard(self) -> None:
        self.close()
        for suffix in ("", "-wal", "-shm"):
            with contextlib.suppress(OSError):
                Path(f"{self._path}{suffix}").unlink()
