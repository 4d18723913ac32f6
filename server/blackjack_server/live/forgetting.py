"""Erasing players' names from a whole store, and from the memory of the servers on it.

A request waits in the store until a pass over every log has met it, so a kill only delays it.
"""

import logging
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from blackjack_protocol import Refusal
from blackjack_protocol.text import lazy_tr

from ..store import DamagedLog, Rewritten, Store
from ..store.interface import Lists
from ..store.leases import leased
from ..store.people import WAITING, erase

MOST_WAITING = 10_000
PASS_SECONDS = 300.0
"""Servers start at most one pass in this time, however many ask."""
REWRITTEN = "rewritten"
"""The list of the tables that have just lost a name, which servers must load again."""
_REST = 3
"""A server's pass rests for three times as long as it works."""

_logger = logging.getLogger("blackjack")


async def ask_to_forget(lists: Lists, player: str) -> None:
    if await lists.size(WAITING) >= MOST_WAITING:
        raise Refusal("limit_reached", lazy_tr("Too many are waiting to be forgotten. Try again in a few minutes."))
    await lists.put(WAITING, player, secrets.token_hex(4))


class Forgotten(NamedTuple):
    tables: int
    failures: list[str]
    """A sentence for each table that may still hold a name."""


async def forget_now(store: Store, player: str) -> Forgotten:
    await store.lists.put(WAITING, player, asked := secrets.token_hex(4))
    return await _forget(store, {player: asked}, by_operator=True)


async def forget_those_waiting(store: Store) -> None:
    if await store.lists.size(WAITING):
        async with leased(store.lists, "_forgetting", then_rest=PASS_SECONDS) as holder:
            if holder:
                tables, failures = await _forget(store, await store.lists.all(WAITING), by_operator=False)
                _logger.info("Tables from which names were erased on request: %d.", tables)
                for failure in failures:
                    _logger.error("%s It will be tried again.", failure)


async def _forget(store: Store, waiting: Mapping[str, str], *, by_operator: bool) -> Forgotten:
    tables, failures = 0, []
    for table in await store.directory.names():
        try:
            if await erase(store, table, waiting, rest=0 if by_operator else _REST):
                tables += 1
                await store.lists.put(REWRITTEN, secrets.token_hex(8), table)
        except (DamagedLog, Rewritten) as error:
            why = error if isinstance(error, DamagedLog) else "it was replaced meanwhile, or never stood still"
            failures.append(f"Table '{table}' may still hold the name: {why}.")
    if tables or by_operator:
        await store.rewriting.purge(thorough=by_operator)
    for player, asked in (await store.lists.all(WAITING)).items():
        if waiting.get(player) == asked and not failures:  # Whoever has asked again may have played again.
            await store.lists.remove(WAITING, player)
    return Forgotten(tables, failures)
