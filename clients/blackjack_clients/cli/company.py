"""The bots that a server runs when a page asks for them. The server may not import a client, so it is handed this."""

import asyncio
import contextlib
from collections.abc import Callable

from blackjack_protocol import Refusal
from blackjack_protocol.text import lazy_tr
from blackjack_server.gateway.bots import Order

from ..bots import bots_at, dismiss
from ..library.client import Table, connect

QUIET_SECONDS = 600


async def keep_company(order: Order, on_seated: Callable[[], None]) -> None:
    url, secret, password = order.url, order.secret, order.password
    async with connect(url, "Bots", token=secret, password=password) as client:
        table = await client.watch(order.table)
        if order.count and not table.state.seat_of(order.player):
            raise Refusal("not_seated", lazy_tr("Bots play beside you. Take a seat first."))
        await dismiss(url, table, secret, keep=order.count, password=password)
        if not order.count:
            return
        async with bots_at(url, table, order.count, secret, resume=True, stay=True, password=password) as bots:
            if not bots:
                raise Refusal("table_full", lazy_tr("There is no free seat for a bot."))
            on_seated()
            await _until_unwanted(table, order.player)
        await dismiss(url, table, secret, password=password)


async def _until_unwanted(table: Table, player: str) -> None:
    """A page that is closed does not leave its seat, so a table that has gone quiet counts too."""
    with contextlib.suppress(TimeoutError, StopAsyncIteration):
        while table.state.seat_of(player):
            async with asyncio.timeout(QUIET_SECONDS):
                await anext(table)
