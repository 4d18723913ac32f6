import asyncio

from blackjack_protocol import BadInput

from ...coach import Hints
from ...terminal.tty import full_screen_possible
from ..options import AnimationOption, HintsOption, NameOption, ServerOption
from ..servers import chosen_server

PANEL = "Play"


def command(
    server: ServerOption = None,
    name: NameOption = None,
    hints: HintsOption = Hints.BEFORE,
    animation: AnimationOption = True,
) -> None:
    """Choose a table to play at or watch, or open a new one."""
    if not full_screen_possible():
        raise BadInput(
            "The lobby needs a terminal. 'blackjack tables' lists the tables, and 'blackjack play' joins one."
        )
    from ...terminal.screen.app import ClientApp

    async def choose() -> None:
        async with chosen_server(server) as chosen, chosen.connect(name) as client:
            await ClientApp(client, hints=hints, animation=animation).play()

    asyncio.run(choose())
