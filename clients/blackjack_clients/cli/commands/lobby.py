import asyncio

from blackjack_protocol import BadInput
from blackjack_protocol.text import lazy_tr

from ...coach.coach import Coach, Study
from ...library.client import Client
from ...terminal.tty import full_screen_possible
from ..identity import arriving
from ..options import AnimationOption, HintsOption, NameOption, ServerOption, chosen_hints
from ..servers import chosen_server
from ..study import offering_review

PANEL = "Play"
TRANSLATED = True


def command(
    server: ServerOption = None,
    name: NameOption = None,
    hints: HintsOption = None,
    animation: AnimationOption = True,
) -> None:
    """Choose a table to play at or watch, or open a new one."""
    if not full_screen_possible():
        instead = lazy_tr("'blackjack tables' lists the tables, and 'blackjack play' joins one.")
        raise BadInput(lazy_tr("The lobby needs a terminal."), instead)
    from ...terminal.screen.app import ClientApp

    async def choose() -> None:
        async with chosen_server(server) as chosen, arriving(chosen, name, _latest_tables) as (client, _, _):
            coach = Coach(client.player, chosen_hints(hints), offering_review(Study(), client, chosen))
            await ClientApp(client, None, coach, animation=animation).play()

    asyncio.run(choose())


async def _latest_tables(client: Client) -> list[str]:
    """Where to look for the player's earlier self, since the table is not chosen yet."""
    latest = sorted(await client.tables(), key=lambda listing: -listing.active_at)
    return [listing.table for listing in latest[:5]]
