import asyncio
from typing import Annotated

from typer import Argument

from ...terminal.plain.play import watch_plain
from ..options import NameOption, ServerOption
from ..seating import MAIN
from ..venue import locate, suggesting, venue

PANEL = "Play"


def command(
    table: Annotated[str | None, Argument(metavar="[TABLE|INVITE]", help="By default, the table 'main'.")] = None,
    server: ServerOption = None,
    name: NameOption = None,
) -> None:
    """Follow a table without sitting down."""
    server, table = locate(table, server)

    async def watch(table: str) -> None:
        async with venue(server) as place, place.connect(name) as client:
            async with suggesting(client, table):
                watched = await client.watch(table)
            await watch_plain(watched)

    asyncio.run(watch(table or MAIN))
