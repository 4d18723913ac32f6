"""The limits that keep one client from hurting the others."""

import time

from ..metrics import CONNECTIONS, Metrics

REQUEST_BYTES = 8 * 1024
"""A longer request is refused."""
FRAME_BYTES = 128 * 1024
"""A longer frame is not even read: it closes the connection."""
UNSENT_BYTES = 1024 * 1024
"""A reader that falls this far behind is cut off."""
UNANSWERED = 256
"""With this many requests waiting, a connection is not read until some are answered."""

BURST_SECONDS = 4
CHAT = (2.0, 10)
TABLES_A_CONNECTION = (1 / 60, 100)
TABLES_AN_ADDRESS = (2.0, 10_000)
"""These three are each a rate a second and a burst."""


class Bucket:
    """A token bucket."""

    __slots__ = ("_burst", "_left", "_rate", "_since")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._since = burst, time.monotonic()

    def take(self) -> bool:
        if self._refill() < 1:
            return False
        self._left -= 1
        return True

    @property
    def full(self) -> bool:
        return self._refill() >= self._burst

    def _refill(self) -> float:
        now = time.monotonic()
        self._left, self._since = min(self._burst, self._left + (now - self._since) * self._rate), now
        return self._left


class Quotas:
    """What is counted across connections."""

    def __init__(self, metrics: Metrics) -> None:
        self.sessions = 0
        self._metrics = metrics
        self._creations: dict[str, Bucket] = {}
        self.add_sessions(0)  # A worker that died has left its last figure in the shared row.

    def add_sessions(self, change: int) -> None:
        self.sessions += change
        self._metrics.set(CONNECTIONS, self.sessions)

    def take_creation(self, address: str) -> bool:
        return self._creations.setdefault(address, Bucket(*TABLES_AN_ADDRESS)).take()

    def forget_idle_addresses(self) -> None:
        self._creations = {address: bucket for address, bucket in self._creations.items() if not bucket.full}
