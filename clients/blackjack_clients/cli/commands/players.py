import asyncio
from datetime import datetime
from typing import Annotated

from typer import Argument

from blackjack_protocol.errors import quoted
from blackjack_protocol.text.names import printable
from blackjack_server.store.bans import BANS

from ...machine.text import columns
from ..options import DataOption, RedisOption, chosen_store
from ..people import everyone, matching
from ..store import opened

PANEL = "Host"


def command(
    text: Annotated[
        list[str] | None,
        Argument(metavar="[TEXT]", help="Part of a name, the start of an id, or a chat or Telegram user's id."),
    ] = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Find players in a store, those who have left too, and the tables that they played at."""
    location, wanted = chosen_store(redis, data), " ".join(text or ()).strip()

    async def rows() -> list[tuple[str, ...]]:
        async with opened(location) as store:
            players, banned = await everyone(store), await store.lists.all(BANS)
        return [
            (
                printable(player.id),
                player.called + " [banned]" * (player.id in banned),
                f"{datetime.fromtimestamp(player.seen_at / 1000):%Y-%m-%d %H:%M}",
                printable(", ".join(sorted(player.tables, key=player.tables.__getitem__, reverse=True))),
            )
            for player in (matching(players, wanted, location) if wanted else players)
        ]

    if found := asyncio.run(rows()):
        print(*columns(("id", "name", "last seen", "tables"), found), sep="\n")
    else:
        print(f"No player fits {quoted(wanted)}." if wanted else "Nobody has played here yet.")
