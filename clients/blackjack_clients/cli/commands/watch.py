import asyncio

from ...coach.coach import Coach
from ...library.client import Client
from ...terminal.plain.play import watch_plain
from ...terminal.tty import full_screen_possible
from ..identity import arriving
from ..options import AnimationOption, HintsOption, NameOption, PlainOption, ServerOption, TableArgument, chosen_hints
from ..seating import MAIN
from ..servers import chosen_server, locate, suggesting

PANEL = "Play"
TRANSLATED = True


def command(
    table: TableArgument = None,
    server: ServerOption = None,
    name: NameOption = None,
    plain: PlainOption = False,
    hints: HintsOption = None,
    animation: AnimationOption = True,
) -> None:
    """Follow a table without sitting down."""
    server, table = locate(table, server)

    screen = not plain and full_screen_possible()

    async def watch(table: str) -> None:
        async def may_sit_at(_: Client) -> list[str]:
            return [table] if screen else []

        async with chosen_server(server) as chosen, arriving(chosen, name, may_sit_at) as (client, _, notes):
            async with suggesting(client, table):
                watched = await client.watch(table)
            if not screen:
                return await watch_plain(watched)
            from ...terminal.screen.app import ClientApp

            coach = Coach(client.player, chosen_hints(hints))
            return await ClientApp(client, watched, coach, animation=animation, watching=True, notes=notes).play()

    asyncio.run(watch(table or MAIN))
