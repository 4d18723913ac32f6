"""The bots that a chat has asked for. They sit for as long as its room follows the table."""

import contextlib

from blackjack_protocol.wire.names import derived_token

from ...bots import bots_at
from ...library.client import Table
from ..binding import Binding
from .services import Services


class Bots:
    def __init__(self, services: Services, binding: Binding) -> None:
        self._services, self._binding = services, binding
        self._seated = contextlib.AsyncExitStack()

    async def seat(self, table: Table, count: int) -> int:
        """Replace the chat's bots by up to `count`, and say how many found a seat."""
        await self.leave()
        if not count:
            return 0
        # They are the same at every wake, so they keep their funds.
        secret = derived_token(self._services.store.secret, f"bots:{self._binding.former_chat or self._binding.chat}")
        bots = bots_at(self._services.server, table, count, secret, pace=self._services.timings.bot, resume=True)
        return len(await self._seated.enter_async_context(bots))

    async def leave(self) -> None:
        await self._seated.aclose()
