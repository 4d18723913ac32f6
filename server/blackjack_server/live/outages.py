"""Noticing that the store has been away, and telling those who asked for something meanwhile."""

import asyncio
import logging
from collections.abc import Callable

from blackjack_protocol import Refusal
from blackjack_protocol.text import lazy_tr

from ..store import DamagedLog, Health, StoreUnavailable

_PING_SECONDS = 1
_GOOD_PINGS = 2
"""In a row, to end an outage in the log: at the edge of its memory, Redis takes some writes and not others."""

_logger = logging.getLogger("blackjack")


class Outages:
    def __init__(self, health: Health, clock: Callable[[], int]) -> None:
        self._health = health
        self._clock = clock
        self._count = health.outages
        self.latest = 0
        """When the store was last noticed to be away or slow."""

    def notice(self) -> None:
        if self._count != self._health.outages:
            self._count, self.latest = self._health.outages, self._clock()

    async def ping_forever(self) -> None:
        """So that an outage counts even while nobody is asking for anything. Each of its causes is logged once."""
        causes, good = set[str](), 0
        while True:
            await asyncio.sleep(_PING_SECONDS)
            try:
                await self._health.ping()
            except StoreUnavailable as error:
                if error.cause not in causes:
                    _logger.error("%s", error)
                causes.add(error.cause)
                good = 0
            else:
                good += 1
                if causes and good >= _GOOD_PINGS:
                    _logger.info("The store is back.")
                    causes.clear()


class Unavailable(Refusal):
    """For a request that met `error`. It is `lasting` if waiting will not cure it. Only `str` names the cause."""

    def __init__(self, error: Exception) -> None:
        self.lasting, self._cause = not isinstance(error, StoreUnavailable), type(error).__name__
        if isinstance(error, StoreUnavailable):
            words = lazy_tr("The server cannot use its store just now. Send the same request again.")
            self._cause = error.cause
        elif isinstance(error, DamagedLog):
            words = lazy_tr("This table's log cannot be read. Ask the server's operator to restore or upgrade.")
            self._cause = str(error)
        else:
            words = lazy_tr("The server met a fault of its own. Tell its operator.")
        super().__init__("unavailable", words)

    def __str__(self) -> str:
        return f"{super().__str__()} The cause: {self._cause}."
