import asyncio
from typing import Annotated

from typer import Argument

from blackjack_protocol import BlackjackError
from blackjack_protocol.text.english import counted
from blackjack_protocol.wire.names import table_name
from blackjack_server.store import DamagedLog

from ..options import DataOption, RedisOption, chosen_store
from ..store import YesOption, confirm, head_of, opened

PANEL = "Host"


def command(
    table: Annotated[str, Argument(metavar="TABLE", help="The table to delete.")],
    yes: YesOption = False,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Delete a table and its whole history from a store, after asking."""
    name, location = table_name(table.strip()), chosen_store(redis, data)

    async def look() -> tuple[int | None, str]:
        async with opened(location, write=True) as store:
            return await head_of(store, name), store.description

    async def delete(at_seq: int | None) -> bool:
        async with opened(location, write=True) as store:
            try:
                return await store.commits.delete(name, at_seq)
            except DamagedLog as damage:
                raise BlackjackError(f"Table '{name}' cannot be deleted: {damage}.") from None

    seq, where = asyncio.run(look())
    if not yes:
        history = counted(seq, "commit") if seq else "unreadable log"
        confirm(f"Delete table '{name}' from {where}, with its {history} and everyone's funds?", "deleted", name)
    if not asyncio.run(delete(None if yes else seq)):
        raise BlackjackError(f"Table '{name}' has changed meanwhile, so nothing was deleted. Run this again.")
    print(f"Table '{name}' is deleted.")
