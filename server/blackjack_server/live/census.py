"""Every table in a store, for its operator."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import NamedTuple

import msgspec

from blackjack_protocol import State
from blackjack_protocol.wire.requests import UNREADABLE

from ..game import Private
from ..store import DamagedLog, Store
from .replica import Replica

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
