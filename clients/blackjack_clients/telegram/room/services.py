"""What all the chats of one bridge share, and a chat's connections to its table."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from msgspec.structs import asdict

from blackjack_protocol import Refusal, Rules
from blackjack_protocol.events import Person
from blackjack_protocol.text import LANGUAGE
from blackjack_protocol.wire.mini_app import user_token
from blackjack_protocol.wire.names import player_id

from ...library.client import Client, Table, connect
from ..botapi.client import BotApi
from ..botapi.outbox import Outboxes
from ..store import Store
from ..timings import Timings

BRIDGE = 0
"""In place of a user, for the bridge itself, which makes and watches tables and never plays."""
_CLOCKS = {"turn_seconds": 60, "bet_seconds": 30}
"""A new table's clocks, unless its rules set their own. They are slow, since Telegram shows a move later."""


@dataclass(frozen=True)
class Services:
    server: str
    api: BotApi
    store: Store
    outboxes: Outboxes
    timings: Timings
    allowed: frozenset[int] | None
    """The only chats that may use the bot, or None for all."""
    start_param: Callable[[str], str]
    """What the Mini App's link holds for a table. It may admit its holder, so it goes only to an allowed chat."""
    has_mini_app: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once the Mini App is known to work."""

    def allows(self, chat: int) -> bool:
        """A group that has become a supergroup is still allowed under its old id."""
        if self.allowed is None or chat in self.allowed:
            return True
        return any(binding.former_chat in self.allowed for binding in self.store.bindings(chat))

    def app_link(self, table: str) -> str | None:
        """None unless the Mini App works."""
        if not self.has_mini_app.is_set():
            return None
        return f"https://t.me/{self.api.username}?startapp={self.start_param(table)}"

    def player(self, user: int) -> str:
        return player_id(self._token(user))

    def connect(self, user: int = BRIDGE, name: str = "Telegram") -> contextlib.AbstractAsyncContextManager[Client]:
        return connect(self.server, name, token=self._token(user), lang=LANGUAGE.get().tag)

    def _token(self, user: int) -> str:
        return user_token(self.store.secret, user)


@dataclass
class Connection:
    table: Table
    stack: contextlib.AsyncExitStack
    used_at: float = 0

    async def close(self) -> None:
        await self.stack.aclose()


async def open_connection(services: Services, table: str, user: int, name: str) -> Connection:
    async with contextlib.AsyncExitStack() as stack:
        client = await stack.enter_async_context(services.connect(user, name))
        return Connection(await client.watch(table), stack.pop_all())


async def open_table(services: Services, rules: Rules, kicked: Iterable[Person]) -> str:
    """A new private table. As its opener the bridge can name its admins, and no lock shuts the bridge out."""
    slow = {rule: clock for rule, clock in _CLOCKS.items() if getattr(rules, rule) == getattr(Rules(), rule)}
    async with services.connect() as client:
        return await client.create(rules=asdict(rules) | slow, private=True, host=False, kicked=kicked)


class Players:
    """A connection for each user who has lately acted. If it closes, the seat stays, and a press opens another."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._open: dict[int, Connection] = {}
        self.names: dict[int, str] = {}
        """What each user who has acted since the chat woke is called in Telegram."""

    def name(self, user: int) -> str:
        return self.names.get(user, "Telegram")

    async def table(self, table: str, user: int) -> Table:
        """A connection has one name, so a user who has changed theirs gets another."""
        if user in self._open and self._open[user].table.client.name != self.name(user):
            await self.drop(user)
        if user not in self._open:
            self._open[user] = await open_connection(self._services, table, user, self.name(user))
        self._open[user].used_at = time.monotonic()
        return self._open[user].table

    async def caught_up(self, watched: Table, user: int) -> Table:
        """The table on this user's own connection, once that has all that the chat may have been told."""
        own = await self.table(watched.name, user)
        try:
            with contextlib.suppress(StopAsyncIteration):
                while own.seq < watched.seq:
                    await anext(own)
        except Refusal:  # They were removed from it, and may have been let back since.
            await self.drop(user)
            return await self.table(watched.name, user)
        return own

    async def drop(self, user: int) -> None:
        if connection := self._open.pop(user, None):
            await connection.close()

    async def close(self, idle_for: float = 0) -> None:
        since = time.monotonic() - idle_for
        idle = [user for user, connection in self._open.items() if connection.used_at <= since]
        await asyncio.gather(*[self._open.pop(user).close() for user in idle])
