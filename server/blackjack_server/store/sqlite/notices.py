"""News between the processes that share the embedded log, found by polling."""

import asyncio
import contextlib
import sqlite3

from ..interface import Entry, Listener, StoreUnavailable
from .database import Database, is_damage
from .relay import Messages, Relay

_POLL_SECONDS = 0.05
_QUIET_POLL_SECONDS = 0.25
_EAGER_POLLS = 100
"""After this many polls with no news the quiet pace is kept, since polls are most of what an idle table costs."""


class SqliteNotices:
    def __init__(self, db: Database) -> None:
        self.listener: Listener | None = None
        self._db = db
        self._relay = Relay(db.path.parent)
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
        try:
            return self._db.last(table)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            return None
