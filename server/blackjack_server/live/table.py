"""One table on this server: its queue of requests, its watchers and its clock.

One task does all the work on a table, a step at a time. Nothing is announced before it is stored.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from blackjack_protocol import Refusal
from blackjack_protocol.replies import Closed, Error, Snapshot
from blackjack_protocol.requests import TableRequest

from ..game import Draft, Game, expire, replace_shoe
from ..metrics import COMMITS, CONFLICTS
from ..store import DamagedLog, StoreUnavailable
from ..wakeup import Wakeup
from .answers import answer
from .peer import Peer, encode, framed, text_frame
from .replica import SNAPSHOT_EVERY, Replica

if TYPE_CHECKING:
    from .tables import Tables

STORE_AWAY = "The server cannot reach its store just now. Send the same request again."
HEAD_CHECK_MS = 3000
IDLE_MS = 60_000
_RETRY_MS = 500
_MOST_GRACE_SECONDS = 10

_logger = logging.getLogger("blackjack")


class LiveTable:
    def __init__(self, name: str, host: "Tables") -> None:
        self.name = name
        self.host = host
        self.replica = Replica(name, host.log)
        self.game: Game = self.replica.game
        self.watchers: set[Peer] = set()
        self.wake_at = 0
        """When the host should next look at this table. There is no timer to re-arm on each commit."""
        self.damage: str | None = None
        self._requests: deque[tuple[Peer, TableRequest, float]] = deque()
        self._tended: asyncio.Future[bool] | None = None
        self._hold_until = 0
        self._exposed_secret: str | None = None
        self._wakeup = Wakeup()
        self.worker = host.loop.create_task(self._work())

    @property
    def busy(self) -> bool:
        return not self._wakeup.waiting

    def submit(self, peer: Peer, request: TableRequest, arrived: float) -> None:
        self._requests.append((peer, request, arrived))
        self._wakeup.wake()

    def tend(self) -> asyncio.Future[bool]:
        """Have the table catch up and fire what is due. The result says whether it could."""
        self._tended = self._tended or self.host.loop.create_future()
        self._wakeup.wake()
        return self._tended

    def watch(self, peer: Peer) -> None:
        if not self.watchers and self.game.state.deadline is not None:
            self.hold_clock()
        if not peer.gone:
            self.watchers.add(peer)
            peer.watching.add(self.name)

    def unwatch(self, peer: Peer) -> None:
        self.watchers.discard(peer)
        peer.watching.discard(self.name)
        if not self.watchers:
            self._plan_wake()

    def snapshot(self, request_id: str | None) -> Snapshot:
        return Snapshot(request_id, self.name, self.game.seq, self.game.commit_id, self.game.state)

    def broadcast(self, json: bytes, but: Peer | None = None) -> bytes:
        frame = text_frame(json)
        for watcher in self.watchers:
            if watcher is not but:
                watcher.send(frame)
        return frame

    def hold_clock(self) -> None:
        """Give the players time to come back before any deadline is fired."""
        grace = min(self.game.state.rules.turn_seconds, _MOST_GRACE_SECONDS)
        self._hold_until = self.host.clock() + grace * 1000

    async def append(self, draft: Draft, but: Peer | None = None) -> bytes | None:
        """Store and announce a draft, and return its frame. None if another writer got in first."""
        json = await self.replica.append(draft)
        self.host.metrics.add(COMMITS if json else CONFLICTS)
        return json and self.broadcast(json, but)

    async def catch_up(self) -> None:
        """Read to the log's head, and tell the watchers."""
        await self._sync()
        await self._retire_exposed_shoe()

    async def _sync(self) -> None:
        try:
            in_step = await self.replica.catch_up(self.broadcast)
        finally:
            self.game = self.replica.game
        self.damage = None
        if in_step:
            return
        if self.game.seq:
            _logger.warning("The log of table %s went back, and now ends at %d.", self.name, self.game.seq)
            self._exposed_secret = self.game.shoe.secret
            self.hold_clock()
            self.broadcast(encode(self.snapshot(None)))
        else:
            self.broadcast(encode(Closed(self.name)))
            for watcher in list(self.watchers):
                self.unwatch(watcher)

    async def _retire_exposed_shoe(self) -> None:
        """Commits that were lost may have shown this shoe's secret, so no new round may come from it."""
        while self._exposed_secret == self.game.shoe.secret:
            draft = self._unasked(replace_shoe)
            if not draft.events:
                return
            if not await self.append(draft):
                await self._sync()
        self._exposed_secret = None

    def _unasked(self, decide: Callable[[Game, int, Callable[[], bytes]], Draft]) -> Draft:
        return decide(self.game, self.host.clock(), secrets.token_bytes)

    async def _work(self) -> None:
        failed = False
        while True:
            if not (self._requests or self._tended):
                self._plan_wake(failed)
                await self._wakeup.wait()
            tended, self._tended = self._tended, None
            try:
                if tended:
                    await self._tend()
                if self._requests:
                    peer, request, arrived = self._requests[0]
                    try:
                        frames = await answer(self, peer, request)
                    except Refusal as refusal:
                        frames = self._refusal(Error(request.id, refusal.code, refusal.message))
                    self._requests.popleft()
                    peer.answer(frames, arrived)
                if self._exposed_secret:
                    await self._retire_exposed_shoe()
                if self.game.seq - self.replica.saved_at >= SNAPSHOT_EVERY:
                    await self.replica.save()
                failed = False
            except Exception as error:
                failed = True
                self._fail_all(error)
            if tended and not tended.done():
                tended.set_result(not failed)

    async def _tend(self) -> None:
        await self.catch_up()
        self.host.notice_outage()
        if self.watchers and self.host.clock() >= self._hold_until:
            draft = self._unasked(expire)
            if draft.events and not await self.append(draft):
                await self.catch_up()

    def _plan_wake(self, failed: bool = False) -> None:
        now = self.host.clock()
        deadline = self.game.state.deadline
        if not self.watchers:
            self.wake_at = now + IDLE_MS if self.game.seq else now
        elif failed:
            self.wake_at = now + (HEAD_CHECK_MS if self.damage else _RETRY_MS)
        elif deadline is None or deadline > now + HEAD_CHECK_MS:
            self.wake_at = now + HEAD_CHECK_MS
        else:
            self.wake_at = max(deadline, min(self._hold_until, now + HEAD_CHECK_MS))

    def _refusal(self, error: Error) -> bytes:
        self.host.metrics.refused(error.code)
        return framed(error)

    def _fail_all(self, error: Exception) -> None:
        """Everything in the queue would meet the same failure, each after its own wait."""
        if isinstance(error, StoreUnavailable):
            message = STORE_AWAY
        elif isinstance(error, DamagedLog):
            if self.damage != str(error):
                _logger.error("Table %s cannot be played: %s.", self.name, error)
            self.damage = str(error)
            message = f"This table's log cannot be read: {error}. Ask the server's operator to restore or upgrade."
        else:
            _logger.error("Table %s met a fault in the server.", self.name, exc_info=error)
            message = "The server met a fault of its own. Tell its operator."
        while self._requests:
            peer, request, arrived = self._requests.popleft()
            peer.answer(self._refusal(Error(request.id, "unavailable", message, message != STORE_AWAY)), arrived)
