"""A chat's connections to its table: one that watches, and one for each user who has lately acted."""

import asyncio
import contextlib
import time
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from blackjack_protocol import Rules

from ...library.client import Table
from .services import Services

_CLOCKS = {"turn_seconds": 60, "bet_seconds": 30}
"""Slower than the usual ones, since Telegram shows a move later."""
BRIDGE = 0
"""In place of a user, for the bridge itself."""


@dataclass
class Connection:
    table: Table
    stack: contextlib.AsyncExitStack
    used_at: float = 0

    async def close(self) -> None:
        await self.stack.aclose()


async def open_connection(
    services: Services, table: str | Rules, user: int = BRIDGE, name: str = "Telegram"
) -> Connection:
    """Watch a table or, given rules, a new private one."""
    async with contextlib.AsyncExitStack() as stack:
        client = await stack.enter_async_context(services.connect(user, name))
        if isinstance(table, Rules):
            table = await client.create(rules=asdict(table), private=True)
        return Connection(await client.watch(table), stack.pop_all())


def for_a_chat(rules: Rules) -> Rules:
    """With the slower clocks, unless these rules set their own."""
    return replace(
        rules, **{name: slow for name, slow in _CLOCKS.items() if getattr(rules, name) == getattr(Rules(), name)}
    )


class Players:
    """A closed connection costs its player nothing: the seat stays, and the next press opens another."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._open: dict[int, Connection] = {}

    async def table(self, table: str, user: int, name: str) -> Table:
        if user not in self._open:
            self._open[user] = await open_connection(self._services, table, user, name)
        self._open[user].used_at = time.monotonic()
        return self._open[user].table

    async def close(self, idle_for: float = 0) -> None:
        since = time.monotonic() - idle_for
        idle = [user for user, connection in self._open.items() if connection.used_at <= since]
        await asyncio.gather(*[self._open.pop(user).close() for user in idle])
