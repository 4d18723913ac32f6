"""A table's state on the client: folded commit by commit, and repaired after any gap."""

import asyncio
import contextlib
from collections import deque
from typing import TYPE_CHECKING

import msgspec

from blackjack_protocol import BlackjackError, Commit, Refusal, State, fold
from blackjack_protocol.names import printable
from blackjack_protocol.replies import Closed, Said, Snapshot
from blackjack_protocol.requests import UNREADABLE, Watch

from .link import News, new_id
from .updates import Chat, Committed, Resynced, Update

if TYPE_CHECKING:
    from .client import Client

_MOST_MISSED = 500
"""Up to this many missed commits are fetched and told. Beyond it, the state jumps."""
_MOST_UNREAD = 10_000


class Feed:
    """While it is out of step, commits are held back, and one task fetches a snapshot and what was missed."""

    def __init__(self, client: "Client", name: str) -> None:
        self.state, self.seq, self.commit_id = State(), 0, ""
        self.in_step = asyncio.Event()
        self.ended = False
        self._client, self._name = client, name
        self._held: list[Commit] = []
        self._lost_again = False
        self._repair: asyncio.Task[None] | None = None
        self._unread: deque[Update] = deque()
        self._news = asyncio.Event()
        self._error: BlackjackError | None = None

    async def next_update(self) -> Update | None:
        """None once the table is no longer followed."""
        while not self._unread:
            if self._error:
                raise self._error
            if self.ended:
                return None
            self._news.clear()
            await self._news.wait()
        return self._unread.popleft()

    def report(self, update: Update) -> None:
        if len(self._unread) >= _MOST_UNREAD:
            self._unread.clear()
            update = Resynced(self.state)
        self._unread.append(update)
        self._news.set()

    def hear(self, news: News) -> None:
        match news:
            case Said():
                self.report(Chat(news.player, printable(news.name), printable(news.text)))
            case Closed():
                self.end(None)
            case Snapshot() if self.in_step.is_set():
                self._jump(news)
            case Commit() if not self.in_step.is_set():
                self._held.append(news)
            case _:
                if isinstance(news, Snapshot) or not self._take(news):
                    self.lose_step()

    def lose_step(self) -> None:
        self._lost_again = True
        if self.in_step.is_set() and not self.ended:
            self.in_step.clear()
            self._repair = asyncio.create_task(self._get_in_step())

    def arrive(self, snapshot: Snapshot) -> None:
        """Start from the reply to the first `watch` or `join`."""
        self._jump(snapshot)
        settled = self._take_held()
        self.in_step.set()
        if not settled:
            self.lose_step()

    def end(self, error: BlackjackError | None) -> None:
        self.ended, self._error = True, error
        if self._client._audience.feeds.get(self._name) is self:
            del self._client._audience.feeds[self._name]
        if self._repair:
            self._repair.cancel()
        self.in_step.set()
        self._news.set()

    async def _get_in_step(self) -> None:
        try:
            while not self.in_step.is_set():
                self._lost_again, self._held = False, []
                snapshot = await self._client._ask(Watch(new_id(), self._name), Snapshot)
                if self.seq < snapshot.seq <= self.seq + _MOST_MISSED:
                    with contextlib.suppress(BlackjackError, *UNREADABLE):
                        await self._take_missed(snapshot.seq)
                if (self.seq, self.commit_id) != (snapshot.seq, snapshot.commit_id):
                    self._jump(snapshot)
                if self._take_held():
                    self.in_step.set()
        except BlackjackError as error:
            self.end(None if isinstance(error, Refusal) and error.code == "no_such_table" else error)

    async def _take_missed(self, upto: int) -> None:
        # The history starts at our own last commit, to show whether the log still holds it.
        async for json in self._client.history(self._name, after=self.seq - 1):
            commit = msgspec.json.decode(json, type=Commit)
            fits = commit.commit_id == self.commit_id if commit.seq == self.seq else self._take(commit)
            if not fits or self.seq == upto:
                return

    def _take_held(self) -> bool:
        held, self._held = self._held, []
        return not self._lost_again and all(self._take(commit) for commit in held if commit.seq > self.seq)

    def _take(self, commit: Commit) -> bool:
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
        self.report(Resynced(self.state))
