"""Deleting tables that nobody has played for a long time. It runs only where the operator asks."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

import msgspec

from blackjack_protocol import Commit
from blackjack_protocol.wire.requests import UNREADABLE

from .interface import DamagedLog, Store, StoreUnavailable

_DAY_MS = 86_400_000
_logger = logging.getLogger("blackjack")


async def expire_forever(store: Store, days: float, clock: Callable[[], int]) -> None:
    while True:
        with contextlib.suppress(StoreUnavailable):
            await expire_idle(store, clock() - int(days * _DAY_MS))
        await asyncio.sleep(min(3600, max(1, days * 86_400 / 10)))


async def expire_idle(store: Store, before: int) -> None:
    """A table that cannot be read is left for its operator, and one that is played meanwhile is spared."""
    for name in await store.directory.names():
        with contextlib.suppress(DamagedLog, *UNREADABLE):
            last = await store.commits.last(name)
            idle = last and msgspec.json.decode(last.commit, type=Commit).at < before
            if last and idle and await store.commits.delete(name, last.seq):
                _logger.info("Table %s was idle, and has been deleted.", name)
