import asyncio

from ...coach import Hints
from ...terminal.plain.play import watch_plain
from ...terminal.tty import full_screen_possible
from ..options import AnimationOption, HintsOption, NameOption, PlainOption, ServerOption, TableArgument
from ..seating import MAIN
from ..servers import chosen_server, locate, suggesting

PANEL = "Play"


def command(
    table: TableArgument = None,
    server: ServerOption = None,
    name: NameOption = None,
    plain: PlainOption = False,
    hints: HintsOption = Hints.BEFORE,
    animation: AnimationOption = True,
) -> None:
    """Follow a table without sitting down."""
    server, table = locate(table, server)

    async def watch(table: str) -> None:
        async with chosen_server(server) as chosen, chosen.connect(name) as client:
            async with suggesting(client, table):
                watched = await client.watch(table)
            if plain or not full_screen_possible():
                return await watch_plain(watched)
            from ...terminal.screen.app import ClientApp

            return await ClientApp(client, watched, hints=hints, animation=animation, watching=True).play()

    asyncio.run(watch(table or MAIN))
