"""Noticing that an older copy of the log, or of its whole folder, has been put in its place.

The log records when an empty file beside it last changed. No copy keeps a file's change time, so a folder that was put
back disagrees with its record. So does a log that was put back alone, since the file is touched as play goes on.
Every table then counts as restored, and gets a new shoe.
"""

import math
import sqlite3
import time
from pathlib import Path

_TOUCH_SECONDS = 1.0
_ALL_RESTORED = """
REPLACE INTO restores
SELECT name, (SELECT max(seq) FROM commits WHERE name = opening.name) FROM commits AS opening WHERE seq = 1
"""


class Witness:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "witness"
        self._touched_at = -math.inf

    def attend(self, sql: sqlite3.Connection) -> None:
        """Call it in each transaction that adds commits. Its lock keeps other processes from the file."""
        if time.monotonic() - self._touched_at > _TOUCH_SECONDS:
            self.check(sql)
            self._touch(sql)
            self._touched_at = time.monotonic()

    def check(self, sql: sqlite3.Connection) -> None:
        """Call it in a transaction, before any table is played."""
        sql.execute("CREATE TABLE IF NOT EXISTS witness (stamp TEXT)")
        if not self._path.exists() or sql.execute("SELECT stamp FROM witness").fetchone() != (self._stamp(),):
            sql.execute(_ALL_RESTORED)
            self._touch(sql)

    def _touch(self, sql: sqlite3.Connection) -> None:
        self._path.touch(0o600)
        sql.execute("REPLACE INTO witness (rowid, stamp) VALUES (1, ?)", (self._stamp(),))

    def _stamp(self) -> str:
        facts = self._path.stat()
        return f"{facts.st_ino} {facts.st_ctime_ns} {facts.st_mtime_ns}"
