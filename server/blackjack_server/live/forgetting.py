"""Erasing players' names from a whole store, and from the memory of the servers on it.

A request waits in the store until a pass over every log has met it, so a kill only delays it.
"""

import logging
import secrets
from collections.abc import Collection
from typing import NamedTuple

from blackjack_protocol import Refusal
from blackjack_protocol.text import lazy_tr

from ..store import DamagedLog, Rewritten, Store
from ..store.interface import Lists
from ..store.leases import leased
from ..store.people import erase

MOST_WAITING = 10_000
PASS_SECONDS = 300.0
"""Servers start at most one pass in this time, however many ask."""
WAITING, REWRITTEN = "to-forget", "rewritten"
_REST = 3

_logger = logging.getLogger("blackjack")


async def ask_to_forget(lists: Lists, player: str) -> None:
    if await lists.size(WAITING) >= MOST_WAITING:
        raise Refusal("limit_reached", lazy_tr("Too many are waiting to be forgotten. Try again in a few minutes."))
    await lists.put(WAITING, player, secrets.token_hex(4))


class Forgotten(NamedTuple):
    tables: int
    failures: list[str]
    """A sentence for each table that may still hold a name."""


async def forget(store: Store, players: Collection[str], *, rest: float = 0) -> Forgotten:
    tables, failures = 0, []
    for table in await store.directory.names():
        try:
            if await erase(store, table, players, rest=rest):
                tables += 1
                await store.lists.put(REWRITTEN, secrets.token_hex(8), table)
        except (DamagedLog, Rewritten) as error:
            why = error if isinstance(error, DamagedLog) else "it was replaced meanwhile, or never stood still"
            failures.append(f"Table '{table}' may still hold the name: {why}.")
    return Forgotten(tables, failures)


async def forget_those_waiting(store: Store) -> None:
    if not await store.lists.size(WAITING):
        return
    async with leased(store.lists, "_forgetting", then_rest=PASS_SECONDS) as holder:
        if not holder:
            return
        waiting = await store.lists.all(WAITING)
        if not (failures := (await forget(store, waiting, rest=_REST)).failures):
            for player, asked in (await store.lists.all(WAITING)).items():
                if waiting.get(player) == asked:
                    await store.lists.remove(WAITING, player)
            _logger.info("Erased the names of those who asked: %d.", len(waiting))
        for failure in failures:
            _logger.error("%s It will be tried again.", failure)
