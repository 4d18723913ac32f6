"""A player's connection to a server, and the tables that it follows. Each leads to the other, in public."""

import contextlib
import os
import secrets
import time
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import Any, Self

from msgspec.structs import asdict

from blackjack_protocol import BadInput, Refusal, State
from blackjack_protocol.cards import parse_cards, with_suits
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import Move, Person, Side
from blackjack_protocol.game import moves
from blackjack_protocol.game.hosting import promised_seat
from blackjack_protocol.game.state import Hand, Seat, Turn
from blackjack_protocol.typed.orders import skip_order
from blackjack_protocol.typed.rules import parse_rules
from blackjack_protocol.wire import replies, requests
from blackjack_protocol.wire.lessons import Standard
from blackjack_protocol.wire.names import check_chat, check_player_name, table_name, web_address
from blackjack_protocol.wire.orders import Act, Order
from blackjack_protocol.wire.replies import Advice, Ok, Snapshot

from .addresses import server_url
from .feed import Feed, Feeds
from .link import TIMEOUT_SECONDS, Link, new_id
from .tokens import token_for
from .updates import Update


@contextlib.asynccontextmanager
async def connect(
    url: str, name: str, *, token: str | None = None, password: str | None = None, lang: str | None = None
) -> AsyncIterator["Client"]:
    """Connect as the player `name`, and stay connected for as long as the block lasts.

    Without a `token`, the one kept for this server and name is used. The password defaults to
    `BLACKJACK_PASSWORD`. The server's words come in `lang`, a tag such as `pt-BR`, or else in English.
    Raises `Unreachable` or `Refusal` if the first attempt fails.
    """
    url = server_url(url)
    check_player_name(name)
    password = password or os.environ.get("BLACKJACK_PASSWORD") or None
    hello = requests.Hello(new_id(), requests.PROTOCOL, name, token or token_for(url, name), password, lang=lang)
    feeds = Feeds()
    link = Link(url, hello, feeds)
    await link.open()
    try:
        yield Client(link, feeds)
    finally:
        await link.close()


class Client:
    """Get one from `connect`. A refused request raises `Refusal`."""

    def __init__(self, link: Link, feeds: Feeds) -> None:
        self._link = link
        self._feeds = feeds

    @property
    def player(self) -> str:
        """This player's public id."""
        return self._link.welcome.player

    @property
    def name(self) -> str:
        return self._link.welcome.name

    @property
    def lang(self) -> str:
        """The language that the server chose."""
        return self._link.welcome.lang or "en"

    @property
    def online(self) -> bool:
        return self._link.online

    def now(self) -> int:
        """The server's time in Unix milliseconds, for counting down to a deadline."""
        return time.time_ns() // 1_000_000 + self._link.clock_offset

    def invite(self, table: str) -> str:
        return f"{self._link.welcome.url or self._link.url}/t/{table}"

    async def forget(self) -> None:
        """Have the server erase your name from all that it stores, within minutes. Your funds stay."""
        await self._link.request(requests.Forget(new_id()), Ok)

    async def tables(self, *, players_first: bool = False, limit: int | None = None) -> list[replies.Listing]:
        """The public tables, by name or else with those that have players first. With `limit`, only the first."""
        found: dict[str, replies.Listing] = {}
        after = None
        while True:
            request = requests.Tables(new_id(), after, limit, "players" if players_first else None)
            page = await self._link.request(request, replies.Tables, TIMEOUT_SECONDS)
            found |= {listing.table: listing for listing in page.tables}
            after = page.next or (page.tables[-1].table if page.tables else None)
            if (limit and len(found) >= limit) or not (page.more and after):
                return list(found.values())[:limit]

    async def create(
        self,
        table: str | None = None,
        *,
        preset: str | None = None,
        rules: Mapping[str, object] | str | None = None,
        private: bool = False,
        cards: str | Sequence[str] | None = None,
        seed: int | None = None,
        request_id: str | None = None,
        host: bool = True,
        kicked: Iterable[Person] = (),
    ) -> str:
        """Open a table and return its name. With `cards` or a `seed` it is a practice table.

        A made-up name follows from the token and `request_id`, so a fixed id finds the same table again.
        `rules` may be text, as `--rules` takes it. Without `host`, the first to sit is a private table's host.
        """
        if isinstance(rules, str):
            if preset:
                raise BadInput('Give no preset with rules as text. Name it in the text: rules="vegas decks=2".')
            rules = asdict(parse_rules(rules).rules)
        stacked = with_suits(parse_cards(cards)) if cards else None
        name = table and table_name(table)
        overrides = dict(rules) if rules else None
        request = requests.Create(request_id or new_id(), name, preset, overrides, private or None, stacked, seed)
        request.host, request.kicked = None if host else False, list(kicked) or None
        return (await self._link.request(request, replies.Ok, TIMEOUT_SECONDS)).table or ""

    async def history(self, table: str, *, after: int = 0, round: int | None = None) -> AsyncIterator[bytes]:
        """The JSON of each commit after `seq` number `after`, exactly as stored, or only one round's."""
        async for json in self._link.history(table_name(table), after, round):
            yield json

    async def shared_round(self, code: str) -> replies.SharedRound:
        """What the link `/r/CODE` shows."""
        return await self._link.request(requests.ReadShare(new_id(), code), replies.SharedRound, TIMEOUT_SECONDS)

    async def watch(self, table: str) -> "Table":
        """Follow a table without sitting down."""
        return await self._follow(requests.Watch(new_id(), table_name(table)))

    async def join(self, table: str, seat: int | None = None) -> "Table":
        """Sit down, or return to your seat, and follow the table."""
        return await self._follow(requests.Join(new_id(), table_name(table), seat))

    async def _follow(self, request: requests.Watch | requests.Join) -> "Table":
        while (feed := self._feeds.get(request.table)) and not feed.seq:
            await feed.synced.wait()
        if feed:
            table = Table(self, request.table, self._link, feed)
            if isinstance(request, requests.Join):
                await table.join(request.seat)
            return table
        feed = self._feeds.add(self._link, request.table)
        try:
            feed.start(await self._link.request(request, replies.Snapshot, TIMEOUT_SECONDS))
        except BaseException:
            feed.end(None)
            raise
        return Table(self, request.table, self._link, feed)


