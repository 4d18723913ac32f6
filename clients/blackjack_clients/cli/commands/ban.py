import asyncio
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from blackjack_protocol import BadInput
from blackjack_protocol.errors import quoted
from blackjack_protocol.text.names import printable
from blackjack_server.store import Store
from blackjack_server.store.bans import BANS, network_of

from ...machine.text import columns
from ..options import DataOption, RedisOption, chosen_store
from ..people import LEAST_ID, Player, everyone, one_player
from ..store import opened

PANEL = "Host"


def command(
    whom: Annotated[
        list[str] | None,
        Argument(metavar="[PLAYER|ADDRESS]", help="A name, an id, an IP address or a network. With none, it lists."),
    ] = None,
    lift: Annotated[bool, Option("--lift", help="Lift this ban.")] = False,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Keep a player or an address off every table of a store. Running servers obey within seconds."""
    location, text = chosen_store(redis, data), " ".join(whom or ()).strip()
    if lift and not text:
        raise BadInput("Say whose ban to lift. 'blackjack ban' lists them.")

    async def run() -> str:
        async with opened(location, write=bool(text)) as store:
            return await (_change(store, location, text, lift=lift) if text else _listed(store))

    print(asyncio.run(run()))


async def _change(store: Store, location: str | Path, text: str, *, lift: bool) -> str:
    bans = await store.lists.all(BANS)
    if network := network_of(text):
        key = shown = str(network)
    else:
        # A banned watcher is in no log, so only the list knows the rest of their id.
        listed = [key for key in bans if len(text) >= LEAST_ID and key.startswith(text.lower()) and "/" not in key]
        player = await one_player(store, listed[0] if lift and len(listed) == 1 else text, location)
        key, shown = player.id, str(player)
    if not lift:
        await store.lists.put(BANS, key, date.today().isoformat(), replace=False)
        return f"{shown} is banned. To undo that: blackjack ban --lift {key}"
    if key not in bans:
        raise BadInput(f"There is no ban on {quoted(text)}. 'blackjack ban' lists them.")
    await store.lists.remove(BANS, key)
    return f"The ban on {shown} is lifted."


async def _listed(store: Store) -> str:
    bans = await store.lists.all(BANS)
    players = {player.id: player for player in await everyone(store)} if any("/" not in key for key in bans) else {}
    rows = [(printable(key), printable(day), players.get(key, Player(key)).called) for key, day in sorted(bans.items())]
    return "\n".join(columns(("banned", "since", "name"), rows)) if rows else "Nobody is banned."
