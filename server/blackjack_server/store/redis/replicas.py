"""Waiting for a primary's replicas, so that no failover can take back what a reply has shown.

Each batch ends with WAIT for every replica, since any of them may be promoted. One that falls silent is left out
only after a grace, and only if the rest of the deployment still names this primary. Its silence may just as well mean
that it has been promoted.
"""

import asyncio
import logging
import math
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from redis.exceptions import AskError, RedisError, ResponseError

from blackjack_protocol.memo import Memo

from .batcher import Batcher, pack

T = TypeVar("T")

_LOOK_SECONDS = 0.25
GRACE_SECONDS = 2.5
"""Longer than sentinels take to tell each other of a failover."""
_ASK_SECONDS = 0.5
_WAIT_MS = 900
_RENEW_SECONDS, _LEASE_SECONDS = 0.5, 1.5
_BLIND_SECONDS = 1.0

# WAIT counts only its own connection's writes. This one makes it count all before it too, even when memory is full.
_FENCE = "#!lua flags=allow-oom\nredis.call('SET', KEYS[1], '')\nreturn 1"

_logger = logging.getLogger("blackjack")


class Unreplicated(RedisError):
    def __init__(self) -> None:
        super().__init__("a replica has not confirmed it", status_code="UNREPLICATED")


async def prompt_answers(questions: Sequence[asyncio.Future[T]]) -> list[T]:
    """For asking the rest of a deployment, of which some may hang."""
    try:
        answered = (await asyncio.wait(questions, timeout=_ASK_SECONDS))[0] if questions else set()
    finally:
        for question in questions:
            question.cancel()
    return [question.result() for question in answered]


class Replicas:
    """Of one primary. `side` is a second connection to it, and `still_named` asks the rest of the deployment."""

    def __init__(self, where: str, side: Batcher, still_named: Callable[[], Awaitable[bool]]) -> None:
        self.known = 0
        """How many it should have."""
        self.wanted = 0
        """How many are waited for."""
        self._where, self._side, self._still_named = where, side, still_named
        self._short_since: float | None = None
        self._confirmed = 0
        self._named_at = self._counted_at = -math.inf
        self._said, self._cure = "", "Bring the others back."
        self._watching: asyncio.Task[None] | None = None
        self.fence_on(0)

    def fence_on(self, tag: int) -> None:
        """Give a hash tag that leads to this node."""
        self._fence = ("EVAL", _FENCE, 1, f"blackjack:{{{tag}}}:fence")
        fence = pack(self._fence)
        self._trailers = Memo[int, list[bytes]](lambda wanted: [fence, pack(("WAIT", wanted, _WAIT_MS))])

    async def watch(self, expected: int, *, just_promoted: bool = False) -> None:
        """A node that was just promoted needs no grace for the replicas that it has yet to get."""
        self._expect(expected)
        self._watching = asyncio.create_task(self._look_forever())
        if (online := self.note_info(await self._side.send("INFO", "replication"))) is None:
            online = await self._count()
        if just_promoted and online < self.wanted:
            self._confirmed, self._short_since = online, -math.inf
            await self._go_on_if_named()

    def trailer(self) -> list[bytes]:
        return self._trailers[self.wanted] if self._watching and self.wanted else []

    def objection(self, fenced: Any, confirmed: Any, began: float) -> Exception | None:
        """Given the trailer's replies, why those before them must not be used."""
        if fenced == 1 and isinstance(confirmed, ResponseError) and "UNBLOCKED" not in str(confirmed):
            confirmed, self._cure = 0, "Let its user run WAIT."
        if type(confirmed) is int and confirmed < self.wanted:
            self._confirmed, self._short_since = confirmed, self._short_since or began
        elif fenced == 1 and type(confirmed) is int:
            self._short_since = None
            return None
        # A redirect would be taken for the commands' own.
        return fenced if isinstance(fenced, Exception) and not isinstance(fenced, AskError) else Unreplicated()

    def note_info(self, info: Any) -> int | None:
        """Returns how many replicas INFO lists, or None if it is withheld."""
        if not isinstance(info, bytes):
            return None if isinstance(info, ResponseError) else 0
        self._expect(online := len(re.findall(rb"\bstate=online\b", info)))
        return online

    def caveat(self) -> str:
        if self.wanted >= self.known:
            return ""
        return (
            f"Safety is reduced: Redis at {self._where} has {self.wanted} of its {self.known} replicas in step, "
            f"so a failover could lose moves. {self._cure}"
        )

    def _expect(self, count: int) -> None:
        if count > self.known:
            self.known = self.wanted = count

    async def _go_on_if_named(self) -> None:
        since = self._short_since
        if await self._still_named() and self._short_since == since:
            self.wanted, self._short_since, self._named_at = self._confirmed, None, time.monotonic()
            self._say()

    def _say(self) -> None:
        if (caveat := self.caveat()) != self._said:
            self._said = caveat
            if caveat:
                _logger.warning("%s", caveat)
            else:
                _logger.info("Moves wait for every replica of Redis at %s again.", self._where)

    async def _look_forever(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            await self._look()

    async def _look(self) -> None:
        online = self.note_info(await self._side.send("INFO", "replication"))
        if (since := self._short_since) is not None:
            if time.monotonic() - since > GRACE_SECONDS:
                await self._go_on_if_named()
            return
        if online is None and time.monotonic() - self._counted_at > _BLIND_SECONDS:
            online = await self._count()
        if self.wanted < self.known and (online is None or online > self.wanted):
            # A replica that is listed may still be frozen, or far behind.
            fence, wait = self._side.send(*self._fence), self._side.send("WAIT", self.wanted + 1, 200)
            if await fence == 1 and type(confirmed := await wait) is int:
                self.wanted = max(self.wanted, confirmed)
        if self.known and not self.wanted and time.monotonic() - self._named_at > _RENEW_SECONDS:
            # With no replica to wait for, nothing else would show that this primary has been deposed.
            if await self._still_named():
                self._named_at = time.monotonic()
            elif time.monotonic() - self._named_at > _LEASE_SECONDS:
                self.wanted, self._confirmed, self._short_since = self.known, 0, self._named_at
                return
        self._say()

    async def _count(self) -> int:
        """Without INFO. WAIT, for more replicas than there are, gives the number of those that answer."""
        count = await self._side.send("WAIT", self.known + 1, 50)
        self._counted_at = time.monotonic()
        if type(count) is not int:
            return 0
        grew = count > self.known
        self._expect(count)
        return await self._count() if grew else count

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()
            await asyncio.wait([self._watching])
        await self._side.close()
