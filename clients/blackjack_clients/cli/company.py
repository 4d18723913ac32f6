"""The bots that `blackjack play --bots` seats beside a player."""

import contextlib
from collections.abc import AsyncIterator

from blackjack_protocol import BlackjackError

from ..bots import bots_at, shortfall
from ..library.table import Table
from ..library.tokens import token_for
from .venue import Venue


@contextlib.asynccontextmanager
async def company(place: Venue, table: Table, count: int) -> AsyncIterator[None]:
    """The player is seated already, so play goes on with however many bots could be."""
    async with contextlib.AsyncExitStack() as stack:
        if count:
            try:
                secret = token_for(place.key, f"bots\nof {table.client.name}")
                bots = await stack.enter_async_context(bots_at(place.url, table, count, secret, resume=True))
                if len(bots) < count:
                    print(shortfall(len(bots), count), flush=True)
            except BlackjackError as error:
                print(f"The bots could not sit down. {error}", flush=True)
        yield
