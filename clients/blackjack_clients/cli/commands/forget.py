import asyncio
from typing import Annotated

from typer import Argument

from blackjack_protocol import BlackjackError
from blackjack_protocol.text.english import counted
from blackjack_protocol.text.names import printable
from blackjack_server.live.forgetting import Forgotten, forget_now
from blackjack_server.store.people import ERASED

from ..options import DataOption, RedisOption, chosen_store
from ..people import Player, one_player
from ..store import YesOption, confirm, opened

PANEL = "Host"


def command(
    whom: Annotated[list[str], Argument(metavar="PLAYER", help="A name or an id, as 'blackjack players' shows it.")],
    yes: YesOption = False,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Erase a player's name from every log of a store, after asking. All hands and funds stay."""
    location = chosen_store(redis, data)

    async def look() -> Player:
        async with opened(location) as store:
            return await one_player(store, " ".join(whom).strip(), location)

    async def erase() -> Forgotten:
        async with opened(location, write=True) as store:
            return await forget_now(store, player.id)

    player = asyncio.run(look())
    if not yes:
        confirm(f"Replace the name of {player} by '{ERASED}', at {counted(len(player.tables), 'table')}?", "erased")
    tables, failures = asyncio.run(erase())
    print(f"The name of player {printable(player.id)} is erased from {counted(tables, 'table')}.")
    if failures:
        raise BlackjackError("\n".join([*map(printable, failures), "Mend that, and run this again."]))
    print("Earlier backups, saved logs and servers' output may still hold it.")
