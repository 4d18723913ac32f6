"""The limits that keep one client from hurting the others."""

import time
from collections import Counter
from typing import Literal, NamedTuple

from blackjack_protocol import Refusal
from blackjack_protocol.errors import Code
from blackjack_protocol.text import Lazy, lazy_tr, lazy_trn
from blackjack_protocol.wire.requests import Bots, Create, Drill, Forget, Qr, ReadRules, Request, Review, Say

from ..live.work import TOO_MUCH
from ..metrics import CONNECTIONS, Metrics
from .settings import Settings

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
MANY_CONNECTIONS = 100
"""An address with this many gets none of a server's last tenth."""
UNANSWERED = 256
"""With this many requests waiting, a connection is not read until some are answered."""


class Rate(NamedTuple):
    name: str
    a_second: float
    burst: float


class Limit(NamedTuple):
    """A request counts as it arrives. Towards a `late` limit, it counts only if its table would carry it out."""

    rate: Rate
    per: Literal["connection", "address", "table"]
    words: Lazy
    code: Code = "rate_limited"
    late: bool = False


_FAST_CHAT = lazy_tr("You are chatting too fast. Wait a second and say it again.")
_BUSY_CHAT = lazy_tr("This table's chat is too busy. Wait a second and say it again.")
_MANY_TABLES = lazy_tr("You have opened too many tables. Use one of them, or wait a minute.")
_FAST_LOOK_UPS = lazy_tr("You are looking things up too fast. Wait a second and ask again.")
_FAST_BOTS = lazy_tr("You are changing the bots too fast. Wait a moment and ask again.")
_MANY_REVIEWS = lazy_tr("That is too many reviews from your address. Wait, and ask again.")
_MANY_DRILLS = lazy_tr("That is too many drills from your address. Wait, and ask again.")
_LOOK_UPS = Limit(Rate("look-ups", 5, 10), "address", _FAST_LOOK_UPS)

BY_REQUEST: dict[type, list[Limit]] = {
    Say: [
        Limit(Rate("chat", 2, 10), "connection", _FAST_CHAT),
        Limit(Rate("chat", 5, 30), "table", _BUSY_CHAT, late=True),
    ],
    Create: [
        Limit(Rate("tables", 1 / 60, 100), "connection", _MANY_TABLES, "limit_reached", late=True),
        Limit(Rate("tables", 2, 10_000), "address", _MANY_TABLES, "limit_reached", late=True),
    ],
    ReadRules: [_LOOK_UPS],
    Qr: [_LOOK_UPS],
    Forget: [Limit(Rate("forgettings", 1 / 10, 30), "address", TOO_MUCH)],
    Bots: [Limit(Rate("bots", 0.5, 20), "address", _FAST_BOTS)],
    Review: [Limit(Rate("reviews", 1 / 5, 20), "address", _MANY_REVIEWS)],
    Drill: [Limit(Rate("drills", 20, 100), "address", _MANY_DRILLS)],
}
WRONG_PASSWORDS = Rate("wrong passwords", 1, 10)


def frames(rate_limit: float) -> Rate:
    """Past it, a connection is not read. It covers what no refusal can: pings, fragments and the refused."""
    return Rate("frames", max(4 * rate_limit, 20), max(20 * rate_limit, 1000))


class Bucket:
    """A token bucket."""

    __slots__ = ("_burst", "_left", "_since", "rate")

    def __init__(self, rate: Rate) -> None:
        _, self.rate, self._burst = rate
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
        self._left, self._since = min(self._burst, self._left + (now - self._since) * self.rate), now
        return self._left


class Quotas(dict[tuple[Rate, str], Bucket]):
    """What is counted across connections: their number, and a bucket for each rate and address or table."""

    def __init__(self, metrics: Metrics) -> None:
        self.sessions = 0
        self._by_address = Counter[str]()
        self._metrics = metrics
        metrics.set(CONNECTIONS, 0)  # A worker that died has left its last figure in the shared row.

    def add_sessions(self, address: str, change: int) -> None:
        self.sessions += change
        self._by_address[address] += change
        if not self._by_address[address]:
            del self._by_address[address]
        self._metrics.set(CONNECTIONS, self.sessions)

    def has_room(self, address: str, settings: Settings) -> bool:
        """One address must not be able to shut all others out."""
        most = settings.max_connections
        greedy = settings.rate_limit and self._by_address[address] >= MANY_CONNECTIONS
        return self.sessions < (most - most // 10 if greedy else most)

    def __missing__(self, key: tuple[Rate, str]) -> Bucket:
        bucket = self[key] = Bucket(key[0])
        return bucket

    def forget_idle(self) -> None:
        for key in [key for key, bucket in self.items() if bucket.full]:
            del self[key]


class Allowance:
    """What one connection may still ask."""

    __slots__ = ("_address", "_own", "_quotas", "_settings", "requests")

    def __init__(self, settings: Settings, quotas: Quotas, address: str) -> None:
        self._settings, self._quotas, self._address = settings, quotas, address
        self._own: dict[Rate, Bucket] = {}
        rate = settings.rate_limit
        self.requests = Bucket(Rate("requests", rate, max(4 * rate, 2))) if rate else None
        """Every request counts here, whatever its kind."""

    def charge(self, request: Request, *, late: bool = False) -> Refusal | None:
        """Count a request towards the limits of its kind, and say if it is over one."""
        if not self._settings.rate_limit or (isinstance(request, ReadRules) and not request.text):
            return None
        for limit in BY_REQUEST.get(type(request), ()):
            if limit.late == late and not self._bucket(limit, request).take():
                return Refusal(limit.code, limit.words)
        return None

    def watch_one_more(self, watched: int) -> Refusal | None:
        if watched < (most := self._settings.most_watched):
            return None
        limit = lazy_trn("A connection may watch {count} table.", "A connection may watch {count} tables.", most)
        return Refusal("limit_reached", limit, lazy_tr("Unwatch one first."))

    def _bucket(self, limit: Limit, request: Request) -> Bucket:
        if limit.per == "connection":
            return self._own.setdefault(limit.rate, Bucket(limit.rate))
        return self._quotas[limit.rate, self._address if limit.per == "address" else getattr(request, "table", "")]
