import asyncio

from blackjack_protocol import BadInput

from ...coach.coach import Study
from ...library.client import Client
from ...terminal.tty import full_screen_possible
from ..identity import arriving
from ..options import AnimationOption, HintsOption, NameOption, ServerOption, chosen_hints
from ..servers import chosen_server
from ..study import offering_review

PANEL = "Play"


def command(
    server: ServerOption = None,
    name: NameOption = None,
    hints: HintsOption = None,
    animation: AnimationOption = True,
) -> None:
    """Choose a table to play at or watch, or open a new one."""
    if not full_screen_possible():
        raise BadInput(
            "The lobby needs a terminal. 'blackjack tables' lists the tables, and 'blackjack play' joins one."
        )
    from ...terminal.screen.app import ClientApp

    async def choose() -> None:
        async with chosen_server(server) as chosen, arriving(chosen, name, _latest_tables) as arrival:
            study = offering_review(Study(), arrival.client, chosen)
            await ClientApp(arrival.client, hints=chosen_hints(hints), study=study, animation=animation).play()

    asyncio.run(choose())


async def _latest_tables(client: Client) -> list[str]:
    """Where to look for the player's earlier self, since the table is not chosen yet."""
    latest = sorted(await client.tables(), key=lambda listing: -listing.active_at)
    return [listing.table for listing in latest[:5]]
