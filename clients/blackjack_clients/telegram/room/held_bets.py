"""Bets that were asked for and are not down yet: they wait for the round in play to end, or for more players."""

import asyncio
import time
from collections.abc import Callable

from blackjack_protocol import BlackjackError, Refusal, State
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.text import sentences, tr
from blackjack_protocol.typed.bets import Stake

from ...library.client import Table
from ..binding import Binding, Member
from ..markup import named
from ..tasks import Tasks, Timer
from .services import Players, Services


class HeldBets:
    """They are kept in the binding's members, so they outlive a restart. `refused` is given a note for the chat."""

    def __init__(
        self, services: Services, binding: Binding, players: Players, lock: asyncio.Lock, refused: Callable[[str], None]
    ) -> None:
        self._store, self._timings = services.store, services.timings
        self._binding, self._players, self._lock, self._refused = binding, players, lock, refused
        self._table: Table | None = None
        self._tasks = Tasks()
        # Setting the timer again leaves a started task alone, since its request may be on its way.
        self._timer = Timer(lambda: self._tasks.spawn(self._place_due()))

    async def bet(self, table: Table, user: int, stake: Stake) -> bool:
        """Bet on the user's own `table` now if nothing is to be waited for, and say so. Otherwise hold the bet."""
        state, member = table.state, self._binding.members[user]
        if user not in self._binding.promised(state):
            alone = self._binding.is_group and not _others_play(state, member.player)
            member.due = time.time() + self._timings.held_bet if alone else 0
        at_once = state.phase == "betting" and member.due <= time.time()
        if at_once:
            await table.bet(stake.amount, round=state.round + 1, spots=stake.spots, side=stake.side)
        member.amount, member.spots, member.side = stake
        member.round = state.round + 1
        self._store.save(self._binding)
        return at_once

    def withdraw(self, member: Member, round: int) -> None:
        """Forget a bet for any round after this one."""
        member.round = min(member.round, round)
        self._store.save(self._binding)

    def schedule(self, watched: Table, at_least: float = 0) -> None:
        self._table = watched
        if waiting := self._waiting(watched):
            self._timer.set(max(at_least, min(waiting.values())))

    async def stop(self) -> None:
        self._table = None
        self._timer.cancel()
        await self._tasks.cancel()

    def _waiting(self, watched: Table) -> dict[int, float]:
        """The seconds until each user's bet is due. It goes down early rather than miss the deal."""
        state, now = watched.state, time.time()
        latest = (state.bet_deadline - watched.client.now()) / 1000 - 2 if state.bet_deadline else float("inf")
        promised = self._binding.promised(state) if state.phase == "betting" else {}
        return {user: min(member.due - now, latest) for user, member in promised.items()}

    async def _place_due(self) -> None:
        async with self._lock:
            if watched := self._table:
                for user, seconds in self._waiting(watched).items():
                    if seconds < 0.01:
                        await self._place(watched, user, self._binding.members[user])
                self.schedule(watched, at_least=self._timings.retry)

    async def _place(self, watched: Table, user: int, member: Member) -> None:
        seat = watched.state.seat_of(member.player)
        try:
            async with asyncio.timeout(self._timings.server):
                table = await self._players.caught_up(watched, user)
                if table.state.round < member.round and table.seat and not table.seat.bet:
                    await table.bet(member.amount or 0, round=member.round, spots=member.spots, side=member.side)
        except Refusal as refusal:
            self.withdraw(member, member.round - 1)
            told = tr(
                "{name}, your bet was not placed.", name=named(seat.name if seat else self._players.name(user), user)
            )
            self._refused(sentences(told, named(refusal.message)))
        except (TimeoutError, BlackjackError):
            pass  # The server is away, and the bet is tried again.


def _others_play(state: State, player: str) -> bool:
    return any(other.bet for other in state.seats) or any(
        other.player != player and not other.bot for other in awaited(state)
    )
