"""What the bridge keeps across restarts. Seats and funds are the server's, and hang only on the secret."""

import contextlib
import sqlite3
import time
from pathlib import Path

import msgspec

from blackjack_protocol import BlackjackError
from blackjack_protocol.wire.mini_app import user_token
from blackjack_protocol.wire.names import player_id

from ..library.tokens import kept_secret
from .binding import Binding

FORMAT = 1

_REDELIVERY_SECONDS = 2 * 86_400
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS chats (chat INTEGER, topic INTEGER, active_at REAL, json BLOB, PRIMARY KEY (chat, topic));
CREATE TABLE IF NOT EXISTS handled (key TEXT PRIMARY KEY, at REAL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS handled_at ON handled (at);
PRAGMA user_version = {FORMAT};
"""


def bridge_secret(folder: Path) -> str:
    """Made on first use. It can be read while the bridge runs."""
    if (folder / "chats.db").exists() and not (folder / "secret").exists():
        raise BlackjackError(
            f"{folder / 'secret'} is missing, and every player's funds hang on it. "
            f"Restore it, or delete {folder} to start afresh."
        )
    return kept_secret(folder / "secret")


class Store:
    """Writes are handed to the system and not waited for, so they outlive the process and never stall the loop."""

    def __init__(self, folder: Path) -> None:
        path = folder / "chats.db"
        self.secret = bridge_secret(folder)
        try:
            with contextlib.ExitStack() as failure:
                self._db = failure.enter_context(contextlib.closing(sqlite3.connect(path, timeout=1)))
                self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
                if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise BlackjackError(f"{path} was written by a newer release. Upgrade blackjack.")
                self._db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
                failure.pop_all()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                cure = "Stop it, or give this one another BLACKJACK_HOME."
                raise BlackjackError(f"Another bridge is running on {folder}. {cure}") from None
            raise BlackjackError(f"Cannot use {path}: {error}. Restore it, or check BLACKJACK_HOME.") from None

    def close(self) -> None:
        self._db.close()

    def bindings(self, chat: int) -> list[Binding]:
        return self._select("chat = ?", chat)

    def active_since(self, when: float) -> list[Binding]:
        return self._select("active_at > ?", when)

    def save(self, binding: Binding) -> None:
        with self._db:
            row = (binding.chat, binding.topic, binding.active_at, msgspec.json.encode(binding))
            self._db.execute("REPLACE INTO chats VALUES (?, ?, ?, ?)", row)

    def forget(self, binding: Binding) -> None:
        with self._db:
            self._db.execute("DELETE FROM chats WHERE chat = ? AND topic = ?", (binding.chat, binding.topic))

    def forget_user(self, user: int) -> list[Binding]:
        """Erase a user's private chat and their place in groups, from the file's free pages too. Returns where."""
        player = player_id(user_token(self.secret, user))
        found = [one for one in self.active_since(-1) if one.knows(user) or one.keeps_out(player)]
        for binding in found:
            binding.forget(user, player)
            (self.forget if binding.chat == user else self.save)(binding)
        if found:
            self._db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        return found

    def has_seen(self, key: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM handled WHERE key = ?", (key,)).fetchone())

    def first_sight(self, keys: list[str]) -> list[bool]:
        """Note these updates as handled, and say which were not already."""
        now = time.time()
        with self._db:
            self._db.execute("DELETE FROM handled WHERE at < ?", (now - _REDELIVERY_SECONDS,))
            insert = "INSERT OR IGNORE INTO handled VALUES (?, ?)"
            return [self._db.execute(insert, (key, now)).rowcount == 1 for key in keys]

    def _select(self, condition: str, value: float) -> list[Binding]:
        rows = self._db.execute(f"SELECT json FROM chats WHERE {condition}", (value,))
        return [msgspec.json.decode(json, type=Binding) for (json,) in rows]
