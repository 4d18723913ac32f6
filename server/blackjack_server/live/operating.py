"""The operator's way to a table: the commit loop of any server, with no socket and no token."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from blackjack_protocol import BlackjackError, Refusal
from blackjack_protocol.wire.replies import Reply
from blackjack_protocol.wire.requests import TableRequest

from ..game import OPERATOR, Game
from ..metrics import Metrics
from ..store import Store
from .deadlines import wall_clock
from .registry import Registry
from .watchers import Job


class Operator:
    """A `Peer` that watches nothing, so it fires no deadline."""

    def __init__(self, tables: Registry) -> None:
        self.player, self.gone = OPERATOR, False
        self.watching: set[str] = set()
        self.reading = asyncio.Lock()
        self.send = self.send_later = lambda _: None
        self._tables = tables
        self._replies: asyncio.Queue[Reply | Refusal] = asyncio.Queue()

    async def game(self, name: str) -> Game:
        table = self._tables[name]
        if not await table.sync():
            raise BlackjackError(str(table.failure))
        return table.game

    async def ask(self, request: TableRequest) -> Reply:
        """Raises `BlackjackError`, in the words that a server would log."""
        self._tables.submit(self, request, 0)
        if isinstance(reply := await self._replies.get(), Refusal):
            raise BlackjackError(str(reply))
        return reply

    def answer(self, request: Job, reply: Reply | Refusal, arrived: float) -> None:
        self._replies.put_nowait(reply)

    def over_quota(self, request: object) -> Refusal | None:
        return None


@contextlib.asynccontextmanager
async def operating(store: Store) -> AsyncIterator[Operator]:
    tables = Registry(store, wall_clock, Metrics(), bytes)
    try:
        yield Operator(tables)
    finally:
        await tables.close(1)
