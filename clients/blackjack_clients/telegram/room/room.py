"""A chat, or one topic of it, following its table."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable

from blackjack_protocol import BlackjackError, Refusal, Rules, State
from blackjack_protocol.errors import ignoring
from blackjack_protocol.events import Settled
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.hosting import MOST_KICKED, is_kicked
from blackjack_protocol.text import lazy_tr, speaking, tr

from ...library.client import Table
from ...library.updates import Chat, Committed, Resynced
from ..binding import Binding, Member
from ..botapi.updates import User
from ..render.message import Extras, content_of
from ..tasks import Tasks, Timer, logger
from .held_bets import HeldBets
from .news import News
from .notes import Notes
from .services import BRIDGE, Connection, Players, Services, open_connection, open_table
from .slow_players import SlowPlayers
from .standing import Standing
from .table_message import TableMessage

_ELSEWHERE = lazy_tr("Send /new or /join to play at another table.")


class Room:
    """Whoever asks the server for anything, or changes the table, holds `lock`, so requests keep their order."""

    def __init__(self, services: Services, binding: Binding) -> None:
        self.services, self.binding = services, binding
        self.lock = asyncio.Lock()
        self.notes = Notes(services, binding)
        self.message = TableMessage(services, binding, self.notes)
        self.players = Players(services)
        self.standing = Standing(services, binding, self.players)
        self.news = News(binding, self.notes, self.standing.unsaid)
        self.held_bets = HeldBets(services, binding, self.players, self.lock, self._bet_refused)
        self.last_press: dict[int, float] = {}
        """When each user last pressed a button that did something."""
        self.extras = Extras(services.timings.held_bet)
        self._slow = SlowPlayers(services, binding, self.message, self.notes, lambda: self.refresh(afresh=True))
        self._watcher: Connection | None = None
        self._lang = binding.lang
        self._tasks = Tasks()
        self._onlookers_timer = Timer(self._refresh_for_onlookers)
        self._state = State()
        self._ended: State | None = None
        self._round = 0
        self._onlookers_due = 0.0

    @property
    def watched(self) -> Table | None:
        """The chat's table, while the room is awake."""
        return self._watcher.table if self._watcher else None

    async def table(self) -> Table:
        """The chat's table. If that has been deleted, its own; if it has none, a new one."""
        if self._lang != self.binding.lang:
            await self.sleep()  # Its connections and tasks each keep the language that they began in.
        for name in (self.binding.table, self.binding.own):
            if name and not self._watcher:
                with ignoring("no_such_table"):
                    await self.bind(name)
        return self.watched or await self.bind(Rules())

    async def bind(self, table: str | Rules, by: int = BRIDGE) -> Table:
        """Follow a table or, given rules, a new one that is the chat's own. `by` is the user who asks."""
        with speaking(self.binding.language):
            return await self._bind(table, by)

    async def _bind(self, table: str | Rules, by: int) -> Table:
        binding, is_new = self.binding, isinstance(table, Rules)
        kicked = [*binding.kicked, *(self._state.kicked if binding.at_own_table else ())]
        kicked = list({person.player: person for person in kicked}.values())[-MOST_KICKED:]
        name = await open_table(self.services, table, kicked) if isinstance(table, Rules) else table
        own = is_new or binding.owns(name)
        watcher = await self._watch(name, self._readers(name, own, by))
        try:
            if moved := watcher.table.name != binding.table:
                await self._vacate()
            await self.sleep()
        except BaseException:
            await watcher.close()
            raise
        self._watcher, self._state, self._lang = watcher, watcher.table.state, binding.lang
        if moved:
            binding.move_to(watcher.table.name, is_new=is_new)
            binding.kicked = [person for person in kicked if not (own and is_kicked(self._state, person.player))]
            binding.reader, self.extras = by, Extras(self.services.timings.held_bet)
            self.services.store.save(binding)
        self._ended = self._state if self._state.phase == "betting" else None
        self._round = binding.shown.round if binding.shown and not moved else 0
        self._tasks.spawn(self._follow(watcher.table))
        if binding.bots:
            self._tasks.spawn(self._in_turn(self._ask_for_bots))
        if binding.members:
            self._name_admins_soon()
        self.refresh(afresh=moved)
        return watcher.table

    def _readers(self, table: str, own: bool, by: int) -> list[int]:
        """As whom the chat may watch. So it sees no more of another's table than one of its people may."""
        binding = self.binding
        if not binding.is_group:
            return [binding.chat]
        if own:
            return [BRIDGE]
        if table != binding.table:
            return [by]
        return [user for user in (binding.reader, *binding.members) if user != BRIDGE] or [BRIDGE]

    async def _watch(self, table: str, readers: list[int]) -> Connection:
        *others, last = readers
        for user in others:
            with ignoring("not_allowed"):
                return await open_connection(self.services, table, user, self.players.name(user))
        try:
            return await open_connection(self.services, table, last, self.players.name(last))
        except Refusal as refusal:
            if refusal.code != "not_allowed" or table != self.binding.table:
                raise
            raise Refusal(refusal.code, *refusal.words, _ELSEWHERE) from None

    async def sleep(self) -> None:
        """Close every connection. Nothing is lost, and the next press or command wakes the room."""
        watcher, self._watcher = self._watcher, None
        self._slow.stop()
        self.standing.unsaid.clear()
        self._onlookers_timer.cancel()
        await self._tasks.cancel()
        await self.held_bets.stop()
        await self.players.close()
        if watcher:
            await watcher.close()

    async def table_of(self, user: User) -> Table:
        """The table on this user's own connection. If they have changed their name in Telegram, so does their seat."""
        self._slow.is_back(self.services.player(user.id))
        own = await self.players.caught_up(await self.table(), user.id)
        if (seat := own.seat) and seat.name != own.client.name and not (seat.leaving or seat.sitting_out):
            await own.join()
        return own

    def member(self, user: int) -> Member:
        """A new member is stored at once, before they can take a seat that a restart would forget."""
        if user not in self.binding.members:
            self.binding.members[user] = Member(self.services.player(user))
            self.services.store.save(self.binding)
            self._name_admins_soon()
        return self.binding.members[user]

    def refresh(self, *, afresh: bool = False) -> None:
        """Bring the table message up to date, and see to the bets that are waiting."""
        self._onlookers_timer.cancel()
        if not self._watcher:
            return
        extras, state = self.extras, self._state
        extras.app = self.services.app_link(self.binding.table or "")
        if state.rules.side_bets and state.rules.advice and extras.odds_for != (state.round, state.shoe.number):
            extras.odds = {}
            if state.phase == "betting":
                extras.odds_for = state.round, state.shoe.number
                self._tasks.spawn(self._ask_odds(self._watcher.table))
        with speaking(self.binding.language):
            content = content_of(self.binding, state, self._ended, self._round, extras)
            self._round = content.scene.round
            self.message.show(content, afresh=afresh)
            self.held_bets.schedule(self._watcher.table)

    async def fall_silent(self) -> None:
        """Stop following the table, and take its buttons away."""
        await self.sleep()
        self.message.withdraw()

    async def _ask_odds(self, table: Table) -> None:
        asked_for = self.extras.odds_for
        with contextlib.suppress(BlackjackError):
            odds = await table.odds()
            if asked_for == (self._state.round, self._state.shoe.number):
                self.extras.odds = odds.words
                if self.binding.anyone_playing(self._state) or not self._state.seats:
                    self.refresh()

    def _name_admins_soon(self) -> None:
        """Before another client could kick one, and after the press that is being answered."""

        async def name_admins() -> None:
            await self.standing.name_admins(await self.table())

        if self.binding.at_own_table:
            self._tasks.spawn(self._in_turn(name_admins, after=self.services.timings.lull))

    async def _ask_for_bots(self) -> None:
        count, self.binding.bots = self.binding.bots, 0
        self.services.store.save(self.binding)
        for user in list(self.binding.seated_users(self._state).values())[:1]:
            await (await self.players.caught_up(await self.table(), user)).bots(count)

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
            if isinstance(error, Refusal) and error.code == "not_allowed":
                await self._in_turn(self._watch_as_another)
                return
            logger.warning("Lost the table of chat %d: %s", self.binding.chat, error)
        async with self.lock:
            await self.sleep()

    async def _watch_as_another(self) -> None:
        """The user as whom the chat was watching is shut out. If all its people are, it is told and gets no more."""
        await self.sleep()
        try:
            await self.table()
        except Refusal as refusal:
            self.message.withdraw()
            self.notes.add(refusal.message)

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

    async def _in_turn(self, work: Callable[[], Awaitable[object]], after: float = 0) -> None:
        """Work that nobody waits for, so nobody is told if it fails."""
        await asyncio.sleep(after)
        with contextlib.suppress(BlackjackError, TimeoutError):
            async with self.lock, asyncio.timeout(self.services.timings.server):
                await work()

    async def _free_absent(self) -> None:
        """Their funds wait for them, and New Game seats them again."""
        for user in self._slow.in_the_way(self._state):
            await (await self.players.caught_up(await self.table(), user)).leave()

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
                await (await self.players.table(self.binding.table, user)).leave()
