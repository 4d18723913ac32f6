"""What a store must do, a job at a time. Any number of processes may share one.

Every call may raise `StoreUnavailable`, and every call on one table's commits `DamagedLog`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from blackjack_protocol import BlackjackError

TIMEOUT_SECONDS = 2.0
SLOW_SECONDS = 1.0
COMMIT_ID = re.compile(rb'"commit_id": ?"([0-9A-Za-z]{1,64})"')


class StoreUnavailable(BlackjackError):
    """The store did not answer, so a write may or may not have landed. `cause` is English, for health and logs."""

    def __init__(self, message: str, cause: str = "it does not answer") -> None:
        super().__init__(message)
        self.cause = cause


class StoreAway(StoreUnavailable):
    """As in an outage or a failover: it may come back with no change to this program's settings."""


class DamagedLog(BlackjackError):
    """One table's log cannot be read or extended. Waiting will not help."""


class NoArchive(DamagedLog):
    """The log is sound, but this process has not been told where its archive is."""


class Entry(NamedTuple):
    """One commit as stored: its public JSON and its private JSON."""

    seq: int
    commit: bytes
    private: bytes

    @property
    def lost(self) -> bool:
        """It only holds the place of a commit that was on a damaged page."""
        return not (self.commit or self.private)

    def is_commit(self, seq: int, commit_id: str) -> bool:
        return self.seq == seq and id_mark(commit_id) in self.commit


Appended = Callable[[bool | Exception], None]


class Commits(Protocol):
    """Each table's log. Nothing above the store reaches an entry in any other way."""

    def append(self, table: str, entry: Entry, after_id: str, then: Appended) -> None:
        """Add the entry if the log ends at the `seq` before it, with the `commit_id` `after_id`.

        `then` gets True if this very entry is in the log, even if an earlier try put it there, and else False or the
        error. It must not raise, and may be called at once. A future would cost a thirtieth of a move's CPU.
        """

    async def install(self, table: str, pages: Iterable[list[Entry]], head: Entry | None) -> bool:
        """Make these entries the table's log, all at once or not at all, if the log still ends with `head`.

        They must begin with all that the log holds. False may also mean that an earlier try succeeded.
        """

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        """Up to `limit` entries with a `seq` above `after`, in order."""

    async def last(self, table: str) -> Entry | None: ...

    async def delete(self, table: str, at_seq: int | None = None) -> bool:
        """Remove a table and its snapshot. With `at_seq`, only if its log still ends there."""


Edit = Callable[[Entry], Entry]


class Rewriting(Protocol):
    """The one way in which stored commits change: to erase a name."""

    async def rewrite(self, table: str, edit: Edit) -> None:
        """Replace every entry by its edit, all at once or not at all, and drop the snapshot. Play may go on.

        The edit must change each `commit_id`, so that nobody who holds the old log can extend the new one.
        """

    async def purge(self, *, thorough: bool) -> None:
        """Have the store's own files give up what was replaced. A `thorough` purge may hold up play meanwhile."""


class Archive(Protocol):
    """Moves old commits out of the store. `Commits` goes on reading them."""

    async def check(self) -> None:
        """Raises `StoreUnavailable` unless the archive can be used, and is the one that the store has used."""

    async def untrimmed(self, table: str) -> int:
        """The first `seq` after 1 that the store itself holds, or 0."""

    async def trim(self, table: str, up_to: int) -> None:
        """Move the commits from 2 to `up_to`, which is below the last. It may stop short if another process does so."""

    async def tidy(self) -> None:
        """Finish any removal that was cut short."""


class Lists(Protocol):
    """Small named maps that belong to no table, such as the bans."""

    async def all(self, name: str) -> dict[str, str]: ...

    async def size(self, name: str) -> int: ...

    async def put(self, name: str, key: str, value: str, *, replace: bool = True) -> None: ...

    async def remove(self, name: str, key: str) -> None: ...

    async def lease(self, job: str, holder: str, seconds: float, *, renew: bool = False) -> bool:
        """Take the right to a job, unless another holder has it. With `renew`, only if this one has it still."""


class Snapshots(Protocol):
    """A cache, which may be lost at any time."""

    async def load(self, table: str) -> bytes | None: ...

    async def save(self, table: str, snapshot: bytes) -> None: ...


class Directory(Protocol):
    """Which tables there are. It goes by each log's first entry, which must therefore stay in the store."""

    async def names(self) -> list[str]:
        """Every table, private ones too. It scans the whole store."""

    async def public_names(self, after: str, limit: int) -> list[str]:
        """The public tables that sort after `after`. It may name a table that has gone."""

    async def set_places(self, places: Mapping[str, str | None]) -> None:
        """Give tables their places in a second order, or with None take them out. It is a cache, and may be lost."""

    async def places_of(self, tables: list[str]) -> list[str | None]: ...

    async def places_between(self, after: str, before: str, limit: int) -> list[str]: ...


class Epoch(NamedTuple):
    """A stretch of time in which a store has lost no write: for Redis, until it restarts or fails over."""

    name: str
    took_over: bool
    """It began from a copy of the data, which may have lagged, and not from a log of every write."""


class Rollbacks(Protocol):
    """Signs that a log may once have been longer, for a server that did not see it so."""

    def epoch(self, table: str) -> Epoch | None:
        """That of the place where this table is kept, as of the last call there. None if it cannot be told."""

    async def restored_to(self, table: str) -> int:
        """The `seq` at which the latest `install` ended, or 0."""


class Listener(Protocol):
    """Hears what other processes do at the followed tables. Either call may be lost."""

    def changed(self, table: str) -> None: ...

    def heard(self, table: str, message: bytes) -> None: ...


class Notices(Protocol):
    """News between the processes that share the store."""

    listener: Listener | None

    async def follow(self, table: str) -> None:
        """Start telling the listener about this table."""

    def unfollow(self, table: str) -> None: ...

    async def tell(self, table: str, message: bytes) -> None:
        """Pass a message to the other processes that follow this table."""


class Health(ABC):
    outages = 0
    """Goes up with each call that failed or was slow, and with the first good call after a failure."""
    _failing = False

    @abstractmethod
    async def probe(self) -> None:
        """Raises `StoreUnavailable` unless a commit would be taken now."""

    async def ping(self) -> None:
        """As much of `probe` as can be done every second, for good."""
        await self.probe()

    async def warnings(self) -> list[str]:
        """What in the store's settings could lose a hand."""
        return []

    def caveat(self) -> str:
        """A line for each way in which moves are taken with less safety than usual."""
        return ""

    def note_call(self, seconds: float, *, failed: bool) -> None:
        if failed or self._failing or seconds > SLOW_SECONDS:
            self.outages += 1
        self._failing = failed


@dataclass(frozen=True)
class Store:
    description: str
    """Where it is, without any password."""
    commits: Commits
    snapshots: Snapshots
    directory: Directory
    rollbacks: Rollbacks
    notices: Notices
    health: Health
    close: Callable[[], Awaitable[None]]
    lists: Lists
    rewriting: Rewriting
    archive: Archive | None = None


def id_mark(commit_id: str) -> bytes:
    """What a commit's JSON contains if it has this id. A search needs no parser, in Python or in Redis's Lua."""
    return f'"{commit_id}"'.encode()


def commit_id_of(entry: Entry) -> str:
    """Empty if the entry is too damaged to have one."""
    return found[1].decode() if (found := COMMIT_ID.search(entry.commit)) else ""


def is_public(first_commit: bytes) -> bool:
    """Whether a table's first commit opens it to all. A search will do, since a quote in any text there is escaped."""
    return b'"private":false' in first_commit.replace(b" ", b"")
