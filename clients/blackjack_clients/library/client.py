"""A player's connection to a server."""

import contextlib
import os
from collections.abc import AsyncIterator

from blackjack_protocol import replies, requests
from blackjack_protocol.names import MAX_NAME, check_text, table_name

from .addresses import server_url
from .base import BaseClient
from .feed import Feeds
from .link import TIMEOUT_SECONDS, Link, new_id
from .table import Table
from .tokens import token_for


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
    hello = requests.Hello(new_id(), requests.PROTOCOL, name, token or token_for(url, name), password)
    feeds = Feeds()
    link = Link(url, hello, feeds)
    await link.open()
    try:
        yield Client(link, feeds)
    finally:
        await link.close()


class Client(BaseClient):
    """Get one from `connect`. A refused request raises `Refusal`."""

    def __init__(self, link: Link, feeds: Feeds) -> None:
        super().__init__(link)
        self._feeds = feeds

    async def watch(self, table: str) -> Table:
        """Follow a table without sitting down."""
        return await self._follow(requests.Watch(new_id(), table_name(table)))

    async def join(self, table: str, seat: int | None = None) -> Table:
        """Sit down, or return to your seat, and follow the table."""
        return await self._follow(requests.Join(new_id(), table_name(table), seat))

    async def _follow(self, request: requests.Watch | requests.Join) -> Table:
        while (feed := self._feeds.get(request.table)) and not feed.seq:
            await feed.synced.wait()
        if feed:
            table = Table(self, request.table, self._link, feed)
            if isinstance(request, requests.Join):
                await table.join(request.seat)
            return table
        feed = self._feeds.add(self._link, request.table)
        try:
            feed.start(await self._link.request(request, replies.Snapshot, TIMEOUT_SECONDS))
        except BaseException:
            feed.end(None)
            raise
        return Table(self, request.table, self._link, feed)
