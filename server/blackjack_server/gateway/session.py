"""One client's conversation: who it is, what it may ask, and where each request goes."""

import asyncio
import secrets
import time
from collections.abc import Callable

import msgspec

from blackjack_protocol import Refusal
from blackjack_protocol.errors import ignoring
from blackjack_protocol.rules import RULE_NAMES, make_rules
from blackjack_protocol.wire.mini_app import user_token
from blackjack_protocol.wire.names import player_id
from blackjack_protocol.wire.replies import Error, Ok, Pong, Reply, Welcome
from blackjack_protocol.wire.requests import (
    PROTOCOL,
    Bet,
    Bots,
    Change,
    Create,
    Drill,
    Hello,
    Join,
    Leave,
    MoveRequest,
    Ping,
    Qr,
    ReadRules,
    Request,
    Review,
    Say,
    Watch,
    decode_request,
    request_id,
)

from ..game import Player
from ..live import Job
from ..live.lookups import qr_code, read_rules
from . import limits
from .features import features
from .framing import text_frame
from .naming import made_up_name
from .outbox import Outbox
from .shared import Shared

_NOBODY = Player("", "")
_AT_ONCE = (Ping, ReadRules, Qr)
_PLAY = (MoveRequest, Bet)
"""Nearly all that a server is asked. They have no checks of their own here, and take the shortest way."""
_NEWS: dict[type, str] = {Create: "opened", Join: "sat down at", Leave: "left"}
_LEARNING: dict[type, limits.Rate] = {Review: limits.REVIEWS_AN_ADDRESS, Drill: limits.DRILLS_AN_ADDRESS}
_encode = msgspec.json.Encoder().encode


