"""Coming to a table that may have no seat to give."""

from blackjack_protocol import Refusal

from ..library.client import Client
from ..library.table import Table


async def join_or_watch(client: Client, name: str) -> Table:
    try:
        return await client.join(name)
    except Refusal as refusal:
        if refusal.code != "table_full":
            raise
    return await client.watch(name)
