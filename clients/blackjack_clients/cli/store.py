"""Going straight to a store, with no server in between."""

import contextlib
import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated

from typer import Option

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.errors import did_you_mean
from blackjack_protocol.text.names import printable
from blackjack_server.store import DamagedLog, Store, open_store
from blackjack_server.store.sqlite import FILE

from ..machine.text import decode

YesOption = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]


@contextlib.asynccontextmanager
async def opened(
    location: str | Path, *, write: bool = False, create: bool = False, salvage: bool = False
) -> AsyncIterator[Store]:
    """A mistyped folder is not turned into an empty store, unless `create` says so.

    Without that or `write`, the disk may be full or read-only.
    """
    if isinstance(location, Path) and not create and not os.path.exists(location / FILE):  # noqa: PTH110
        where = "Check the folder, or say where the tables are: --help shows how."
        raise BadInput(printable(f"There is no table in {location}: it has no {FILE}. {where}"))
    store = await open_store(location, read_only=not (write or create), salvage=salvage)
    try:
        yield store
    finally:
        await store.close()


async def head_of(store: Store, table: str) -> int | None:
    """The last `seq` of a table that must exist, or None if it cannot be read."""
    with contextlib.suppress(DamagedLog):
        if head := await store.commits.last(table):
            return head.seq
        raise await no_such_table(store, table)
    return None


async def no_such_table(store: Store, table: str) -> BadInput:
    names = await store.directory.public_names("", 1000)
    near = did_you_mean(table, names) or "'blackjack tables' lists the public ones."
    return BadInput(f"There is no table '{table}' in {store.description}.", near)


def confirm(question: str, undone: str, *also_yes: str) -> None:
    print(f"{question}\nThis cannot be undone. (y/N)", end=" ", flush=True)
    answer = decode(sys.stdin.buffer.readline(99)) if sys.stdin else ""
    if answer.strip().lower() not in ("y", "yes", *also_yes):
        raise BlackjackError(f"Nothing was {undone}. Answer y, or add --yes.")
