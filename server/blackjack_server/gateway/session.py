"""One client's conversation: where each request goes, and the way back for its reply."""

import asyncio
import time
from collections.abc import Callable

import msgspec

from blackjack_protocol import Refusal
from blackjack_protocol.text import ENGLISH, lazy_tr, speaking
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.replies import Error, Ok, Pong, Reply
from blackjack_protocol.wire.requests import Bots, Create, Hello, Join, Request, Say, Watch, decode_request

from ..game import Player
from ..live import Job, Unavailable
from ..live.lookups import qr_code, read_rules
from . import languages, limits
from .bans import BANNED
from .framing import text_frame
from .naming import dead_link, name_table
from .outbox import Outbox
from .queue import Queues
from .shared import Shared

_NOBODY = Player("", "")
_PLAY = (requests.MoveRequest, requests.Bet)
"""Nearly all that a server is asked. They have no checks of their own here, and take the shortest way."""
_NEWS: dict[type, str] = {Create: "opened", Join: "sat down at", requests.Leave: "left"}
_STOPPING = lazy_tr("This server is stopping. Connect again and send the same request.")
_encode = msgspec.json.Encoder().encode


class Session:
    """The `Peer` that tables answer."""

    def __init__(self, shared: Shared, address: str, outbox: Outbox) -> None:
        self.address = address
        self.player = _NOBODY
        self.language = languages.LOADED[ENGLISH.tag]
        self.watching: set[str] = set()
        self.reading = asyncio.Lock()
        self.gone = False
        self.blocked = False
        """While it is, no request may be given to `receive`."""
        self.on_unblocked: Callable[[], None] | None = None
        self.send: Callable[[bytes], None] = outbox.send
        self.send_later: Callable[[bytes], None] = outbox.send_later
        self._shared, self._tables = shared, shared.tables
        self._outbox = outbox
        self._token = ""
        self._bans_seen = 0
        self._queues = Queues()
        self._allowance = limits.Allowance(shared.settings, shared.quotas, address)
        self._greeting: asyncio.Task[None] | None = None
        shared.quotas.add_sessions(address, +1)

    @property
    def greeted(self) -> bool:
        return self.player is not _NOBODY

    def newly_banned(self) -> bool:
        bans, seen = self._shared.bans, self._bans_seen
        self._bans_seen = bans.changes
        return seen != bans.changes and bans.covers(self.player.id, self.address)

    def end(self) -> None:
        self.gone, self.on_unblocked = True, None
        if self._greeting:
            self._greeting.cancel()
            self._greeting = None
        self._queues.drop_reads()
        self._shared.quotas.add_sessions(self.address, -1)
        self._tables.forget(self)
        if self.greeted:
            self._shared.activity.news(self.address, self.player, "disconnected", "disconnected.")

    def note(self, kind: str, text: str, about: str = "") -> None:
        """Tell the operator of trouble with this client."""
        self._shared.activity.trouble(self.address, self.player if self.greeted else None, kind, text, about)

    def receive(self, frame: bytes, is_text: bool, arrived: float) -> None:
        request = None
        try:
            if (bucket := self._allowance.requests) and not bucket.take():
                limit = lazy_tr("Requests are limited to {rate} a second.", rate=format(bucket.rate, "g"))
                raise Refusal("rate_limited", limit, lazy_tr("Slow down, and send this one again."))
            if not is_text:
                raise Refusal("bad_request", "That was a binary frame. Send JSON in a text frame.")
            if len(frame) > limits.REQUEST_BYTES:
                raise Refusal("bad_request", f"A request may have {limits.REQUEST_BYTES} bytes. Send a shorter one.")
            request = decode_request(frame)
            if isinstance(request, _PLAY) and self.player is not _NOBODY and not self._tables.closing:
                if self._queues.add(request.table, request, arrived):
                    self._tables.play(self, request, arrived)
            elif (job := self._route(request)) and self._queues.add(_table_of(job), job, arrived):
                self._tables.submit(self, job, arrived)
            self.blocked = self._queues.unanswered >= limits.UNANSWERED
        except Refusal as refusal:
            self._refuse(request, refusal, None if request else requests.request_id(frame))

    def answer(self, request: Job, reply: Reply | Refusal, arrived: float) -> None:
        if type(reply) is Ok and isinstance(request, _PLAY):
            self._outbox.reply(text_frame(_encode(reply)))
            table = request.table
        else:
            self._reply(request, reply)
            table = _table_of(request)
            if isinstance(reply, Unavailable) and not reply.lasting:
                # They would all meet the same outage, each after its own wait.
                for other in self._queues.take_waiting(table):
                    self._refuse(other, reply)
        self._shared.metrics.answered(time.monotonic() - arrived)
        if following := self._queues.advance(table):
            self._tables.submit(self, *following)
        return self._unblock() if self.blocked else None

    def over_quota(self, request: Create | Join | Watch | Say | Bots) -> Refusal | None:
        if isinstance(request, Bots):
            return self._tables.bots.reserve(request.table, self.address, request.count)
        if isinstance(request, Create) and (dead := dead_link(request, self._token)):
            return dead
        if isinstance(request, Join | Watch) and request.table not in self.watching:
            return self._allowance.watch_one_more(len(self.watching))
        return self._allowance.charge(request, late=True)

    def _route(self, request: Request) -> Job | None:
        """Answer a request that needs no table, or return it for the queue. Raises `Refusal`."""
        if isinstance(request, Hello):
            self._hello(request)
            return None
        if self._tables.closing:
            raise Refusal("unavailable", _STOPPING)
        if type(request) is Create:
            name_table(request, self._token)
        if not self.greeted:
            raise Refusal("hello_first", "Send hello, with your name, before any other request.")
        if over := self._allowance.charge(request):
            self._refuse(request, over)
        elif isinstance(request, requests.Ping):
            self._reply(request, Pong(request.id, self._shared.clock()))
        elif isinstance(request, requests.ReadRules):
            with speaking(self.language):
                self._reply(request, read_rules(request))
        elif isinstance(request, requests.Qr):
            self._reply(request, qr_code(request))
        else:
            return request
        return None

    def _unblock(self) -> None:
        self.blocked = False
        if self.on_unblocked:
            asyncio.get_running_loop().call_soon(self.on_unblocked)
            self.on_unblocked = None

    def _hello(self, hello: Hello) -> None:
        if self.greeted:
            raise Refusal("bad_request", "This connection has said hello. Open another to be someone else.")
        language = languages.loaded(hello.lang)
        if (
            language
            and self._shared.bans.tried.is_set()
            and not self._shared.greeter.must_wait(hello.password, self.address)
        ):
            self.language = language
            self._greet(hello)
        else:
            self.blocked = True
            self._greeting = asyncio.create_task(self._greet_in_turn(hello))

    async def _greet_in_turn(self, hello: Hello) -> None:
        self.language = await languages.load(hello.lang)
        await self._shared.bans.tried.wait()
        if self._shared.greeter.must_wait(hello.password, self.address):
            self.note("guessing", "is held back, after too many wrong passwords from there.")
            await self._shared.greeter.wait(self.address)
        self._greet(hello)
        self._unblock()

    def _greet(self, hello: Hello) -> None:
        try:
            welcome, self._token = self._shared.greeter.greet(hello, self.address, self.language.tag)
            if self._shared.bans.covers(welcome.player, self.address):
                raise Refusal("not_allowed", BANNED)
        except Refusal as refusal:
            return self._refuse(hello, refusal)
        self.player = Player(welcome.player, welcome.name)
        self._shared.activity.news(self.address, self.player, "connected", "connected.")
        return self._reply(hello, welcome)

    def _reply(self, request: Request, reply: Reply | Refusal) -> None:
        if isinstance(reply, Refusal):
            return self._refuse(request, reply)
        if did := _NEWS.get(type(request)):
            self._shared.activity.news(self.address, self.player, f"{did} a table", f"{did} {_table_of(request)}.")
        return self.send(text_frame(_encode(reply)))

    def _refuse(self, request: Request | None, refusal: Refusal, unread_id: str | None = None) -> None:
        """The one place where a refusal is put into words: the reader's for the socket, and English for the log."""
        lasting = isinstance(refusal, Unavailable) and refusal.lasting
        with speaking(self.language):
            error = Error(request.id if request else unread_id, refusal.code, refusal.message, lasting)
        self.send(text_frame(_encode(error)))
        self._shared.metrics.refused(refusal.code)
        table, english = _table_of(request), str(refusal)
        what = (str(request.__struct_config__.tag) if request else "a request") + (table and f" at {table}")
        self.note(refusal.code, f"was refused {what}: {refusal.code}. {english}", table or english)


def _table_of(request: Request | None) -> str:
    return getattr(request, "table", None) or ""
