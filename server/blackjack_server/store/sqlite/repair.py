"""Getting past a damaged page.

SQLite can neither delete a row on such a page nor add one next to it, and all tables share the same pages. So the
file's trees are built again, in one transaction, from what can still be read. The old pages are left as they are.
"""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

_ROWS = 'SELECT name, seq, "commit", private FROM commits'
_INSERT = "INSERT INTO commits VALUES (?, ?, ?, ?)"


def repair(sql: sqlite3.Connection, path: Path) -> set[str]:
    """Returns the tables that have lost commits. Each lost one becomes an empty entry, so that no log goes back."""
    lost: set[str] = set()
    sql.execute("BEGIN IMMEDIATE")
    # A connection that has met damage may not write, so another reads. It sees the file as it was.
    with sql, contextlib.closing(sqlite3.connect(path)) as old:
        schema = old.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY type DESC").fetchall()
        (version,) = old.execute("PRAGMA schema_version").fetchone()
        sql.execute("PRAGMA writable_schema = ON")
        sql.execute("DELETE FROM sqlite_master")
        sql.execute(f"PRAGMA schema_version = {version + 1}")
        sql.execute("PRAGMA writable_schema = RESET")
        for (statement,) in schema:
            sql.execute(statement)
        if _all_rows_can_be_read(old):
            sql.executemany(_INSERT, old.execute(f"{_ROWS} NOT INDEXED"))
        else:
            sql.executemany(_INSERT, _by_the_index(old, lost))
        with contextlib.suppress(sqlite3.DatabaseError):  # All else in the file is a cache.
            sql.executemany("INSERT INTO restores VALUES (?, ?)", old.execute("SELECT * FROM restores").fetchall())
    return lost


def _all_rows_can_be_read(old: sqlite3.Connection) -> bool:
    try:
        old.execute("SELECT max(substr(private, -1)) FROM commits NOT INDEXED").fetchone()
    except sqlite3.DatabaseError:
        return False
    return True


def _by_the_index(old: sqlite3.Connection, lost: set[str]) -> Iterator[tuple[str, int, bytes, bytes]]:
    for rowid, name, seq in old.execute("SELECT rowid, name, seq FROM commits ORDER BY name, seq"):
        try:
            yield old.execute(f"{_ROWS} WHERE rowid = ?", (rowid,)).fetchone()
        except sqlite3.DatabaseError:
            lost.add(name)
            yield name, seq, b"", b""
