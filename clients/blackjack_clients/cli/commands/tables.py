import asyncio
from datetime import datetime

from blackjack_protocol.names import printable
from blackjack_protocol.replies import Listing
from blackjack_protocol.wording import preset_name, show_stakes

from ..options import ServerOption
from ..venue import venue

PANEL = "Play"


def command(server: ServerOption = None) -> None:
    """List the public tables."""

    async def listed() -> list[Listing]:
        async with venue(server) as place, place.connect() as client:
            return await client.tables()

    rows = [_row(listing) for listing in asyncio.run(listed())]
    if not rows:
        return print("There are no public tables yet. 'blackjack play' opens one.")
    rows.insert(0, ("table", "seated", "rules", "bets", "last played"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return print(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows), sep="\n")


def _row(listing: Listing) -> tuple[str, ...]:
    rules, played = listing.rules, datetime.fromtimestamp(listing.active_at / 1000)
    seated = f"{listing.seated}/{rules.seats}"
    return printable(listing.table), seated, preset_name(rules), show_stakes(rules), f"{played:%Y-%m-%d %H:%M}"
