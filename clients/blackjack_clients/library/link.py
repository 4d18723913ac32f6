"""One connection that outlives its sockets: it reconnects, and resends what was not answered."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import AsyncIterator
from typing import Protocol, TypeVar, cast

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from blackjack_protocol import BlackjackError, Commit, Refusal
from blackjack_protocol.errors import Code
from blackjack_protocol.text import lazy_tr, tr
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire import replies
from blackjack_protocol.wire.replies import Closed, Error, Reply, Said, Scenes, ServerMessage, Snapshot, Welcome
from blackjack_protocol.wire.requests import UNREADABLE, Hello, History, Request

from .dialing import backoff, proxy_for, why_unreachable

TableMessage = Commit | Snapshot | Said | Closed
R = TypeVar("R")

TIMEOUT_SECONDS = 8.0
"""For requests that are no part of play. Those that are wait out an outage."""
PING_SECONDS = 4.0
"""A silent connection is noticed within twice this."""
_OPEN_SECONDS = 5.0
_SOCKET_FAILURES = (OSError, WebSocketException, EOFError, ImportError)

# At debug level websockets logs frames, and with them tokens, so it gets a logger that stays quiet.
_quiet = logging.getLogger("blackjack.websockets.client")
_quiet.setLevel(logging.CRITICAL)

_decode = msgspec.json.Decoder(ServerMessage).decode


class Unreachable(BlackjackError):
    """The server could not be reached in time, or the connection has been closed for good."""


class Listener(Protocol):
    def receive(self, message: TableMessage) -> None: ...

    def resync(self, table: str | None) -> None:
        """Commits may have been missed: at this table or, with None, at all."""

    def link_changed(self, online: bool) -> None: ...

    def link_ended(self, error: BlackjackError | None) -> None: ...


class _Envelope(msgspec.Struct):
    type: str = ""
    id: str | None = None
    table: str | None = None


class _Numbered(msgspec.Struct):
    seq: int


def new_id() -> str:
    return secrets.token_hex(12)


def retry_delay(attempt: int, seconds_away: float) -> float:
    """The jittered wait before another try: under 2 s for the first minute, then up to 10 s."""
    return backoff(attempt, 0.1, 1.5 if seconds_away < 60 else 10, jitter=True)


class Link:
    welcome: Welcome

    def __init__(self, url: str, hello: Hello, listener: Listener) -> None:
        self.url = url
        self.online = False
        self.clock_offset = 0
        self._hello = hello
        self._listener = listener
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Reply]]] = {}
        self._task: asyncio.Task[None] | None = None
        self._ended: BlackjackError | None = None

    async def open(self) -> None:
        try:
            socket = await self._connect()
        except _SOCKET_FAILURES as error:
            unreachable = lazy_tr("Cannot reach a server at {url}.", url=self.url)
            raise Unreachable(unreachable, *why_unreachable(self.url, error)) from None
        self.online = True
        self._task = asyncio.create_task(self._stay_connected(socket))
        try:
            # A task that is cancelled before it has started would never close the socket.
            await asyncio.sleep(0)
        except asyncio.CancelledError:
            self._task.cancel()
            raise

    async def close(self) -> None:
        self._end(None)
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def request(self, request: Request, expected: type[R], timeout: float | None = None) -> R:
        """Send a request, with the same `id` as often as it takes or until `timeout` seconds have passed."""
        frame, began, attempt = msgspec.json.encode(request), time.monotonic(), 0
        failure: BlackjackError | None = None
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while isinstance(reply := await self._exchange(request.id, frame), Error):
                    failure = _refusal(reply)
                    if reply.lasting or reply.code not in ("unavailable", "rate_limited"):
                        break
                    await asyncio.sleep(retry_delay(attempt, time.monotonic() - began))
                    attempt += 1
                else:
                    if isinstance(reply, expected):
                        return reply
                    if isinstance(reply, replies.Odds):
                        raise Refusal("wrong_phase", lazy_tr("No hand is being played. Place a bet first."))
                    if isinstance(reply, replies.Advice):
                        raise Refusal("wrong_phase", "A round is being played. Ask for the odds before the bet.")
                    raise Unreachable(lazy_tr("The server gave a reply of the wrong kind. Check the address."))
        raise failure or Unreachable(lazy_tr("The server at {url} does not answer. Try again later.", url=self.url))

    async def history(self, table: str, after: int, round: int | None = None) -> AsyncIterator[bytes]:
        while True:
            page = await self.request(History(new_id(), table, after, round), replies.History, TIMEOUT_SECONDS)
            for commit in page.commits:
                yield bytes(commit)
            if not (page.more and page.commits):
                return
            after = msgspec.json.decode(page.commits[-1], type=_Numbered).seq

    async def _exchange(self, request_id: str, frame: bytes) -> Reply:
        if self._ended:
            raise self._ended
        reply = asyncio.get_running_loop().create_future()
        self._unanswered[request_id] = (frame, reply)
        try:
            if self._socket:
                with contextlib.suppress(ConnectionClosed):
                    await self._socket.send(frame, text=True)
            return cast(Reply, await reply)
        finally:
            self._unanswered.pop(request_id, None)

    async def _connect(self) -> ClientConnection:
        async with asyncio.timeout(_OPEN_SECONDS):
            socket = await connect(
                self.url,
                compression=None,
                proxy=proxy_for(self.url),
                ping_interval=PING_SECONDS,
                ping_timeout=PING_SECONDS,
                close_timeout=0.5,
                logger=_quiet,
            )
            try:
                await socket.send(msgspec.json.encode(self._hello), text=True)
                while not isinstance(reply := _read(await socket.recv(decode=False)), Welcome):
                    if isinstance(reply, Error):
                        raise _refusal(reply)
            except BaseException:
                socket.transport.abort()
                raise
        self.welcome, self.clock_offset = reply, reply.at - time.time_ns() // 1_000_000
        return socket

    async def _stay_connected(self, socket: ClientConnection) -> None:
        lost_at, attempt = 0.0, 0
        while True:
            connected_at = time.monotonic()
            await self._read_until_closed(socket)
            self._set_online(False)
            self._listener.resync(None)
            # A server that accepts and then closes at once does not earn a fresh start.
            if time.monotonic() - connected_at > 2 or not attempt:
                lost_at, attempt = time.monotonic(), 0
            while True:
                await asyncio.sleep(retry_delay(attempt, time.monotonic() - lost_at))
                attempt += 1
                try:
                    socket = await self._connect()
                    break
                except Refusal as refusal:
                    return self._end(refusal)
                except _SOCKET_FAILURES:
                    pass

    async def _read_until_closed(self, socket: ClientConnection) -> None:
        self._socket = socket
        try:
            with contextlib.suppress(ConnectionClosed):
                for frame, _ in list(self._unanswered.values()):
                    await socket.send(frame, text=True)
                if not self._unanswered:
                    self._set_online(True)
                while True:
                    self._dispatch(_read(await socket.recv(decode=False)))
        finally:
            self._socket = None
            await socket.close()

    def _dispatch(self, message: ServerMessage | _Envelope) -> None:
        if isinstance(message, Commit | Said | Closed) or (isinstance(message, Snapshot) and message.id is None):
            self._listener.receive(message)
            return
        if isinstance(message, Scenes):
            return
        waiting = self._unanswered.get(message.id or "")
        if isinstance(message, _Envelope):
            if not waiting and message.type in ("commit", "snapshot") and message.table:
                self._listener.resync(message.table)
            if message.type not in ("snapshot", "tables", "advice"):
                return
            message = Error(message.id, "unsupported_protocol", tr("The server is newer than this client. Upgrade it."))
        if waiting and not waiting[1].done():
            self._set_online(not (isinstance(message, Error) and message.code == "unavailable" and not message.lasting))
            waiting[1].set_result(message)

    def _set_online(self, online: bool) -> None:
        if online != self.online:
            self.online = online
            self._listener.link_changed(online)

    def _end(self, error: BlackjackError | None) -> None:
        self._ended = self._ended or error or Unreachable(lazy_tr("This connection has been closed. Connect again."))
        for _, reply in self._unanswered.values():
            if not reply.done():
                reply.set_exception(self._ended)
        self._listener.link_ended(error)


def _read(frame: bytes) -> ServerMessage | _Envelope:
    """A message or, where it is unknown to this client, as much as can be told about it."""
    try:
        return _decode(frame)
    except UNREADABLE:
        with contextlib.suppress(*UNREADABLE):
            return msgspec.json.decode(frame, type=_Envelope)
        return _Envelope()


def _refusal(error: Error) -> Refusal:
    return Refusal(cast(Code, error.code), printable(error.message))
