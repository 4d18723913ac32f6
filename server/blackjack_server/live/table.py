"""One table on this server, and the loop through which it makes every commit.

- A table does one thing at a time. Reads only ask it to `sync`.
- A bet or a move that finds it idle goes straight to the log. All else is left to a task, which ends with its work.
- Nothing is announced before it is stored.
- Memory may be behind the log. An append that succeeds proves that it was not; any other answer waits
  until the log's head has been read.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from blackjack_protocol import Commit, Refusal, State
from blackjack_protocol import events as e
from blackjack_protocol.game.bots import house_bots
from blackjack_protocol.game.state import Person
from blackjack_protocol.wire.replies import Ok, Reply, Snapshot
from blackjack_protocol.wire.requests import (
    Bet,
    Bots,
    Change,
    Create,
    HandOver,
    HostRequest,
    Join,
    Kick,
    MoveRequest,
    Pardon,
    Watch,
)

from ..game import Draft, Game, Player, SecretSource, check_welcome, decide
from ..metrics import COMMITS, CONFLICTS
from ..store import DamagedLog, StoreUnavailable
from ..tasks import resolve
from .bots import Company
from .deadlines import Deadlines
from .exposure import Exposure
from .outages import Unavailable
from .replica import Replica
from .services import Services
from .visitors import Visitors
from .watchers import Peer, Watchers

Decision = Callable[[Game, int, SecretSource], Draft]

SNAPSHOT_EVERY = 500
_MOST_ATTEMPTS = 50
_NAME_SOMEONE = frozenset((Kick, Pardon, HandOver))
_OF_HOSTS = frozenset(get_args(HostRequest))
_MAY_SHUT_OUT = frozenset((e.Left, e.SeatPromised, e.AdminsNamed, e.HandedOver, e.HostRemoved))
"""Behind a lock, whoever has not played is let in only by a seat or an office, and these can end either."""

_logger = logging.getLogger("blackjack")


class LiveTable:
    def __init__(self, name: str, services: Services) -> None:
        store = services.store
        self.name = name
        self.replica = Replica(name, store.commits, store.snapshots)
        self.watchers = Watchers(name, services.frame)
        self.visitors = Visitors(name, self.watchers, store.notices)
        self.deadlines = Deadlines(services.clock, services.outages)
        self.damage: str | None = None
        self.failure = Refusal("unavailable")
        """Why the last `sync` that failed did so."""
        self.reads = 0
        """How many are under way, and keep the table in memory."""
        self._store = store
        self._clock = services.clock
        self._metrics = services.metrics
        self._heavy_work = services.work
        self._company = Company(name, services.bots, self.sync)
        self._requests: list[tuple[Peer, Change, float]] = []
        self._synced: asyncio.Future[bool] | None = None
        self._exposure = Exposure(name, store.rollbacks)
        self._loop = asyncio.get_running_loop()
        self._together = services.together
        self._working = False
        self._worker: asyncio.Task[None] | None = None
        self._outrun = False
        """Whether a move has just found that the log is ahead."""

    @property
    def game(self) -> Game:
        return self.replica.game

    @property
    def busy(self) -> bool:
        return self.reads > 0 or self._working

    def submit(self, peer: Peer, request: Change, arrived: float) -> None:
        self._requests.append((peer, request, arrived))
        self._wake()

    def play(self, peer: Peer, request: Bet | MoveRequest, arrived: float) -> None:
        self._requests.append((peer, request, arrived))
        if not self._working:
            self._working = True
            self._together.call(self._play)

    def sync(self) -> asyncio.Future[bool]:
        """Have the table catch up and fire what is due. The result says whether it could."""
        self._synced = self._synced or self._loop.create_future()
        self._wake()
        return self._synced

    def watch(self, peer: Peer, request: Join | Watch) -> Snapshot:
        if not self.watchers:
            if self.game.state.deadline is not None:
                self.deadlines.hold()
            self.deadlines.plan_check(self.game)
            self._company.notice(self.game, watched=True)
        return self.watchers.admit(peer, self._snapshot(request.id), scenes=bool(request.scenes))

    def unwatch(self, peer: Peer) -> None:
        self.watchers.dismiss(peer)
        if not self.watchers:
            self.deadlines.plan_unload(worth_keeping=True)

    def shut_to(self, peer: Peer) -> Refusal | None:
        """Why this peer may know nothing of the table, going by what was last read of it."""
        return _shut_to(self.game, peer.player)

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._requests.clear()
        self._company.stop()
        del self._company  # It leads back here, and the table would wait for the collector.

    def _wake(self) -> None:
        if not self._working:
            self._working, self._worker = True, self._loop.create_task(self._work())

    def _play(self) -> None:
        """Send a bet or a move to the log, with no task and no future. On any doubt it is left to the task."""
        try:
            peer, request, _ = self._requests[0]
            game, player = self.replica.game, peer.player
            draft = decide(game, player, request, self._clock(), secrets.token_bytes)
            new = draft.events and not (draft.refusal or game.committed(player.id, request.id))
            if not new or self._exposure.in_doubt(draft, watched=bool(self.watchers)):
                self._working = False
                return self._wake()
            commit = self.replica.append(draft, self._played)
        except Exception as error:
            return self._played(error)
        return self.watchers.prepare(commit, draft.states)

    def _played(self, stored: bool | Exception) -> None:
        if not self._requests:
            return  # The table was stopped.
        worked = True
        try:
            if self._take_in(stored):
                peer, request, arrived = self._requests[0]
                peer.answer(request, Ok(request.id, self.name, self.replica.game.seq), arrived)
                del self._requests[0]
            else:
                self._outrun = True
        except Exception as error:
            worked = False
            self._fail_all(error)
        self._working = False
        if self._requests or self._synced or self.replica.unsaved >= SNAPSHOT_EVERY:
            self._wake()
        else:
            self._plan_wake(worked)

    async def _commit(self, decision: Decision, *, at_head: bool) -> Draft:
        """Decide, store, announce. On any doubt that memory was up to date, catch up and decide again."""
        for _ in range(_MOST_ATTEMPTS):
            draft = decision(self.replica.game, self._clock(), secrets.token_bytes)
            in_doubt = self._exposure.in_doubt(draft, watched=bool(self.watchers))
            duty = await self._exposure.duty(draft) if in_doubt else None
            if duty or draft.events:
                stored: asyncio.Future[bool | Exception] = self._loop.create_future()
                self.replica.append(duty or draft, partial(resolve, stored))
                if self._take_in(await stored):
                    if duty:
                        continue
                    return draft
            elif at_head:
                return draft
            await self._catch_up()
            at_head = True
        raise StoreUnavailable("Other servers kept getting in first.")

    def _take_in(self, stored: bool | Exception) -> bool:
        if stored is True:
            self._metrics.add(COMMITS)
            self.replica.take_in(self._announce)
        elif stored is False:
            self._metrics.add(CONFLICTS)
        else:
            raise stored
        return stored

    def _announce(self, json: bytes, commit: Commit, states: Sequence[State]) -> None:
        """The one way out for a commit, made here or by another server. Its sender is a watcher like any other."""
        before, after = states[0], self.replica.game.state
        # Whoever is removed must not get this commit, which may go on to deal cards.
        if after.kicked is not before.kicked or after.locked is not before.locked:
            self.watchers.dismiss_barred(self.game)
        self.watchers.announce(json, commit, states)
        # A crowd is too large to ask about after every move.
        if after.locked and not _MAY_SHUT_OUT.isdisjoint(map(type, commit.events)):
            self.watchers.dismiss_barred(self.game)

    async def _catch_up(self) -> None:
        before, self._company.possible = self.game.seq, True
        in_step = await self.replica.catch_up(self._announce)
        self.damage = None
        if not in_step:
            self._resync_watchers()
        self._exposure.caught_up(self.game, before, in_step=in_step, watched=bool(self.watchers))

    def _resync_watchers(self) -> None:
        """The log no longer holds what they were told: it went back, or it was deleted."""
        self.watchers.dismiss_barred(self.game)
        if self.game.seq:
            _logger.warning(
                "The log of table %s went back or was rewritten, and now ends at %d.", self.name, self.game.seq
            )
            self.deadlines.hold()
            self.watchers.resync(self._snapshot(None))
        else:
            _logger.warning("Table %s has vanished: it was deleted, or its store has lost it.", self.name)

    async def _work(self) -> None:
        while True:
            synced = None
            try:
                if self._requests:
                    peer, request, arrived = self._requests[0]
                    peer.answer(request, await self._change(peer, request), arrived)
                    del self._requests[0]
                if self._synced:
                    synced, self._synced = self._synced, None
                    await self._catch_up()
                    if self.watchers:
                        await self._play_bots()
                        await self._commit(self.deadlines.fire, at_head=True)
                if self._exposure.secret:
                    await self._commit(Draft, at_head=True)
                if self.replica.unsaved >= SNAPSHOT_EVERY:
                    await self.replica.save()
                worked = True
            except Exception as error:
                worked = False
                self._fail_all(error)
                if not synced:
                    synced, self._synced = self._synced, None
            if synced and not synced.done():
                synced.set_result(worked)
            if not (self._requests or self._synced):
                self._working, self._worker = False, None
                return self._plan_wake(worked)

    async def _play_bots(self) -> None:
        while self._company.ready and (asked := self._company.request(self.game.state)):
            if (await self._commit(partial(_decide_for, *asked), at_head=True)).refusal:
                break
        if self._company.ready:
            self._company.stop()

    async def _change(self, peer: Peer, request: Change) -> Reply | Refusal:
        if type(request) is Join:
            await self._store.notices.follow(self.name)
        elif type(request) is Bots:
            self._company.possible = True
        if in_doubt := self._outrun or not self.replica.game.seq:
            self._outrun = False
            await self._catch_up()
        decision = self._decide_for_host if type(request) in _OF_HOSTS else _decide_once
        draft = await self._commit(partial(decision, peer, request), at_head=in_doubt)
        if draft.refusal:
            return draft.refusal
        if type(request) is Join:
            return self.watch(peer, request)
        done_at = None if draft.events else draft.game.committed(peer.player.id, request.id)
        return Ok(request.id, self.name, done_at or draft.game.seq)

    def _decide_for_host(self, peer: Peer, request: Change, game: Game, now: int, new_secret: SecretSource) -> Draft:
        """These can go through everyone who ever played here, so their cost is counted."""
        try:
            with self._heavy_work.on_loop(peer):
                visitors = self.visitors.known() if type(request) in _NAME_SOMEONE else ()
                return _decide_once(peer, request, game, now, new_secret, visitors)
        except Refusal as refusal:
            return Draft(game, now, new_secret, refusal.with_traceback(None))

    def _snapshot(self, request_id: str | None) -> Snapshot:
        game = self.game
        return Snapshot(
            request_id, self.name, game.seq, game.commit_id, game.state, None, self.deadlines.extended(game)
        )

    def _plan_wake(self, worked: bool) -> None:
        if self._company.possible:
            self._company.notice(self.replica.game, watched=bool(self.watchers))
        if not self.watchers:
            self.deadlines.plan_unload(worth_keeping=bool(self.game.seq) or not worked)
        elif worked:
            self.deadlines.plan_check(self.replica.game)
        else:
            self.deadlines.plan_retry(damaged=bool(self.damage))

    def _fail_all(self, error: Exception) -> None:
        """Everything in the queue would meet the same failure, each after its own wait."""
        failure = Unavailable(error)
        if isinstance(error, DamagedLog):
            if self.damage != str(error):
                _logger.error("Table %s cannot be played: %s.", self.name, error)
            self.damage = str(error)
        elif not isinstance(error, StoreUnavailable) and str(failure) != str(self.failure):
            _logger.error("Table %s met a fault in the server.", self.name, exc_info=error)
        self.failure = failure
        while self._requests:
            peer, request, arrived = self._requests.pop(0)
            peer.answer(request, self.shut_to(peer) or failure, arrived)


def _shut_to(game: Game, player: Player) -> Refusal | None:
    try:
        if game.state.private:
            check_welcome(game, player)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    return None


def _decide_for(bot: Player, request: Change, game: Game, now: int, new_secret: SecretSource) -> Draft:
    return decide(game, bot, request, now, new_secret)


def _decide_once(
    peer: Peer, request: Change, game: Game, now: int, new_secret: SecretSource, visitors: Sequence[Person] = ()
) -> Draft:
    """`decide`, unless the request is a retry of one that has made its commit, or is over the peer's quota."""
    if game.committed(peer.player.id, request.id):
        return Draft(game, now, new_secret, _shut_to(game, peer.player))
    draft = decide(game, peer.player, request, now, new_secret, visitors)
    over = None
    if (type(request) is Create or type(request) is Join) and not draft.refusal:
        over = peer.over_quota(request)
    elif type(request) is Bots and (seated := len(house_bots(draft.state))) > len(house_bots(game.state)):
        over = peer.over_quota(Bots(request.id, request.table, seated))
    return Draft(game, now, new_secret, over) if over else draft
