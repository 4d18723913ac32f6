"""One client's conversation: who it is, what it may ask, and where each request goes."""

import hmac
import secrets
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from blackjack_protocol import Refusal
from blackjack_protocol.names import player_id
from blackjack_protocol.replies import Error, Welcome
from blackjack_protocol.requests import (
    PROTOCOL,
    Create,
    Hello,
    Request,
    Say,
    TableRequest,
    Tables,
    decode_request,
    request_id,
)

from ..game import Player
from ..live import STORE_AWAY, framed, made_up_name
from ..store import StoreUnavailable
from . import limits

if TYPE_CHECKING:
    from .connection import Connection
    from .server import Server

_NOBODY = Player("", "")


class Session:
    __slots__ = ("_buckets", "_connection", "_server", "_token", "_unanswered", "gone", "player", "send", "watching")

    def __init__(self, server: "Server", connection: "Connection") -> None:
        self.player = _NOBODY
        self.watching: set[str] = set()
        self.gone = False
        self.send: Callable[[bytes], None] = connection.send
        self._server = server
        self._connection = connection
        self._token = ""
        self._unanswered = 0
        self._buckets: dict[str, limits.Bucket] = {}
        server.count_session(+1)

    @property
    def greeted(self) -> bool:
        return self.player is not _NOBODY

    def end(self) -> None:
        self.gone = True
        self._server.count_session(-1)
        self._server.tables.forget(self)

    def receive(self, frame: bytes, is_text: bool, arrived: float) -> None:
        try:
            if self._server.settings.rate_limit:
                self._check_rate(self._server.settings.rate_limit)
            if not is_text:
                raise Refusal("bad_request", "That was a binary frame. Send JSON in a text frame.")
            if len(frame) > limits.REQUEST_BYTES:
                raise Refusal("bad_request", f"A request may have {limits.REQUEST_BYTES} bytes. Send a shorter one.")
            self._route(decode_request(frame), arrived)
        except Refusal as refusal:
            self._server.metrics.refused(refusal.code)
            self.send(framed(Error(request_id(frame), refusal.code, refusal.message)))

    def answer(self, frames: bytes, arrived: float) -> None:
        self.send(frames)
        self._server.metrics.answered(time.monotonic() - arrived)
        self._unanswered -= 1
        if self._unanswered == limits.UNANSWERED - 1 and not self._connection.transport.is_closing():
            self._connection.transport.resume_reading()

    def check_quota(self, request: TableRequest) -> None:
        server = self._server
        if not isinstance(request, Create):
            if request.table not in self.watching and len(self.watching) >= server.settings.most_watched:
                most = server.settings.most_watched
                raise Refusal("limit_reached", f"A connection may watch {most} tables. Unwatch one first.")
        elif server.settings.rate_limit:
            address = (self._connection.transport.get_extra_info("peername") or ("",))[0]
            shared = server.creations.setdefault(address, limits.Bucket(*limits.TABLES_AN_ADDRESS))
            if not (self._within("create", *limits.TABLES_A_CONNECTION) and shared.take()):
                raise Refusal("limit_reached", "You have opened too many tables. Use one of them, or wait a minute.")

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
        if self._server.stopping:
            raise Refusal("unavailable", "This server is stopping. Connect again and send the same request.")
        if type(request) is Create and request.private and request.table:
            raise Refusal("bad_request", "A private table cannot choose its name. Leave the name out.")
        if self.player is _NOBODY:
            raise Refusal("hello_first", "Send hello, with your name, before any other request.")
        if type(request) is Say and self._server.settings.rate_limit and not self._within("chat", *limits.CHAT):
            raise Refusal("rate_limited", "You are chatting too fast. Wait a second and say it again.")
        self._unanswered += 1
        if self._unanswered == limits.UNANSWERED and not self._connection.transport.is_closing():
            self._connection.transport.pause_reading()
        if isinstance(request, Tables):
            return self._server.spawn(self._list_tables(request, arrived))
        if request.table is None:
            request.table = made_up_name(self._token, request.id, private=bool(request.private))
        return self._server.tables[request.table].submit(self, request, arrived)

    def _greet(self, hello: Hello) -> None:
        server = self._server
        if self.greeted:
            raise Refusal("bad_request", "This connection has said hello. Open another to be someone else.")
        if hello.protocol != PROTOCOL:
            raise Refusal("unsupported_protocol", f"This server speaks protocol {PROTOCOL}. Use a client that does.")
        password = server.settings.password
        if password and not hmac.compare_digest((hello.password or "").encode(), password.encode(errors="replace")):
            wrong = "That password is wrong." if hello.password else "This server has a password."
            raise Refusal("bad_password", f"{wrong} Ask its host, and set BLACKJACK_PASSWORD.")
        self._token = hello.token or secrets.token_hex(32)
        self.player = Player(player_id(self._token), hello.name)
        at = server.tables.clock()
        self.send(framed(Welcome(hello.id, PROTOCOL, self.player.id, hello.name, self._token, at, server.url)))

    async def _list_tables(self, request: Tables, arrived: float) -> None:
        try:
            self.answer(framed(await self._server.tables.listing(request)), arrived)
        except StoreUnavailable:
            self._server.metrics.refused("unavailable")
            self.answer(framed(Error(request.id, "unavailable", STORE_AWAY)), arrived)
