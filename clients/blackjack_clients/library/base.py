"""The part of a client that needs no followed table, which is what a `Table` may rely on."""

import time
from collections.abc import AsyncIterator, Mapping, Sequence

from blackjack_protocol import replies, requests
from blackjack_protocol.cards import parse_cards, with_suits
from blackjack_protocol.names import table_name
from blackjack_protocol.rules import needed_overrides

from .link import TIMEOUT_SECONDS, Link, new_id


class BaseClient:
    def __init__(self, link: Link) -> None:
        self._link = link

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
            page = await self._link.request(request, replies.Tables, TIMEOUT_SECONDS)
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
        request_id: str | None = None,
    ) -> str:
        """Open a table and return its name. With `cards` or a `seed` it is a practice table.

        A made-up name follows from the token and `request_id`, so a fixed id finds the same table again.
        """
        stacked = with_suits(parse_cards(cards)) if cards else None
        name = table and table_name(table)
        overrides = needed_overrides(preset, rules or {}) or None
        request = requests.Create(request_id or new_id(), name, preset, overrides, private or None, stacked, seed)
        return (await self._link.request(request, replies.Ok, TIMEOUT_SECONDS)).table or ""

    async def history(self, table: str, *, after: int = 0, round: int | None = None) -> AsyncIterator[bytes]:
        """The JSON of each commit after `seq` number `after`, exactly as stored, or only one round's."""
        async for json in self._link.history(table_name(table), after, round):
            yield json
