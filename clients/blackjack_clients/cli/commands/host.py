import asyncio
from typing import Annotated

from typer import Argument, Option

from blackjack_protocol import BadInput
from blackjack_protocol.typed.orders import USAGE

from ..options import DataOption, RedisOption, ServerOption, chosen_store

PANEL = "Host"

_ACTIONS = f"{', '.join(USAGE)}, set NAME=VALUE, or standings. With none, it says who is at the table."


def command(
    table: Annotated[str, Argument(metavar="TABLE|INVITE", help="The table to act at.")],
    action: Annotated[list[str] | None, Argument(metavar="[ACTION]", help=_ACTIONS)] = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="The name that you play under. By default, your login name.")
    ] = None,
    server: ServerOption = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Pause, kick, change the stakes or end the night: as the host on a server, or as the operator of a store."""
    from ..moderating import as_host, as_operator
    from ..servers import locate

    url, named = locate(table, None if redis or data else server)
    if named is None:
        raise BadInput("That names no table. Give a table, or an invite such as ws://HOST:8765/t/NAME.")
    if url and (redis or data):
        raise BadInput("An invite names its server. With --redis or --data, give the table's name alone.")
    text = " ".join(action or ()).strip()
    if url or (name and not (redis or data)):
        lines = asyncio.run(as_host(url, name, named, text))
    else:
        lines = asyncio.run(as_operator(chosen_store(redis, data), named, text))
    print(*lines, sep="\n")
