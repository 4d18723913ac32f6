"""Bots that this server runs for players who ask. They are clients like any other, on loopback.

Their cost is bounded: there are only so many, they bet only after a person has, and they go when their player does.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace

from blackjack_protocol import BlackjackError, Refusal
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.names import derived_token

MOST_BOTS = 60
MOST_BOTS_AN_ADDRESS = 12
_STOP_SECONDS = 2
_NONE_TO_SPARE = lazy_tr("The server has no bots to spare just now. Ask for fewer, or try later.")
_NOT_SEATED = lazy_tr("The bots could not sit down.")

_logger = logging.getLogger("blackjack")


@dataclass(frozen=True, repr=False)
class Order:
    """Keep `count` bots beside `player`. Their tokens follow from `secret`, so any server can take them over."""

    url: str
    password: str | None
    table: str
    player: str
    secret: str
    count: int
    address: str


KeepCompany = Callable[[Order, Callable[[], None]], Coroutine[None, None, None]]
"""Carries out an order, calls back once the bots are seated, and returns when they are no longer wanted.

Cancelled, it leaves them in their seats.
"""


class Bots:
    def __init__(self, keep_company: KeepCompany | None, url: str, password: str | None) -> None:
        self._keep_company, self._url, self._password = keep_company, url, password
        self._running: dict[Order, asyncio.Task[None]] = {}

    async def set(self, table: str, player: str, token: str, address: str, count: int) -> None:
        """Returns once they are seated. Raises `Refusal`."""
        if self._keep_company is None:
            raise Refusal("bad_request", lazy_tr("This server runs no bots. Use 'blackjack bots'."))
        self._running = {order: task for order, task in self._running.items() if not task.done()}
        earlier = next((order for order in self._running if (order.table, order.player) == (table, player)), None)
        others = [order for order in self._running if order is not earlier]
        same_address = sum(order.count for order in others if order.address == address)
        in_all = sum(order.count for order in others)
        if count + in_all > MOST_BOTS or count + same_address > MOST_BOTS_AN_ADDRESS:
            raise Refusal("limit_reached", _NONE_TO_SPARE)
        if earlier:
            self._running.pop(earlier).cancel()
        secret = derived_token(token, f"bots at {table}")
        order = Order(self._url, self._password, table, player, secret, count, address)
        seated = asyncio.get_running_loop().create_future()
        task = asyncio.create_task(self._keep_company(order, lambda: seated.set_result(None)))
        task.add_done_callback(_note_fault)
        self._running[order] = task
        await asyncio.wait([task, seated], return_when=asyncio.FIRST_COMPLETED)
        if task.done() and not task.cancelled() and (error := task.exception()):
            raise error if isinstance(error, Refusal) else Refusal("unavailable", _NOT_SEATED)

    async def stop(self) -> None:
        """They get up, so that nobody waits for them. A page asks for them again wherever it connects next."""
        keep_company, self._keep_company = self._keep_company, None
        playing = {order: task for order, task in self._running.items() if task.cancel()}
        await asyncio.gather(*playing.values(), return_exceptions=True)
        if keep_company and playing:
            leaving = [keep_company(replace(order, count=0), lambda: None) for order in playing]
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_STOP_SECONDS):
                    await asyncio.gather(*leaving, return_exceptions=True)


def _note_fault(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, BlackjackError):
        _logger.error("A table's bots met a fault in the server.", exc_info=error)
