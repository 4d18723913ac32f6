"""A chat, or one topic of it, following its table."""

import asyncio
import contextlib
import logging
import time

import msgspec

from blackjack_protocol import BlackjackError, Commit, Refusal, State
from blackjack_protocol.errors import ignoring
from blackjack_protocol.events import Insured, Settled, Stood
from blackjack_protocol.folding import transitions
from blackjack_protocol.view.prompt import question
from blackjack_protocol.view.standings import Standings
from blackjack_protocol.wording import seat_name

from ...library.client import Table
from ...library.updates import Committed, Resynced
from ..binding import Binding, Member
from ..render.caption import name_html
from ..render.message import content_of
from ..tasks import Tasks, Timer
from .connections import Connection, Players, open_connection
from .held_bets import HeldBets
from .services import Services
from .table_message import TableMessage

_logger = logging.getLogger("blackjack.telegram")


class Room:
    """Whoever asks the server for anything, or changes the table, holds `lock`, so requests keep their order."""

    def __init__(self, services: Services, binding: Binding) -> None:
        self.services, self.binding = services, binding
        self.lock = asyncio.Lock()
        self.message = TableMessage(services, binding)
        self.players = Players(services)
        self.held_bets = HeldBets(services, binding, self.players, self.lock, self._bet_refused)
        self._standings, self._standings_seq = Standings(), 0
        self._watcher: Connection | None = None
        self._tasks = Tasks()
        self._nudge_timer = Timer(self._nudge)
        self._onlookers_timer = Timer(self._refresh_for_onlookers)
        self._state = State()
        self._ended: State | None = None
        self._round = 0
        self._turn = 0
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
        return self._watcher.table if self._watcher else await self.bind(None)

    async def bind(self, name: str | None) -> Table:
        watcher, binding = await open_connection(self.services, name), self.binding
        try:
            if moved := watcher.table.name != binding.table:
                await self._vacate()
            await self.sleep()
        except BaseException:
            await watcher.close()
            raise
        if moved:
            binding.table, binding.members, binding.nudged_turn = watcher.table.name, {}, 0
            binding.own = binding.own if name else binding.table
            self._standings, self._standings_seq = Standings(), 0
            self.services.store.save(binding)
        self._watcher, self._state, self._ended, self._turn = watcher, watcher.table.state, None, 0
        self._round = binding.shown.round if binding.shown and not moved else 0
        self._tasks.spawn(self._follow(watcher.table))
        self.refresh(afresh=moved)
        return watcher.table

    async def sleep(self) -> None:
        """Close every connection. Nothing is lost, and the next press or command wakes the room."""
        watcher, self._watcher = self._watcher, None
        self._nudge_timer.cancel()
        self._onlookers_timer.cancel()
        await self._tasks.cancel()
        await self.held_bets.stop()
        await self.players.close()
        if watcher:
            await watcher.close()

    async def table_of(self, user: int, name: str) -> Table:
        """The table on this user's own connection."""
        return await self.players.table((await self.table()).name, user, name)

    def member(self, user: int, name: str) -> Member:
        """A new member is stored at once, before they can take a seat that a restart would forget."""
        member = self.binding.members.get(user)
        if member is None:
            member = self.binding.members[user] = Member(self.services.player(user), name)
            self.services.store.save(self.binding)
        member.name = name
        return member

    async def standings(self) -> Standings:
        """Only the commits since the last reading are fetched."""
        table = await self.table()
        async for json in table.client.history(table.name, after=self._standings_seq):
            commit = msgspec.json.decode(json, type=Commit)
            self._standings_seq = commit.seq
            for event in commit.events:
                self._standings.follow(event)
        return self._standings

    def refresh(self, *, afresh: bool = False) -> None:
        """Bring the table message up to date, and see to the bets that are waiting."""
        self._onlookers_timer.cancel()
        app = self.services.mini_app.link(self.binding.table or "")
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
                    case Resynced():
                        self._advance(update.state)
                    case _:
                        pass
            self.message.note("This table has been deleted. Send /play for another.")
        except BlackjackError as error:
            _logger.warning("Lost the table of chat %d: %s", self.binding.chat, error)
        async with self.lock:
            await self.sleep()

    def _read_commit(self, update: Committed) -> None:
        for before, event, after in transitions(update.before, update.commit):
            if isinstance(event, Stood | Insured) and event.timed_out and self.binding.anyone_playing(before):
                what = "stands" if isinstance(event, Stood) else "takes no insurance"
                self.message.note(f"⏰ {name_html(seat_name(before, event.seat))} ran out of time, and {what}.")
            elif isinstance(event, Settled):
                self._ended = after

    def _advance(self, state: State) -> None:
        before, self._state, timings = self._state, state, self.services.timings
        if self.binding.anyone_playing(before) or self.binding.anyone_playing(state):
            self.refresh()
        elif state is not before:
            self._onlookers_timer.set(self._onlookers_due - time.time())
        turn = state.turn
        if not turn or not (turn.deadline or self.binding.is_group):
            self._nudge_timer.cancel()
        elif turn.turn != self._turn:
            self._turn = turn.turn
            self._nudge_timer.set(min(timings.nudge, state.rules.turn_seconds / 2))

    def _refresh_for_onlookers(self) -> None:
        self._onlookers_due = time.time() + self.services.timings.onlooker_gap
        self.refresh()

    def _nudge(self) -> None:
        state, binding = self._state, self.binding
        if not state.turn or state.turn.turn == binding.nudged_turn:
            return
        if user := binding.seated_users(state).get(state.seat(state.turn.seat).player):
            binding.nudged_turn = state.turn.turn
            self.services.store.save(binding)
            who = name_html(seat_name(state, state.turn.seat), user)
            self.message.note(f"{who}, it is your turn. {question(state, state.turn)}")

    def _bet_refused(self, note: str) -> None:
        self.message.note(note)
        self.refresh()

    async def _vacate(self) -> None:
        """Give up the chat's seats at the table that it is leaving, so that nobody there waits for them."""
        if not (self.binding.table and self.binding.members):
            return
        members = self.binding.members
        for user in self.binding.seated_users(self._state).values() if self._watcher else list(members):
            with contextlib.suppress(Refusal):
                await (await self.players.table(self.binding.table, user, members[user].name)).leave()
