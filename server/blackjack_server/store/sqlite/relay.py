"""Chat on its way between processes. It has a file of its own, so that the log never holds any."""

import contextlib
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path

from .database import code_of

Messages = list[tuple[str, bytes]]

_KEPT_SECONDS = 5
_SCHEMA = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL, origin TEXT, name TEXT, message BLOB
);
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

_logger = logging.getLogger("blackjack")


class Relay:
    """The file is disposable: a damaged one is made again, and no failure here is more than a lost line."""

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
                if code_of(error) in _DAMAGE:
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
        with contextlib.ExitStack() as failure:
            sql = sqlite3.connect(self._path, timeout=0.25, isolation_level=None)
            failure.callback(sql.close)
            sql.executescript(_SCHEMA)
            self._read_to = 0
            failure.pop_all()
        self._sql, self._inode = sql, inode
        return sql

    def _discard(self) -> None:
        self.close()
        for suffix in ("", "-wal", "-shm"):
            with contextlib.suppress(OSError):
                Path(f"{self._path}{suffix}").unlink()