class Session:
    """A table is handed one of its requests at a time. So they stay in order, and others' go in between."""

    __slots__ = (
        "_buckets",
        "_greeting",
        "_outbox",
        "_shared",
        "_token",
        "_unanswered",
        "_waiting",
        "address",
        "blocked",
        "gone",
        "on_unblocked",
        "player",
        "reading",
        "send",
        "send_later",
        "watching",
    )

    def __init__(self, shared: Shared, address: str, outbox: Outbox) -> None:
        self.address = address
        self.player = _NOBODY
        self.watching: set[str] = set()
        self.reading = asyncio.Lock()
        self.gone = False
        self.blocked = False
        """While it is, no request may be given to `receive`."""
        self.on_unblocked: Callable[[], None] | None = None
        self.send: Callable[[bytes], None] = outbox.send
        self.send_later: Callable[[bytes], None] = outbox.send_later
        self._shared = shared
        self._outbox = outbox
        self._token = ""
        self._unanswered = 0
        self._waiting: dict[str, list[tuple[Job, float]]] = {}
        """For each table that has a request in hand, those behind it."""
        self._greeting: asyncio.Task[None] | None = None
        self._buckets = limits.Buckets()
        shared.quotas.add_sessions(+1)

    @property
    def greeted(self) -> bool:
        return self.player is not _NOBODY

    def end(self) -> None:
        self.gone, self.on_unblocked = True, None
        if self._greeting:
            self._greeting.cancel()
            self._greeting = None
        for waiting in self._waiting.values():
            waiting[:] = [job for job in waiting if isinstance(job[0], Change | Say)]
        self._shared.quotas.add_sessions(-1)
        self._shared.tables.forget(self)
        if self.greeted:
            self._shared.activity.news(self.address, self.player, "disconnected", "disconnected.")

    def note(self, kind: str, text: str, about: str = "") -> None:
        """Tell the operator of trouble with this client."""
        self._shared.activity.trouble(self.address, self.player if self.greeted else None, kind, text, about)

    def receive(self, frame: bytes, is_text: bool, arrived: float) -> None:
        request = None
        try:
            if (rate := self._shared.settings.rate_limit) and not self._buckets.take(limits.requests(rate)):
                raise Refusal("rate_limited", f"Slow down to {rate:g} requests a second, and send this one again.")
            if not is_text:
                raise Refusal("bad_request", "That was a binary frame. Send JSON in a text frame.")
            if len(frame) > limits.REQUEST_BYTES:
                raise Refusal("bad_request", f"A request may have {limits.REQUEST_BYTES} bytes. Send a shorter one.")
            request = decode_request(frame)
            if isinstance(request, _PLAY) and self.player is not _NOBODY and not self._shared.tables.closing:
                self._submit(request.table, request, arrived)
            else:
                self._route(request, arrived)
        except Refusal as refusal:
            self._reply(request, Error(request.id if request else request_id(frame), refusal.code, refusal.message))

    def answer(self, request: Job, reply: Reply, arrived: float) -> None:
        if type(reply) is Ok and isinstance(request, _PLAY):
            self._outbox.reply(text_frame(_encode(reply)))
            table = request.table
        else:
            self._reply(request, reply)
            table = _table_of(request)
        self._shared.metrics.answered(time.monotonic() - arrived)
        self._unanswered -= 1
        waiting = self._waiting[table]
        if waiting and type(reply) is Error and reply.code == "unavailable" and not reply.lasting:
            # They would all meet the same outage, each after its own wait.
            for other, _ in waiting:
                self._reply(other, Error(other.id, reply.code, reply.message))
            self._unanswered -= len(waiting)
            waiting.clear()
        if waiting:
            self._shared.tables.submit(self, *waiting.pop(0))
        else:
            del self._waiting[table]
        if self.blocked:
            self._unblock()

    def over_quota(self, request: Create | Join | Watch | Say) -> Refusal | None:
        settings, quotas = self._shared.settings, self._shared.quotas
        match request:
            case Join() | Watch() if request.table not in self.watching and len(self.watching) >= settings.most_watched:
                most = settings.most_watched
                return Refusal("limit_reached", f"A connection may watch {most} tables. Unwatch one first.")
            case Create() if settings.rate_limit and not (
                self._buckets.take(limits.TABLES_A_CONNECTION) and quotas.take(limits.TABLES_AN_ADDRESS, self.address)
            ):
                return Refusal("limit_reached", "You have opened too many tables. Use one of them, or wait a minute.")
            case Say() if settings.rate_limit and not quotas.take(limits.CHAT_A_TABLE, request.table):
                return Refusal("rate_limited", "This table's chat is too busy. Wait a second and say it again.")
        return None

    async def keep_bots(self, request: Bots) -> None:
        shared = self._shared
        if shared.settings.rate_limit and not shared.quotas.take(limits.BOT_ORDERS_AN_ADDRESS, self.address):
            raise Refusal("rate_limited", "You are changing the bots too fast. Wait a moment and ask again.")
        await shared.bots.set(request.table, self.player.id, self._token, self.address, request.count)

    def _unblock(self) -> None:
        self.blocked = False
        if self.on_unblocked:
            asyncio.get_running_loop().call_soon(self.on_unblocked)
            self.on_unblocked = None

    def _reply(self, request: Request | None, reply: Reply) -> None:
        self.send(text_frame(_encode(reply)))
        if type(reply) is Error:
            self._shared.metrics.refused(reply.code)
            table = _table_of(request)
            what = (str(request.__struct_config__.tag) if request else "a request") + (table and f" at {table}")
            self.note(reply.code, f"was refused {what}: {reply.code}. {reply.message}", table or reply.message)
        elif did := _NEWS.get(type(request)):
            self._shared.activity.news(self.address, self.player, f"{did} a table", f"{did} {_table_of(request)}.")

    def _route(self, request: Request, arrived: float) -> None:
        if isinstance(request, Hello):
            return self._hello(request)
        shared = self._shared
        if shared.tables.closing:
            raise Refusal("unavailable", "This server is stopping. Connect again and send the same request.")
        if type(request) is Create:
            _check_form(request)
            request.table = request.table or made_up_name(self._token, request.id, private=bool(request.private))
        if self.player is _NOBODY:
            raise Refusal("hello_first", "Send hello, with your name, before any other request.")
        if isinstance(request, _AT_ONCE):
            return self._reply(request, self._look_up(request))
        if type(request) is Say and shared.settings.rate_limit and not self._buckets.take(limits.CHAT_A_CONNECTION):
            raise Refusal("rate_limited", "You are chatting too fast. Wait a second and say it again.")
        if (
            (rate := _LEARNING.get(type(request)))
            and shared.settings.rate_limit
            and not shared.quotas.take(rate, self.address)
        ):
            raise Refusal("rate_limited", f"That is too many {rate.name} from your address. Wait, and ask again.")
        return self._submit(_table_of(request), request, arrived)

    def _submit(self, table: str, request: Job, arrived: float) -> None:
        self._unanswered += 1
        self.blocked = self._unanswered >= limits.UNANSWERED
        if table in self._waiting:
            self._waiting[table].append((request, arrived))
        else:
            self._waiting[table] = []
            self._shared.tables.submit(self, request, arrived)

    def _look_up(self, request: Ping | ReadRules | Qr) -> Reply:
        if isinstance(request, Ping):
            return Pong(request.id, self._shared.clock())
        shared = self._shared
        if (
            request.text
            and shared.settings.rate_limit
            and not shared.quotas.take(limits.LOOK_UPS_AN_ADDRESS, self.address)
        ):
            raise Refusal("rate_limited", "You are looking things up too fast. Wait a second and ask again.")
        return read_rules(request) if isinstance(request, ReadRules) else qr_code(request)

    def _hello(self, hello: Hello) -> None:
        if self.greeted:
            raise Refusal("bad_request", "This connection has said hello. Open another to be someone else.")
        if hello.protocol != PROTOCOL:
            raise Refusal("unsupported_protocol", f"This server speaks protocol {PROTOCOL}. Use a client that does.")
        if self._shared.password.must_wait(hello.password, self.address):
            self.note("guessing", "is held back, after too many wrong passwords from there.")
            self.blocked = True
            self._greeting = asyncio.create_task(self._greet_in_turn(hello))
        else:
            self._greet(hello)

    async def _greet_in_turn(self, hello: Hello) -> None:
        await self._shared.password.wait(self.address)
        try:
            self._greet(hello)
        except Refusal as refusal:
            self._reply(hello, Error(hello.id, refusal.code, refusal.message))
        self._unblock()

    def _greet(self, hello: Hello) -> None:
        shared = self._shared
        if hello.telegram is None:
            shared.password.check(hello.password, self.address)
            self._token = lasting_token = hello.token or secrets.token_hex(32)
            name = hello.name
        elif key := shared.settings.telegram:
            user = key.user_of(hello.telegram, shared.clock())
            self._token, lasting_token, name = user_token(key.secret, user.id), "", user.name
        else:
            cure = "Play in the chat, or ask its host to set BLACKJACK_TELEGRAM_KEY."
            raise Refusal("bad_password", f"This server is not set up for Telegram's Mini App. {cure}")
        self.player = Player(player_id(self._token), name)
        about = shared.clock(), shared.url, features(shared.settings), shared.site.version
        self._reply(hello, Welcome(hello.id, PROTOCOL, self.player.id, name, lasting_token, *about))
        shared.activity.news(self.address, self.player, "connected", "connected.")


def _table_of(request: Request | None) -> str:
    return getattr(request, "table", None) or ""


def _check_form(request: Create) -> None:
    """Raise the `bad_request` that the decoder cannot see, since it comes before every other code."""
    if request.private and request.table:
        raise Refusal("bad_request", "A private table cannot choose its name. Leave the name out.")
    for name, value in (request.rules or {}).items():
        if name in RULE_NAMES:
            with ignoring("bad_rules"):
                make_rules(overrides={name: value})
