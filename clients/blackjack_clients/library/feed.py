"""A table's state on the client: folded commit by commit, and repaired after any gap."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable

import msgspec

from blackjack_protocol import BlackjackError, Commit, Refusal, State, fold
from blackjack_protocol.game.hosting import REMOVED
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.replies import Closed, Said, Snapshot
from blackjack_protocol.wire.requests import UNREADABLE, Watch

from .link import Link, TableMessage, new_id
from .updates import Chat, Committed, LinkChanged, Resynced, Update

_MOST_MISSED = 500
"""Up to this many missed commits are fetched and told. Beyond it, the state jumps."""
_MOST_UNREAD = 10_000


class Feed:
    """While it is not `synced`, commits are held back, and one task fetches a snapshot and what was missed."""

    def __init__(self, link: Link, name: str, on_end: Callable[[], object]) -> None:
        self.state, self.seq, self.commit_id = State(), 0, ""
        self.held_until = 0
        self.synced = asyncio.Event()
        self.ended = False
        self._link, self._name, self._on_end = link, name, on_end
        self._held: list[Commit] = []
        self._resync_again = False
        self._catching_up: asyncio.Task[None] | None = None
        self._unread: deque[Update] = deque()
        self._updated = asyncio.Event()
        self._error: BlackjackError | None = None

    async def next_update(self) -> Update | None:
        """None once the table is no longer followed."""
        while not self._unread:
            if self._error:
                raise self._error
            if self.ended:
                return None
            self._updated.clear()
            await self._updated.wait()
        return self._unread.popleft()

    def report(self, update: Update) -> None:
        if len(self._unread) >= _MOST_UNREAD:
            self._unread.clear()
            update = Resynced(self.state)
        self._unread.append(update)
        self._updated.set()

    def receive(self, message: TableMessage) -> None:
        match message:
            case Said():
                label = message.label or message.name
                self.report(Chat(message.player, *map(printable, (message.name, message.text, label))))
            case Closed():
                self.end(Refusal("not_allowed", REMOVED) if message.reason == "removed" else None)
            case Snapshot() if self.synced.is_set():
                self._jump(message)
            case Commit() if not self.synced.is_set():
                self._held.append(message)
            case _:
                if isinstance(message, Snapshot) or not self._fold(message):
                    self.resync()

    def resync(self) -> None:
        self._resync_again = True
        if self.synced.is_set() and not self.ended:
            self.synced.clear()
            self._catching_up = asyncio.create_task(self._catch_up())

    def start(self, snapshot: Snapshot) -> None:
        """Start from the reply to the first `watch` or `join`."""
        self._jump(snapshot)
        settled = self._fold_held()
        self.synced.set()
        if not settled:
            self.resync()

    def end(self, error: BlackjackError | None) -> None:
        if not self.ended:
            self._on_end()
        self.ended, self._error = True, error
        if self._catching_up:
            self._catching_up.cancel()
        self.synced.set()
        self._updated.set()

    async def _catch_up(self) -> None:
        try:
            while not self.synced.is_set():
                self._resync_again, self._held = False, []
                snapshot = await self._link.request(Watch(new_id(), self._name), Snapshot)
                self.held_until = snapshot.held_until or 0
                if self.seq < snapshot.seq <= self.seq + _MOST_MISSED:
                    with contextlib.suppress(BlackjackError, *UNREADABLE):
                        await self._fold_missed(snapshot.seq)
                if (self.seq, self.commit_id) != (snapshot.seq, snapshot.commit_id):
                    self._jump(snapshot)
                if self._fold_held():
                    self.synced.set()
        except BlackjackError as error:
            self.end(None if isinstance(error, Refusal) and error.code == "no_such_table" else error)

    async def _fold_missed(self, upto: int) -> None:
        # The history starts at our own last commit, to show whether the log still holds it.
        async for json in self._link.history(self._name, after=self.seq - 1):
            commit = msgspec.json.decode(json, type=Commit)
            fits = commit.commit_id == self.commit_id if commit.seq == self.seq else self._fold(commit)
            if not fits or self.seq == upto:
                return

    def _fold_held(self) -> bool:
        held, self._held = self._held, []
        return not self._resync_again and all(self._fold(commit) for commit in held if commit.seq > self.seq)

    def _fold(self, commit: Commit) -> bool:
        if commit.seq != self.seq + 1:
            return (commit.seq, commit.commit_id) == (self.seq, self.commit_id)
        before = self.state
        try:
            self.state = fold(before, commit)
        except LookupError:
            return False
        self.seq, self.commit_id = commit.seq, commit.commit_id
        self.report(Committed(commit, before, self.state))
        return True

    def _jump(self, snapshot: Snapshot) -> None:
        self.state, self.seq, self.commit_id = snapshot.state, snapshot.seq, snapshot.commit_id
        self.held_until = snapshot.held_until or 0
        self.report(Resynced(self.state))


class Feeds(dict[str, Feed]):
    """The followed tables by name. As a link's `Listener`, it passes each message to the table that it concerns."""

    def add(self, link: Link, table: str) -> Feed:
        self[table] = Feed(link, table, on_end=lambda: self.pop(table))
        return self[table]

    def receive(self, message: TableMessage) -> None:
        if feed := self.get(message.table):
            feed.receive(message)

    def resync(self, table: str | None) -> None:
        for name, feed in self.items():
            if table in (None, name):
                feed.resync()

    def link_changed(self, online: bool) -> None:
        for feed in self.values():
            if feed.seq:
                feed.report(LinkChanged(online))

    def link_ended(self, error: BlackjackError | None) -> None:
        for feed in list(self.values()):
            feed.end(error)
