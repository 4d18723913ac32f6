"""The operator's way to a store's tables: a census of them, and any server's commit loop with no socket or token."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import NamedTuple

import msgspec

from blackjack_protocol import BlackjackError, Refusal, State
from blackjack_protocol.text import ENGLISH
from blackjack_protocol.wire.replies import Reply
from blackjack_protocol.wire.requests import UNREADABLE, TableRequest

from ..game import OPERATOR, Game, Private
from ..metrics import Metrics
from ..store import DamagedLog, Store
from .deadlines import wall_clock
from .registry import Registry
from .replica import Replica
from .watchers import Job


class Operator:
    """A `Peer` that watches nothing, so it fires no deadline."""

    def __init__(self, tables: Registry) -> None:
        self.player, self.gone = OPERATOR, False
        self.address, self.language = "", ENGLISH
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


_AT_ONCE = 100


class Counted(NamedTuple):
    table: str
    state: State
    commits: int
    active_at: int
    opened_by: str
    """A player's id, if it is known."""
    damage: str
    """If there is any, the rest is as of the last sound commit."""


async def census(store: Store) -> AsyncIterator[Counted]:
    names = await store.directory.names()
    for start in range(0, len(names), _AT_ONCE):
        for counted in await asyncio.gather(*(_count(store, name) for name in names[start : start + _AT_ONCE])):
            if counted.commits or counted.damage:
                yield counted


async def _count(store: Store, table: str) -> Counted:
    replica, opened_by, damage = Replica(table, store.commits, store.snapshots), "", ""
    try:
        await replica.catch_up()
    except DamagedLog as error:
        damage = str(error)
    with contextlib.suppress(DamagedLog, *UNREADABLE):
        for first in await store.commits.read(table, 0, 1):
            opened_by = msgspec.json.decode(first.private, type=Private).player or ""
    return Counted(table, replica.game.state, replica.game.seq, replica.game.at, opened_by, damage)
