"""The limits that keep one client from hurting the others."""

import time
from typing import NamedTuple

from ..metrics import CONNECTIONS, Metrics

REQUEST_BYTES = 8 * 1024
"""A longer request is refused."""
FRAME_BYTES = 128 * 1024
"""A longer frame is not even read: it closes the connection."""
FRAME_COST_BYTES = 1024
"""Towards the rate of frames, a frame counts once more for each so many bytes."""
FRAMES_A_TURN = 4
"""After so many frames from one connection, every other connection has its turn. With a rate limit, after each."""
UNSENT_BYTES = 1024 * 1024
"""A reader that falls this far behind is cut off."""
UNANSWERED = 256
"""With this many requests waiting, a connection is not read until some are answered."""


class Rate(NamedTuple):
    name: str
    a_second: float
    burst: float


CHAT_A_CONNECTION = Rate("chat", 2, 10)
CHAT_A_TABLE = Rate("chat", 5, 30)
TABLES_A_CONNECTION = Rate("tables", 1 / 60, 100)
TABLES_AN_ADDRESS = Rate("tables", 2, 10_000)
LOOK_UPS_AN_ADDRESS = Rate("look-ups", 5, 10)
"""QR codes and typed rules, the longest of which take milliseconds."""
BOT_ORDERS_AN_ADDRESS = Rate("bots", 0.5, 20)
REVIEWS_AN_ADDRESS = Rate("reviews", 1 / 5, 20)
DRILLS_AN_ADDRESS = Rate("drills", 20, 100)
WRONG_PASSWORDS = Rate("wrong passwords", 1, 10)


def requests(rate_limit: float) -> Rate:
    """Past it, a connection's requests are refused."""
    return Rate("requests", rate_limit, max(4 * rate_limit, 2))


def frames(rate_limit: float) -> Rate:
    """Past it, a connection is not read. It covers what no refusal can: pings, fragments and the refused."""
    return Rate("frames", max(4 * rate_limit, 20), max(20 * rate_limit, 1000))


class Bucket:
    """A token bucket."""

    __slots__ = ("_burst", "_left", "_rate", "_since")

    def __init__(self, rate: Rate) -> None:
        _, self._rate, self._burst = rate
        self._left, self._since = rate.burst, time.monotonic()

    def take(self) -> bool:
        if self._refill() < 1:
            return False
        self._left -= 1
        return True

    def spend(self, tokens: float) -> None:
        """Take tokens even if that leaves a debt."""
        self._left -= tokens

    @property
    def empty(self) -> bool:
        return self._refill() < 1

    @property
    def full(self) -> bool:
        return self._refill() >= self._burst

    def _refill(self) -> float:
        now = time.monotonic()
        self._left, self._since = min(self._burst, self._left + (now - self._since) * self._rate), now
        return self._left


class Buckets(dict[tuple[Rate, str], Bucket]):
    """A bucket for each rate and whatever it is counted by, such as an address."""

    def __missing__(self, key: tuple[Rate, str]) -> Bucket:
        bucket = self[key] = Bucket(key[0])
        return bucket

    def take(self, rate: Rate, by: str = "") -> bool:
        return self[rate, by].take()

    def forget_idle(self) -> None:
        for key in [key for key, bucket in self.items() if bucket.full]:
            del self[key]


class Quotas(Buckets):
    """What is counted across connections."""

    def __init__(self, metrics: Metrics) -> None:
        self.sessions = 0
        self._metrics = metrics
        self.add_sessions(0)  # A worker that died has left its last figure in the shared row.

    def add_sessions(self, change: int) -> None:
        self.sessions += change
        self._metrics.set(CONNECTIONS, self.sessions)
