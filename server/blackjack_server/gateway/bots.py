"""Bots that this server runs for players who ask. They are clients like any other, on loopback.

Their cost is bounded: there are only so many, they bet only after a person has, and they go when their player does.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace

from blackjack_protocol import BlackjackError, Refusal
from blackjack_protocol.wire.names import derived_token

MOST_BOTS = 60
MOST_BOTS_AN_ADDRESS = 12
_STOP_SECONDS = 2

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


KeepCompany = Callable[[Order, Callable[[], None]], Coroutine[None, None, None]]
"""Carries out an order, calls back once the bots are seated, and returns when they are no longer wanted.

Cancelled, it leaves them in their seats.
"""


@dataclass(frozen=True)
class _Running:
    task: asyncio.Task[None]
    order: Order
    address: str


class Bots:
    def __init__(self, keep_company: KeepCompany | None, url: str, password: str | None) -> None:
        self._keep_company, self._url, self._password = keep_company, url, password
        self._running: dict[tuple[str, str], _Running] = {}

    async def set(self, table: str, player: str, token: str, address: str, count: int) -> None:
        """Returns once they are seated. Raises `Refusal`."""
        if self._keep_company is None:
            raise Refusal("bad_request", "This server runs no bots. Use 'blackjack bots'.")
        self._running = {key: running for key, running in self._running.items() if not running.task.done()}
        earlier = self._running.get((table, player))
        others = [running for running in self._running.values() if running is not earlier]
        same_address = sum(running.order.count for running in others if running.address == address)
        in_all = sum(running.order.count for running in others)
        if count + in_all > MOST_BOTS or count + same_address > MOST_BOTS_AN_ADDRESS:
            raise Refusal("limit_reached", "The server has no bots to spare just now. Ask for fewer, or try later.")
        if earlier:
            earlier.task.cancel()
        order = Order(self._url, self._password, table, player, derived_token(token, f"bots at {table}"), count)
        seated = asyncio.get_running_loop().create_future()
        task = asyncio.create_task(self._keep_company(order, lambda: seated.set_result(None)))
        task.add_done_callback(_note_fault)
        self._running[table, player] = _Running(task, order, address)
        await asyncio.wait([task, seated], return_when=asyncio.FIRST_COMPLETED)
        if task.done() and not task.cancelled() and (error := task.exception()):
            raise error if isinstance(error, Refusal) else Refusal("unavailable", "The bots could not sit down.")

    async def stop(self) -> None:
        """They get up, so that nobody waits for them. A page asks for them again wherever it connects next."""
        keep_company, self._keep_company = self._keep_company, None
        playing = [running for running in self._running.values() if running.task.cancel()]
        await asyncio.gather(*[running.task for running in playing], return_exceptions=True)
        if keep_company and playing:
            leaving = [keep_company(replace(running.order, count=0), lambda: None) for running in playing]
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_STOP_SECONDS):
                    await asyncio.gather(*leaving, return_exceptions=True)


def _note_fault(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, BlackjackError):
        _logger.error("A table's bots met a fault in the server.", exc_info=error)
