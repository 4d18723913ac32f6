"""The server's password, which each address may guess at only slowly."""

import asyncio
import hmac
from weakref import WeakValueDictionary

from blackjack_protocol import Refusal

from . import limits

_POLL_SECONDS = 0.1


class Password:
    def __init__(self, password: str | None, buckets: limits.Buckets) -> None:
        self._password = (password or "").encode(errors="replace")
        self._buckets = buckets
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def must_wait(self, given: str | None, address: str) -> bool:
        """The right password waits like any other, or the wait itself would answer the guess."""
        return bool(self._password and given) and (address in self._queues or self._guesses(address).empty)

    async def wait(self, address: str) -> None:
        """Until one more password may be checked. They go in order, so a guesser's neighbour gets a turn."""
        async with self._queues.setdefault(address, asyncio.Lock()):
            while self._guesses(address).empty:
                await asyncio.sleep(_POLL_SECONDS)

    def check(self, given: str | None, address: str) -> None:
        if self._password and not hmac.compare_digest((given or "").encode(), self._password):
            if given:
                self._guesses(address).spend(1)
            wrong = "That password is wrong." if given else "This server has a password."
            raise Refusal("bad_password", f"{wrong} Ask its host, and set BLACKJACK_PASSWORD.")

    def _guesses(self, address: str) -> limits.Bucket:
        return self._buckets[limits.WRONG_PASSWORDS, address]
