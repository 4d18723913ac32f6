"""A chat, or one topic of it, following its table."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable

from blackjack_protocol import BlackjackError, Refusal, State, apply
from blackjack_protocol.errors import ignoring
from blackjack_protocol.events import Insured, Settled, Stood

from ..library.table import Table
from ..library.updates import Committed, Resynced
from ..messaging.scene import question, scene_of
from .caption import name_html
from .connections import Connection, Players, open_connection
from .house import House
from .page import anyone_playing, page_of, promised, seated_users
from .standings import Standings
from .store import Binding, Member
from .table_message import TableMessage

_logger = logging.getLogger("blackjack.telegram")


class Room:
    """Whoever asks the server for anything, or changes the table, holds `lock`. That keeps a chat's wishes in order."""

    def __init__(self, house: House, binding: Binding) -> None:
        self.house, self.binding = house, binding
        self.lock = asyncio.Lock()
        self.message = TableMessage(house, binding)
        self.players = Players(house)
        self.standings = Standings()
        self._watcher: Connection | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}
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
        watcher, binding = await open_connection(self.house, name), self.binding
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
            self.standings = Standings()
            self.house.store.save(binding)
        self._watcher, self._state, self._ended, self._turn = watcher, watcher.table.state, None, 0
        self._round = binding.shown.round if binding.shown and not moved else 0
        self._later("follow", 0, lambda: self._follow(watcher.table))
        self.refresh(afresh=moved)
        return watcher.table

    async def sleep(self) -> None:
        """Close every connection. Nothing is lost, and the next press or command wakes the room."""
        watcher, self._watcher = self._watcher, None
        for key in list(self._tasks):
            self._cancel(key)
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
            member = self.binding.members[user] = Member(self.house.player(user), name)
            self.house.store.save(self.binding)
        member.name = name
        return member

    def refresh(self, *, afresh: bool = False) -> None:
        """Bring the table message up to date, and see to the bets that are waiting."""
        self._cancel("onlookers")
        page = page_of(self.binding, self._state, self._ended, self._round, self.house.pacing.company)
        self._round = page.scene.round
        self.message.show(page, afresh=afresh)
        if self._state.phase == "betting" and (waiting := promised(self.binding, self._state)):
            self._later("bets", min(map(self._seconds_until_due, waiting.values())), self._place_bets)

    async def _follow(self, table: Table) -> None:
        try:
            async for update in table:
                match update:
                    case Committed():
                        self._hear(update)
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

    def _hear(self, update: Committed) -> None:
        state = update.before
        for event in update.commit.events:
            if isinstance(event, Stood | Insured) and event.timed_out and anyone_playing(self.binding, state):
                what = "stands" if isinstance(event, Stood) else "takes no insurance"
                self.message.note(f"⏰ {name_html(_name_at(state, event.seat))} ran out of time, and {what}.")
            state = apply(state, event, update.commit.at)
            if isinstance(event, Settled):
                self._ended = state

    def _advance(self, state: State) -> None:
        before, self._state, pacing = self._state, state, self.house.pacing
        if anyone_playing(self.binding, before) or anyone_playing(self.binding, state):
            self.refresh()
        elif state is not before and "onlookers" not in self._tasks:
            self._later("onlookers", self._onlookers_due - time.time(), self._refresh_for_onlookers)
        turn = state.turn
        if not turn or not (turn.deadline or self.binding.is_group):
            self._cancel("nudge")
        elif turn.turn != self._turn:
            self._turn = turn.turn
            self._later("nudge", min(pacing.nudge, state.rules.turn_seconds / 2), self._nudge)

    async def _refresh_for_onlookers(self) -> None:
        self._onlookers_due = time.time() + self.house.pacing.onlooker_gap
        self.refresh()

    async def _nudge(self) -> None:
        state, binding = self._state, self.binding
        if not state.turn or state.turn.turn == binding.nudged_turn:
            return
        if user := seated_users(binding, state).get(state.seat(state.turn.seat).player):
            binding.nudged_turn = state.turn.turn
            self.house.store.save(binding)
            who = name_html(_name_at(state, state.turn.seat), user)
            self.message.note(f"{who}, it is your turn. {question(state, state.turn)}")

    def _seconds_until_due(self, member: Member) -> float:
        """A held bet goes down early rather than miss the deal."""
        seconds, deadline = member.due - time.time(), self._state.bet_deadline
        if deadline and self._watcher:
            seconds = min(seconds, (deadline - self._watcher.table.client.now()) / 1000 - 2)
        return seconds

    async def _place_bets(self) -> None:
        async with self.lock:
            # From here on a refresh must not cancel this task, whose request may be on its way.
            self._tasks["placing"] = self._tasks.pop("bets")
            for user, member in promised(self.binding, self._state).items():
                if self._seconds_until_due(member) < 0.01:
                    await self._place_bet(user, member)
            if waiting := promised(self.binding, self._state):
                wait = min(map(self._seconds_until_due, waiting.values()))
                self._later("bets", max(wait, self.house.pacing.retry), self._place_bets)

    async def _place_bet(self, user: int, member: Member) -> None:
        try:
            async with asyncio.timeout(self.house.pacing.server):
                table = await self.table_of(user, member.name)
                if table.state.round < member.round and table.seat and not table.seat.bet:
                    await table.bet(member.amount or 0, round=member.round)
        except Refusal as refusal:
            member.round -= 1
            self.house.store.save(self.binding)
            self.message.note(f"{name_html(member.name, user)}, your bet was not placed. {name_html(str(refusal))}")
            self.refresh()
        except (TimeoutError, BlackjackError):
            pass  # The server is away, and the bet is tried again.

    async def _vacate(self) -> None:
        """Give up the chat's seats at the table that it is leaving, so that nobody there waits for them."""
        if not (self.binding.table and self.binding.members):
            return
        members = self.binding.members
        for user in seated_users(self.binding, self._state).values() if self._watcher else list(members):
            with contextlib.suppress(Refusal):
                await (await self.players.table(self.binding.table, user, members[user].name)).leave()

    def _later(self, key: str, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            await asyncio.sleep(seconds)
            try:
                await work()
            except Exception:
                _logger.exception("Chat %d met a fault in the bridge.", self.binding.chat)

        self._cancel(key)
        self._tasks[key] = asyncio.create_task(run())

    def _cancel(self, key: str) -> None:
        if (task := self._tasks.pop(key, None)) and task is not asyncio.current_task():
            task.cancel()


def _name_at(state: State, number: int) -> str:
    return next(seat.name for seat in scene_of(state, state.round).seats if seat.seat == number)
