"""One client's conversation: who it is, what it may ask, and where each request goes."""

import asyncio
import hmac
import secrets
import time
from collections.abc import Callable

import msgspec

from blackjack_protocol import Refusal
from blackjack_protocol.errors import ignoring
from blackjack_protocol.names import player_id
from blackjack_protocol.replies import Error, Pong, Reply, Welcome
from blackjack_protocol.requests import (
    PROTOCOL,
    Create,
    Hello,
    Join,
    Ping,
    Request,
    Say,
    Tables,
    Watch,
    decode_request,
    request_id,
)
from blackjack_protocol.rules import RULE_NAMES, make_rules

from ..game import Player
from . import limits
from .features import features
from .framing import text_frame
from .naming import made_up_name
from .shared import Shared

_NOBODY = Player("", "")
_encode = msgspec.json.Encoder().encode


class Session:
    __slots__ = ("_buckets", "_shared", "_token", "_transport", "_unanswered", "gone", "player", "send", "watching")

    def __init__(self, shared: Shared, transport: asyncio.Transport, send: Callable[[bytes], None]) -> None:
        self.player = _NOBODY
        self.watching: set[str] = set()
        self.gone = False
        self.send = send
        self._shared = shared
        self._transport = transport
        self._token = ""
        self._unanswered = 0
        self._buckets: dict[str, limits.Bucket] = {}
        shared.quotas.add_sessions(+1)

    @property
    def greeted(self) -> bool:
        return self.player is not _NOBODY

    def end(self) -> None:
        self.gone = True
        self._shared.quotas.add_sessions(-1)
        self._shared.tables.forget(self)

    def receive(self, frame: bytes, is_text: bool, arrived: float) -> None:
        try:
            if self._shared.settings.rate_limit:
                self._check_rate(self._shared.settings.rate_limit)
            if not is_text:
                raise Refusal("bad_request", "That was a binary frame. Send JSON in a text frame.")
            if len(frame) > limits.REQUEST_BYTES:
                raise Refusal("bad_request", f"A request may have {limits.REQUEST_BYTES} bytes. Send a shorter one.")
            self._route(decode_request(frame), arrived)
        except Refusal as refusal:
            self._reply(Error(request_id(frame), refusal.code, refusal.message))

    def answer(self, reply: Reply, arrived: float) -> None:
        self._reply(reply)
        self._shared.metrics.answered(time.monotonic() - arrived)
        self._unanswered -= 1
        if self._unanswered == limits.UNANSWERED - 1 and not self._transport.is_closing():
            self._transport.resume_reading()

    def over_quota(self, request: Create | Join | Watch) -> Refusal | None:
        settings = self._shared.settings
        if not isinstance(request, Create):
            if request.table not in self.watching and len(self.watching) >= settings.most_watched:
                most = settings.most_watched
                return Refusal("limit_reached", f"A connection may watch {most} tables. Unwatch one first.")
        elif settings.rate_limit:
            address = (self._transport.get_extra_info("peername") or ("",))[0]
            if not (self._within("create", *limits.TABLES_A_CONNECTION) and self._shared.quotas.take_creation(address)):
                return Refusal("limit_reached", "You have opened too many tables. Use one of them, or wait a minute.")
        return None

    def _reply(self, reply: Reply) -> None:
        self.send(text_frame(_encode(reply)))
        if type(reply) is Error:
            self._shared.metrics.refused(reply.code)

    def _within(self, limit: str, rate: float, burst: float) -> bool:
        if limit not in self._buckets:
            self._buckets[limit] = limits.Bucket(rate, burst)
        return self._buckets[limit].take()

    def _check_rate(self, rate: float) -> None:
        if not self._within("requests", rate, max(rate * limits.BURST_SECONDS, 2)):
            raise Refusal("rate_limited", f"Slow down to {rate:g} requests a second, and send this one again.")

    def _route(self, request: Request, arrived: float) -> None:
        if isinstance(request, Hello):
            return self._greet(request)
        if self._shared.tables.closing:
            raise Refusal("unavailable", "This server is stopping. Connect again and send the same request.")
        if type(request) is Create:
            _check_form(request)
        if self.player is _NOBODY:
            raise Refusal("hello_first", "Send hello, with your name, before any other request.")
        if isinstance(request, Ping):
            return self._reply(Pong(request.id, self._shared.clock()))
        if type(request) is Say and self._shared.settings.rate_limit and not self._within("chat", *limits.CHAT):
            raise Refusal("rate_limited", "You are chatting too fast. Wait a second and say it again.")
        self._unanswered += 1
        if self._unanswered == limits.UNANSWERED and not self._transport.is_closing():
            self._transport.pause_reading()
        if isinstance(request, Tables):
            return self._shared.tasks.spawn(self._list_tables(request, arrived))
        if request.table is None:
            request.table = made_up_name(self._token, request.id, private=bool(request.private))
        return self._shared.tables[request.table].submit(self, request, arrived)

    def _greet(self, hello: Hello) -> None:
        shared = self._shared
        if self.greeted:
            raise Refusal("bad_request", "This connection has said hello. Open another to be someone else.")
        if hello.protocol != PROTOCOL:
            raise Refusal("unsupported_protocol", f"This server speaks protocol {PROTOCOL}. Use a client that does.")
        password = shared.settings.password
        if password and not hmac.compare_digest((hello.password or "").encode(), password.encode(errors="replace")):
            wrong = "That password is wrong." if hello.password else "This server has a password."
            raise Refusal("bad_password", f"{wrong} Ask its host, and set BLACKJACK_PASSWORD.")
        self._token = hello.token or secrets.token_hex(32)
        self.player = Player(player_id(self._token), hello.name)
        about = shared.clock(), shared.url, features(shared.settings), shared.site.version
        self._reply(Welcome(hello.id, PROTOCOL, self.player.id, hello.name, self._token, *about))

    async def _list_tables(self, request: Tables, arrived: float) -> None:
        self.answer(await self._shared.tables.listing(request), arrived)


def _check_form(request: Create) -> None:
    """Raise the `bad_request` that the decoder cannot see, since it comes before every other code."""
    if request.private and request.table:
        raise Refusal("bad_request", "A private table cannot choose its name. Leave the name out.")
    for name, value in (request.rules or {}).items():
        if name in RULE_NAMES:
            with ignoring("bad_rules"):
                make_rules(overrides={name: value})
