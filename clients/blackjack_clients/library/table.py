"""A followed table: its state, its updates, and what a player can do there."""

import secrets
from typing import Self

from blackjack_protocol import Refusal, State, moves, requests
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import Move
from blackjack_protocol.names import MAX_CHAT, check_text
from blackjack_protocol.replies import Advice, Ok, Snapshot
from blackjack_protocol.state import Hand, Seat, Turn

from .base import BaseClient
from .feed import Feed
from .link import Link, new_id
from .updates import Update


class Table:
    """`async for update in table` yields each `Update` once, until the table is unwatched or deleted.

    `state` is always the latest, so it may be ahead of the update in hand. A method that changes
    the table waits out any outage, and returns the `seq` of its commit once `state` includes it.
    """

    def __init__(self, client: BaseClient, name: str, link: Link, feed: Feed) -> None:
        self.client = client
        self.name = name
        self._link = link
        self._feed = feed

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        update = await self._feed.next_update()
        if update is None:
            raise StopAsyncIteration
        return update

    @property
    def state(self) -> State:
        return self._feed.state

    @property
    def seq(self) -> int:
        return self._feed.seq

    @property
    def invite(self) -> str:
        return self.client.invite(self.name)

    @property
    def seat(self) -> Seat | None:
        """Your seat, if you have one."""
        return self.state.seat_of(self.client.player)

    @property
    def turn(self) -> Turn | None:
        """The open turn, if it is yours. Its `moves` are the legal ones."""
        turn, seat = self.state.turn, self.seat
        return turn if turn and seat and turn.seat == seat.seat else None

    @property
    def hand(self) -> Hand | None:
        """The hand that you must now decide on."""
        return self.state.seat(turn.seat).hands[turn.hand] if (turn := self.turn) else None

    @property
    def may_bet(self) -> bool:
        return (seat := self.seat) is not None and moves.may_bet(self.state, seat)

    @property
    def may_rebuy(self) -> bool:
        return (seat := self.seat) is not None and moves.may_rebuy(self.state, seat)

    async def bet(self, amount: int, *, round: int | None = None) -> int:
        """Bet `amount` cents on `round`, by default the next."""
        entropy = secrets.token_hex(16)
        return await self._change(requests.Bet(new_id(), self.name, amount, entropy, round or self.state.round + 1))

    async def move(self, move: Move, *, turn: int | None = None) -> int:
        """Make a move in `turn`, by default the latest. Pass the turn that a person saw, so that no other is played."""
        if move not in requests.MOVE_REQUESTS:
            raise Refusal("bad_request", f"{quoted(move)} is no move. Use {', '.join(requests.MOVE_REQUESTS)}.")
        number = self.state.last_turn if turn is None else turn
        return await self._change(requests.MOVE_REQUESTS[move](new_id(), self.name, number))

    async def join(self, seat: int | None = None) -> int:
        """Take a seat, or stop sitting out or leaving."""
        reply = await self._link.request(requests.Join(new_id(), self.name, seat), Snapshot)
        await self._feed.synced.wait()
        return reply.seq

    async def leave(self) -> int:
        """Give up the seat, and go on watching. Cards in play are stood and settled first."""
        return await self._change(requests.Leave(new_id(), self.name))

    async def rebuy(self) -> int:
        return await self._change(requests.Rebuy(new_id(), self.name))

    async def reshuffle(self) -> int:
        return await self._change(requests.Reshuffle(new_id(), self.name))

    async def advise(self) -> Advice:
        """The `best` move in your open turn, each move's `ev`, and a `reason`."""
        return await self._link.request(requests.Advise(new_id(), self.name), Advice)

    async def say(self, text: str) -> None:
        check_text("A chat message", text, MAX_CHAT)
        await self._link.request(requests.Say(new_id(), self.name, text), Ok)

    async def unwatch(self) -> None:
        """Stop following the table. A seat is kept."""
        self._feed.end(None)
        await self._link.request(requests.Unwatch(new_id(), self.name), Ok)

    async def _change(self, request: requests.Change) -> int:
        try:
            reply = await self._link.request(request, Ok)
        except Refusal:
            await self._feed.synced.wait()
            raise
        await self._feed.synced.wait()
        return reply.seq or 0
