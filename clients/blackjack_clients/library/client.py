"""A player's connection to a server."""

import contextlib
import os
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import TypeVar

import msgspec

from blackjack_protocol import BlackjackError, replies, requests
from blackjack_protocol.cards import parse_cards, with_suits
from blackjack_protocol.names import MAX_NAME, check_text, table_name

from .addresses import server_url
from .feed import Feed
from .link import Link, News, Unreachable, new_id
from .table import Table
from .tokens import token_for
from .updates import LinkChanged

R = TypeVar("R")

PATIENCE_SECONDS = 8.0
"""How long to wait for a server that has gone away, before there is a hand to lose by giving up."""


@contextlib.asynccontextmanager
async def connect(
    url: str, name: str, *, token: str | None = None, password: str | None = None
) -> AsyncIterator["Client"]:
    """Connect as the player `name`, and stay connected for as long as the block lasts.

    Without a `token`, the one kept for this server and name is used. The password defaults to
    `BLACKJACK_PASSWORD`. Raises `Unreachable` or `Refusal` if the first attempt fails.
    """
    url = server_url(url)
    check_text("A name", name, MAX_NAME)
    password = password or os.environ.get("BLACKJACK_PASSWORD") or None
    client = Client(url, requests.Hello(new_id(), requests.PROTOCOL, name, token or token_for(url, name), password))
    await client._link.open()
    try:
        yield client
    finally:
        await client._link.close()


class Client:
    """Get one from `connect`. A refused request raises `Refusal`."""

    def __init__(self, url: str, hello: requests.Hello) -> None:
        self._audience = _Audience()
        self._link = Link(url, hello, self._audience)

    @property
    def player(self) -> str:
        """This player's public id."""
        return self._link.welcome.player

    @property
    def name(self) -> str:
        return self._link.welcome.name

    @property
    def online(self) -> bool:
        return self._link.online

    def now(self) -> int:
        """The server's time in Unix milliseconds, for counting down to a deadline."""
        return time.time_ns() // 1_000_000 + self._link.clock_offset

    def invite(self, table: str) -> str:
        return f"{self._link.welcome.url or self._link.url}/t/{table}"

    async def tables(self) -> list[replies.Listing]:
        """Every public table, by name."""
        found: list[replies.Listing] = []
        while True:
            request = requests.Tables(new_id(), found[-1].table if found else None)
            page = await self._ask(request, replies.Tables, PATIENCE_SECONDS)
            found += page.tables
            if not (page.more and page.tables):
                return found

    async def create(
        self,
        table: str | None = None,
        *,
        preset: str | None = None,
        rules: Mapping[str, object] | None = None,
        private: bool = False,
        cards: str | Sequence[str] | None = None,
        seed: int | None = None,
    ) -> str:
        """Open a table and return its name. With `cards` or a `seed` it is a practice table."""
        stacked = with_suits(parse_cards(cards)) if cards else None
        name = table and table_name(table)
        request = requests.Create(new_id(), name, preset, dict(rules or {}) or None, private or None, stacked, seed)
        return (await self._ask(request, replies.Ok, PATIENCE_SECONDS)).table or ""

    async def watch(self, table: str) -> Table:
        """Follow a table without sitting down."""
        return await self._follow(requests.Watch(new_id(), table_name(table)))

    async def join(self, table: str, seat: int | None = None) -> Table:
        """Sit down, or return to your seat, and follow the table."""
        return await self._follow(requests.Join(new_id(), table_name(table), seat))

    async def history(self, table: str, *, after: int = 0, round: int | None = None) -> AsyncIterator[bytes]:
        """The JSON of each commit after `seq` number `after`, exactly as stored, or only one round's."""
        while True:
            request = requests.History(new_id(), table_name(table), after, round)
            page = await self._ask(request, replies.History, PATIENCE_SECONDS)
            for commit in page.commits:
                yield bytes(commit)
            if not (page.more and page.commits):
                return
            after = msgspec.json.decode(page.commits[-1], type=_Numbered).seq

    async def _follow(self, request: requests.Watch | requests.Join) -> Table:
        feeds = self._audience.feeds
        while (feed := feeds.get(request.table)) and not feed.seq:
            await feed.in_step.wait()
        if feed:
            table = Table(self, request.table, feed)
            if isinstance(request, requests.Join):
                await table.join(request.seat)
            return table
        feed = feeds[request.table] = Feed(self, request.table)
        try:
            feed.arrive(await self._ask(request, replies.Snapshot, PATIENCE_SECONDS))
        except BaseException:
            feed.end(None)
            raise
        return Table(self, request.table, feed)

    async def _ask(self, request: requests.Request, expected: type[R], patience: float | None = None) -> R:
        reply = await self._link.request(request, patience)
        if not isinstance(reply, expected):
            raise Unreachable(f"The server at {self._link.url} gave a reply of the wrong kind. Check the address.")
        return reply


class _Numbered(msgspec.Struct):
    seq: int


class _Audience:
    """Hands what the link hears to the tables that it concerns."""

    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}

    def hear(self, news: News) -> None:
        if feed := self.feeds.get(news.table):
            feed.hear(news)

    def lose_step(self, table: str | None) -> None:
        for name, feed in self.feeds.items():
            if table in (None, name):
                feed.lose_step()

    def link_changed(self, online: bool) -> None:
        for feed in self.feeds.values():
            if feed.seq:
                feed.report(LinkChanged(online))

    def link_ended(self, error: BlackjackError | None) -> None:
        for feed in list(self.feeds.values()):
            feed.end(error)
