"""What a store must do. Any number of processes may share one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple, Protocol

import msgspec

from blackjack_protocol import BlackjackError
from blackjack_protocol.requests import UNREADABLE

TIMEOUT_SECONDS = 2.0
SLOW_SECONDS = 1.0


class StoreUnavailable(BlackjackError):
    """The store did not answer, so a write may or may not have landed."""


class DamagedLog(BlackjackError):
    """One table's log cannot be read or extended. Waiting will not help."""


class Entry(NamedTuple):
    """One commit as stored: its public JSON and its private JSON."""

    seq: int
    commit: bytes
    private: bytes


class Listener(Protocol):
    """Hears what other processes do at the followed tables. Either call may be lost."""

    def changed(self, table: str) -> None: ...

    def heard(self, table: str, message: bytes) -> None: ...


class EventLog(ABC):
    """Every call on the store may raise `StoreUnavailable`, and every call on one table `DamagedLog`."""

    description: str
    """Where the store is, without any password."""
    listener: Listener | None = None
    outages = 0
    """Goes up with each call that failed or was slow, and with the first good call after a failure."""
    _failing = False

    @abstractmethod
    async def append(self, table: str, entry: Entry, after_id: str) -> bool:
        """Add the entry if the log ends at the `seq` before it, with the `commit_id` `after_id`.

        True means that this very entry is in the log, even if an earlier try put it there.
        """

    @abstractmethod
    async def install(self, table: str, pages: Iterable[list[Entry]], head: Entry | None) -> bool:
        """Make these entries the table's log, all at once or not at all, if the log still ends with `head`.

        They must begin with all that the log holds. False may also mean that an earlier try succeeded.
        """

    @abstractmethod
    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        """Up to `limit` entries with a `seq` above `after`, in order."""

    @abstractmethod
    async def last(self, table: str) -> Entry | None: ...

    @abstractmethod
    async def delete(self, table: str, at_seq: int | None = None) -> bool:
        """Remove a table. With `at_seq`, only if its log still ends there."""

    @abstractmethod
    async def names(self) -> list[str]:
        """Every table, private ones too. It scans the whole store."""

    @abstractmethod
    async def public_names(self, after: str, limit: int) -> list[str]:
        """The public tables that sort after `after`. It may name a table that has gone."""

    @abstractmethod
    async def load_snapshot(self, table: str) -> bytes | None: ...

    @abstractmethod
    async def save_snapshot(self, table: str, snapshot: bytes) -> None: ...

    @abstractmethod
    async def follow(self, table: str) -> None:
        """Start telling the listener about this table."""

    @abstractmethod
    def unfollow(self, table: str) -> None: ...

    @abstractmethod
    async def tell(self, table: str, message: bytes) -> None:
        """Pass a message to the other processes that follow this table."""

    @abstractmethod
    async def ping(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    async def warnings(self) -> list[str]:
        """What in the store's settings could lose a hand."""
        return []

    def _note_call(self, seconds: float, *, failed: bool) -> None:
        if failed or self._failing or seconds > SLOW_SECONDS:
            self.outages += 1
        self._failing = failed


class _Opening(msgspec.Struct):
    private: bool = True


class _FirstCommit(msgspec.Struct):
    events: list[_Opening]


def is_public(first_commit: bytes) -> bool:
    """Whether a table's first commit opens it to all. One that cannot be read counts as private."""
    try:
        return not msgspec.json.decode(first_commit, type=_FirstCommit).events[0].private
    except (*UNREADABLE, IndexError):
        return False
