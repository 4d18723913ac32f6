"""Playing a table's own bots. Any server with a watcher does, and a request that another has beaten is just stale."""

import asyncio
import secrets
from collections.abc import Callable
from typing import NamedTuple

from blackjack_protocol import Refusal, State, total
from blackjack_protocol.events import Move
from blackjack_protocol.game.bots import HOUSE_BOTS, house_bots
from blackjack_protocol.game.moves import may_bet, may_rebuy
from blackjack_protocol.game.state import Seat, Turn
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.requests import MOVE_REQUESTS, Bet, Change, Join, Rebuy

from ..game import Game, Player
from .deadlines import Clock
from .work import Lane

PACE_SECONDS = 1.0
MOST_BOTS = 60
MOST_BOTS_AN_ADDRESS = 12
QUIET_MS = 600_000
"""Bots cost nothing while nobody plays, so after this long they no longer count."""

_NONE_TO_SPARE = lazy_tr("The server has no bots to spare just now. Ask for fewer, or try later.")


class _Seated(NamedTuple):
    bots: int
    at: int


class Bots:
    """All that one server plays: how many there are, and the lane in which they think."""

    def __init__(self, clock: Clock) -> None:
        self.seated: dict[str, _Seated] = {}
        self.lane = Lane(None)
        self._asked_by: dict[str, str] = {}
        self._clock = clock

    def reserve(self, table: str, address: str, count: int) -> Refusal | None:
        """`count` is how many the table is about to have."""
        since = self._clock() - QUIET_MS
        self.seated = {name: seated for name, seated in self.seated.items() if seated.at > since}
        others = {name: seated.bots for name, seated in self.seated.items() if name != table}
        theirs = sum(bots for name, bots in others.items() if self._asked_by.get(name) == address)
        if count + sum(others.values()) > MOST_BOTS or count + theirs > MOST_BOTS_AN_ADDRESS:
            return Refusal("limit_reached", _NONE_TO_SPARE)
        self.seated[table], self._asked_by[table] = _Seated(count, self._clock()), address
        return None

    def forget(self, table: str) -> None:
        self.seated.pop(table, None)
        self._asked_by.pop(table, None)
        self.lane.accounts.pop(table, None)


class Company:
    """One table's bots. They never bet first, so they start no clock on a person, and stop when the people do."""

    def __init__(self, table: str, bots: Bots, wake: Callable[[], object]) -> None:
        self.address, self.gone = table, False
        self._table, self._bots, self._wake = table, bots, wake
        self._awaited: tuple[int, int] | None = None
        """The `_moment` that the bots have been taking their time over."""
        self._pause: asyncio.Task[None] | None = None
        self._move: Move | None = None
        self.ready = False
        self.possible = False
        """Whether the table may have bots. Most have none, and skip `notice` after each move."""

    def notice(self, game: Game, *, watched: bool) -> None:
        """Start the pause before the bots' next act, if there is one. After it they are `ready`."""
        state = game.state
        if seated := len(house_bots(state)):
            self._bots.seated[self._table] = _Seated(seated, game.at)
        else:
            self._bots.seated.pop(self._table, None)
        self.possible = bool(seated)
        awaited = _moment(state) if watched and _next_to_act(state) else None
        if awaited != self._awaited:
            self.stop()
            if awaited:
                self._awaited, self._pause = awaited, asyncio.create_task(self._think(state))

    def request(self, state: State) -> tuple[Player, Change] | None:
        """What a bot asks now that they are `ready`. Call it until there is nothing more."""
        seat, turn, request_id = _next_to_act(state), state.turn, secrets.token_hex(8)
        if not seat or _moment(state) != self._awaited:
            return None
        bot = Player(seat.player, seat.name)
        if turn:
            return bot, MOVE_REQUESTS[self._move or _as_a_dealer(state, turn)](request_id, self._table, turn.turn)
        if seat.sitting_out:
            return bot, Join(request_id, self._table)
        if may_rebuy(state, seat):
            return bot, Rebuy(request_id, self._table)
        return bot, Bet(request_id, self._table, state.rules.smallest_bet, secrets.token_hex(16), state.round + 1)

    def stop(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._awaited = self._pause = self._move = None
        self.ready = False

    async def _think(self, state: State) -> None:
        clock_seconds = state.rules.turn_seconds if state.turn else state.rules.bet_seconds
        if state.turn or _person_has_bet(state):
            await asyncio.sleep(min(PACE_SECONDS, clock_seconds / 3))
        if state.turn and state.rules.advice:
            self._move = await self._bots.lane.run(self, lambda: _advised(state))
        self.ready = True
        self._wake()


def _moment(state: State) -> tuple[int, int]:
    return state.round, state.turn.turn if state.turn else 0


def _next_to_act(state: State) -> Seat | None:
    if state.turn:
        return seat if (seat := state.seat(state.turn.seat)).player in HOUSE_BOTS else None
    betting = _person_has_bet(state)
    for bot in house_bots(state):
        if bot.sitting_out or may_rebuy(state, bot) or (betting and may_bet(state, bot)):
            return bot
    return None


def _person_has_bet(state: State) -> bool:
    return any(seat.bet and not seat.bot for seat in state.seats)


def _advised(state: State) -> Move:
    from ..advisor import advise_turn

    return advise_turn(state).best


def _as_a_dealer(state: State, turn: Turn) -> Move:
    if "decline" in turn.moves:
        return "decline"
    return "hit" if "hit" in turn.moves and total(state.seat(turn.seat).hands[turn.hand].cards) < 17 else "stand"
