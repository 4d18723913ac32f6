"""The operator's bans, as this server last read them."""

import asyncio
import contextlib

from blackjack_protocol.text import lazy_tr

from ..store import DamagedLog, StoreUnavailable
from ..store.bans import Bans
from ..store.interface import Lists

REFRESH_SECONDS = 2
BANNED = lazy_tr("The operator of this server has banned you from it.")


class FollowedBans(Bans):
    def __init__(self, lists: Lists) -> None:
        super().__init__(lists)
        self.tried = asyncio.Event()
        """Nobody is greeted before the first read, or a restart would let the banned in for a moment."""
        self.changes = 0

    async def follow(self) -> None:
        while True:
            with contextlib.suppress(StoreUnavailable, DamagedLog):
                if await self.refresh():
                    self.changes += 1
            self.tried.set()
            await asyncio.sleep(REFRESH_SECONDS)
