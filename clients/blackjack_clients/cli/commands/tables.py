import asyncio
from datetime import datetime

from blackjack_protocol.names import printable
from blackjack_protocol.replies import Listing
from blackjack_protocol.wording import preset_name, show_stakes

from ...text import columns
from ..options import ServerOption
from ..servers import chosen_server

PANEL = "Play"


def command(server: ServerOption = None) -> None:
    """List the public tables."""

    async def listed() -> list[Listing]:
        async with chosen_server(server) as chosen, chosen.connect() as client:
            return await client.tables()

    rows = [_row(listing) for listing in asyncio.run(listed())]
    if rows:
        print(*columns(("table", "seated", "rules", "bets", "last played"), rows), sep="\n")
    else:
        print("There are no public tables yet. 'blackjack play' opens one.")


def _row(listing: Listing) -> tuple[str, ...]:
    rules, played = listing.rules, datetime.fromtimestamp(listing.active_at / 1000)
    seated = f"{listing.seated}/{rules.seats}"
    return printable(listing.table), seated, preset_name(rules), show_stakes(rules), f"{played:%Y-%m-%d %H:%M}"