class Table:
    """`async for update in table` yields each `Update` once, until the table is unwatched or deleted.

    If the host removes the player from a private table, it raises a `not_allowed` refusal.

    `state` is always the latest, so it may be ahead of the update in hand. A method that changes
    the table waits out any outage, and returns the `seq` of its commit once `state` includes it.
    """

    def __init__(self, client: Client, name: str, link: Link, feed: Feed) -> None:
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
    def deadline(self) -> int | None:
        """When the running clock ends. After a restart the server gives more time than `state.deadline` says."""
        return self.state.deadline and max(self.state.deadline, self._feed.held_until)

    @property
    def invite(self) -> str:
        return self.client.invite(self.name)

    @property
    def seat(self) -> Seat | None:
        """Your seat, if you have one."""
        return self.state.seat_of(self.client.player)

    @property
    def promised(self) -> bool:
        """Whether a bot gives you its seat after this round."""
        return promised_seat(self.state, self.client.player) is not None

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
    def may_plan(self) -> bool:
        return (seat := self.seat) is not None and moves.may_plan(self.state, seat)

    @property
    def may_rebuy(self) -> bool:
        return (seat := self.seat) is not None and moves.may_rebuy(self.state, seat)

    async def bet(
        self, amount: int, *, round: int | None = None, spots: int = 1, side: Mapping[Any, int] | Side | None = None
    ) -> int:
        """Bet `amount` cents on each of `spots` in `round`, by default the next. `side` has each side bet's cents."""
        request = requests.Bet(new_id(), self.name, amount, secrets.token_hex(16), round or self.state.round + 1)
        request.spots = None if spots == 1 else spots
        stakes: Mapping[Any, int] = side.stakes() if isinstance(side, Side) else side or {}
        request.side = dict(stakes) or None
        return await self._change(request)

    async def plan(self, move: Move | None, *, round: int | None = None) -> int:
        """Leave your first move of the `round` in play with the table, before your turn. None takes it back."""
        return await self._change(requests.Plan(new_id(), self.name, round or self.state.round, move))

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

    async def bots(self, count: int) -> int:
        """Have `count` of the table's own bots seated, or as many as fit. Only a seated player may ask."""
        return await self._change(requests.Bots(new_id(), self.name, count))

    async def set_admins(self, admins: Iterable[Person]) -> int:
        """For a private table's opener: name those who cannot be kicked, and can always become the host."""
        return await self._change(requests.SetAdmins(new_id(), self.name, list(admins)))

    async def share(self, round: int) -> str:
        """A link to a settled round. At a private table it opens that round and nothing else."""
        shared = await self._link.request(requests.Share(new_id(), self.name, round), replies.Shared, TIMEOUT_SECONDS)
        return web_address(self.invite.removesuffix(f"/t/{self.name}")) + shared.path

    async def odds(self) -> replies.Odds:
        """Between rounds, the expected value of a unit on each of the table's `side_bets`, for the cards left."""
        return await self._link.request(requests.Advise(new_id(), self.name), replies.Odds)

    async def advise(self, standard: Standard | None = None, system: str | None = None) -> Advice:
        """The `best` move in your open turn, each move's `ev`, and a `reason`. A `standard` adds a `lesson`."""
        return await self._link.request(requests.Advise(new_id(), self.name, standard, system), Advice)

    async def say(self, text: str) -> None:
        check_chat(text)
        await self._link.request(requests.Say(new_id(), self.name, text), Ok)

    async def standings(self) -> replies.Standings:
        """Its `rows` have everyone who has played here, up to 100, with the biggest `profit` first."""
        return await self._link.request(requests.Standings(new_id(), self.name), replies.Standings, TIMEOUT_SECONDS)

    async def host(self, action: Act | Order, **fields: Any) -> int:
        """Make one of a host's requests: `host("pause")`, `host("kick", player=id)`, `host("finish", rounds=3)`."""
        if not isinstance(action, Order):
            action = skip_order(self.state) if action == "skip" and not fields else Order(action, **fields)
        return await self._change(action.request(new_id(), self.name))

    async def unwatch(self) -> None:
        """Stop following the table. A seat is kept."""
        self._feed.end(None)
        await self._link.request(requests.Unwatch(new_id(), self.name), Ok)

    async def _change(self, request: requests.Change | requests.Bots) -> int:
        try:
            reply = await self._link.request(request, Ok)
        except Refusal:
            await self._feed.synced.wait()
            raise
        await self._feed.synced.wait()
        return reply.seq or 0
