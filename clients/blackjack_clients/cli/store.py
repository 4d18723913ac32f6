"""Going straight to a store, with no server in between."""

import contextlib
import os
from collections.abc import AsyncIterator
from pathlib import Path

from blackjack_protocol import BadInput
from blackjack_protocol.errors import did_you_mean
from blackjack_protocol.names import printable
from blackjack_server.store import EventLog, open_log
from blackjack_server.store.sqlite import FILE


@contextlib.asynccontextmanager
async def opened(store: str | Path, *, create: bool = False) -> AsyncIterator[EventLog]:
    """A mistyped folder is not turned into an empty store, unless `create` says so."""
    if isinstance(store, Path) and not create and not os.path.exists(store / FILE):  # noqa: PTH110
        where = "Check the folder, or say where the tables are: --help shows how."
        raise BadInput(printable(f"There is no table in {store}: it has no {FILE}. {where}"))
    log = await open_log(store)
    try:
        yield log
    finally:
        await log.close()


async def no_such_table(log: EventLog, table: str) -> BadInput:
    near = did_you_mean(table, await log.public_names("", 1000)) or " 'blackjack tables' lists the public ones."
    return BadInput(f"There is no table '{table}' in {log.description}.{near}")
