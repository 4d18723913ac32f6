"""A chat, or one topic of it, following its table."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from functools import partial

from blackjack_protocol import BlackjackError, Refusal, Rules, State
from blackjack_protocol.errors import ignoring
from blackjack_protocol.events import Settled
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.text import tr
from blackjack_protocol.wire.names import derived_token

from ...bots import bots_at
from ...library.client import Table
from ...library.updates import Chat, Committed, Resynced
from ..binding import Binding, Member
from ..render.message import content_of
from ..tasks import Tasks, Timer, logger
from .held_bets import HeldBets
from .news import News
from .notes import Notes
from .services import Connection, Players, Services, open_connection
from .slow_players import SlowPlayers
from .table_message import TableMessage


class Room:
    """Whoever asks the server for anything, or changes the table, holds `lock`, so requests keep their order."""

    def __init__(self, services: Services, binding: Binding) -> None:
        self.services, self.binding = services, binding
        self.lock = asyncio.Lock()
        self.notes = Notes(services, binding)
        self.news = News(binding, self.notes)
        self.message = TableMessage(services, binding, self.notes)
        self.players = Players(services)
        self.held_bets = HeldBets(services, binding, self.players, self.lock, self._bet_refused)
        self.last_press: dict[int, float] = {}
        """When each user last pressed a button that did something."""
        self._slow = SlowPlayers(services, binding, self.message, self.notes, lambda: self.refresh(afresh=True))
        self._watcher: Connection | None = None
        self._bots = contextlib.AsyncExitStack()
        self._tasks = Tasks()
        self._onlookers_timer = Timer(self._refresh_for_onlookers)
        self._state = State()
        self._ended: State | None = None
        self._round = 0
        self._onlookers_due = 0.0

    @property
    def awake(self) -> bool:
        return self._watcher is not None

    async def table(self) -> Table:
        """The chat's table. If that has been deleted, its own; if it has none, a new one."""
        for name in (self.binding.table, self.binding.own):
            if name and not self._watcher:
                with ignoring("no_such_table"):
                    await self.bind(name)
        return self._watcher.table if self._watcher else await self.bind(Rules())

    async def bind(self, table: str | Rules) -> Table:
        """Follow a table or, given rules, a new one that is the chat's own."""
        binding = self.binding
        watcher = await open_connection(self.services, table)
        try:
            if moved := watcher.table.name != binding.table:
                await self._vacate()
            await self.sleep()
        except BaseException:
            await watcher.close()
            raise
        if moved:
            binding.move_to(watcher.table.name, is_new=isinstance(table, Rules))
            self.services.store.save(binding)
        self._watcher, self._state = watcher, watcher.table.state
        self._ended = self._state if self._state.phase == "betting" else None
        self._round = binding.shown.round if binding.shown and not moved else 0
        self._tasks.spawn(self._follow(watcher.table))
        if binding.bots:
            self._tasks.spawn(self._in_turn(partial(self.seat_bots, watcher.table, binding.bots)))
        self.refresh(afresh=moved)
        return watcher.table

    async def sleep(self) -> None:
        """Close every connection. Nothing is lost, and the next press or command wakes the room."""
        watcher, self._watcher = self._watcher, None
        self._slow.stop()
        self._onlookers_timer.cancel()
        await self._tasks.cancel()
        await self.held_bets.stop()
        await self._bots.aclose()
        await self.players.close()
        if watcher:
            await watcher.close()

    async def table_of(self, user: int, name: str) -> Table:
        """The table on this user's own connection, once that has all that the chat may have been told."""
        self._slow.is_back(self.services.player(user))
        watched = await self.table()
        own = await self.players.table(watched.name, user, name)
        with contextlib.suppress(StopAsyncIteration):
            while own.seq < watched.seq:
                await anext(own)
        return own

    def member(self, user: int, name: str) -> Member:
        """A new member is stored at once, before they can take a seat that a restart would forget."""
        member = self.binding.members.get(user)
        if member is None:
            member = self.binding.members[user] = Member(self.services.player(user), name)
            self.services.store.save(self.binding)
        member.name = name
        return member

    async def seat_bots(self, table: Table, count: int) -> int:
        """Replace the chat's bots by up to `count`, and say how many found a seat."""
        await self._bots.aclose()
        if not count:
            return 0
        # The bots are the same players at every wake, so they keep their funds.
        secret = derived_token(self.services.store.secret, f"bots:{self.binding.former_chat or self.binding.chat}")
        bots = bots_at(self.services.server, table, count, secret, pace=self.services.timings.bot, resume=True)
        return len(await self._bots.enter_async_context(bots))

    def refresh(self, *, afresh: bool = False) -> None:
        """Bring the table message up to date, and see to the bets that are waiting."""
        self._onlookers_timer.cancel()
        app = self.services.api.username if self.services.has_mini_app.is_set() else None
        content = content_of(self.binding, self._state, self._ended, self._round, self.services.timings.held_bet, app)
        self._round = content.scene.round
        self.message.show(content, afresh=afresh)
        if self._watcher:
            self.held_bets.schedule(self._watcher.table)

    async def _follow(self, table: Table) -> None:
        try:
            async for update in table:
                match update:
                    case Committed():
                        self._read_commit(update)
                        self._advance(update.after)
                        await self.news.tell(update)
                    case Chat():
                        self.news.hear(update)
                    case Resynced():
                        self._advance(update.state)
                    case _:
                        pass
            self.notes.add(tr("This table has been deleted. Send /play for another."))
        except BlackjackError as error:
            logger.warning("Lost the table of chat %d: %s", self.binding.chat, error)
        async with self.lock:
            await self.sleep()

    def _read_commit(self, update: Committed) -> None:
        self._slow.note_time_outs(update.before, update.commit)
        if any(isinstance(event, Settled) for event in update.commit.events):
            steps = transitions(update.before, update.commit)
            self._ended = next(after for _, event, after in steps if isinstance(event, Settled))

    def _advance(self, state: State) -> None:
        before, self._state, binding = self._state, state, self.binding
        if binding.anyone_playing(before) or binding.anyone_playing(state):
            self.refresh()
        elif state is not before:
            self._onlookers_timer.set(self._onlookers_due - time.time())
        self._slow.follow(state)
        if self._slow.in_the_way(state):
            self._tasks.spawn(self._in_turn(self._free_absent))
        for user, member in binding.members.items() if binding.at_own_table else ():
            if member.player == state.host and user != binding.host:
                binding.host = user
                self.services.store.save(binding)

    async def _in_turn(self, work: Callable[[], Awaitable[object]]) -> None:
        """Work that nobody waits for, so nobody is told if it fails."""
        with contextlib.suppress(BlackjackError, TimeoutError):
            async with self.lock, asyncio.timeout(self.services.timings.server):
                await work()

    async def _free_absent(self) -> None:
        """Their funds wait for them, and New Game seats them again."""
        for user in self._slow.in_the_way(self._state):
            await (await self.table_of(user, self.binding.members[user].name)).leave()

    def _refresh_for_onlookers(self) -> None:
        self._onlookers_due = time.time() + self.services.timings.onlooker_gap
        self.refresh()

    def _bet_refused(self, note: str) -> None:
        self.notes.add(note)
        self.refresh()

    async def _vacate(self) -> None:
        """Give up the chat's seats at the table that it is leaving, so that nobody there waits for them."""
        if not (self.binding.table and self.binding.members):
            return
        members = self.binding.members
        for user in self.binding.seated_users(self._state).values() if self._watcher else list(members):
            with contextlib.suppress(Refusal):
                await (await self.players.table(self.binding.table, user, members[user].name)).leave()
