"""Commands for one Redis node, sent in batches: all that came while the last batch was out.

redis-py makes the connection, with its TLS and login, and then hands over the socket. Its own reader, with a task
and a timer for each batch, cost a seventh of a move's CPU.
"""

import asyncio
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError, InvalidResponse, ReadOnlyError

from ...tasks import resolve
from ..interface import TIMEOUT_SECONDS

_FEW, _MOST_IN_A_BATCH = 2, 1000
_SHORTEST_REPLY = len(b":1\r\n")

pack: Callable[[Any], bytes] = hiredis.pack_command

Then = Callable[[Any], None]
"""Is given a command's result. It must not raise."""


def _borrow(connection: Any) -> tuple[asyncio.Transport, Callable[[str], Exception], Callable[[], None]]:
    """A connection's socket, its parser of errors, and its closer, which also keeps it from being collected.

    Nothing else touches redis-py's private parts. Its minor version is pinned for these three.
    """
    return connection._writer.transport, connection._parser.parse_error, connection._close


class _Socket(asyncio.Protocol):
    """Gathers a batch's replies, and passes on either all of them or what went wrong."""

    def __init__(
        self, connection: AbstractConnection, done: Callable[[list[Any]], None], lost: Callable[[Exception], None]
    ) -> None:
        self.demoted = False
        self.broken: Exception | None = None
        self._done, self._lost = done, lost
        self._reader = hiredis.Reader(protocolError=InvalidResponse, replyError=self._error)
        self._replies: list[Any] = []
        self._expected = 0
        self._transport, self._parse_error, self._close = _borrow(connection)
        self._transport.set_protocol(self)
        # TLS takes in bytes without a word of it, and Windows has no such option.
        plain = sys.platform == "linux" and not self._transport.get_extra_info("sslcontext")
        self._tcp: socket.socket | None = self._transport.get_extra_info("socket") if plain else None
        self._low_water = 1

    def send(self, commands: list[bytes], *, ends_late: bool) -> None:
        """If the last reply comes later than the others, they are not worth a wake-up of their own."""
        self._expected = len(commands)
        if self._transport.is_closing():
            return self.connection_lost(None)
        self._wake_at(_SHORTEST_REPLY * len(commands) if ends_late else 1)
        return self._transport.write(b"".join(commands))

    def _wake_at(self, size: int) -> None:
        if size != self._low_water and self._tcp:
            self._tcp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, size)
            self._low_water = size

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        replies, next_reply = self._replies, self._reader.gets
        try:
            while (reply := next_reply()) is not False:
                replies.append(reply)
        except InvalidResponse as error:
            self.broken = error
        if self.broken or len(replies) > self._expected:
            self._lost(self.broken or ConnectionError("it spoke out of turn"))
        elif replies and len(replies) == self._expected:
            self._replies, self._expected = [], 0
            self._done(replies)
        else:
            self._wake_at(1)

    def _error(self, text: str) -> Exception:
        error = self._parse_error(text)
        self.demoted |= isinstance(error, ReadOnlyError)
        if isinstance(error, ConnectionError):  # Such as a Redis that is loading, or wants a login.
            self.broken = error
        return error

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost(ConnectionError(str(exc or "Connection closed by server")))

    def close(self) -> None:
        self._done, self._lost = lambda _: None, lambda _: None
        self._transport.abort()
        self._close()


class Guard(Protocol):
    """Adds two commands to a batch, or none, and judges the batch by their replies."""

    def trailer(self) -> list[bytes]: ...

    def objection(self, first: Any, second: Any, began: float, /) -> Exception | None: ...


class Batcher:
    """A command's result is its reply or, if its batch failed, the error."""

    def __init__(
        self,
        connect: Callable[[], Awaitable[AbstractConnection]],
        note_call: Callable[[float, bool], None] = lambda _seconds, _failed: None,
        dropped: Callable[[], None] = lambda: None,
        guard: Guard | None = None,
    ) -> None:
        self._connect, self._note_call, self._dropped, self._guard = connect, note_call, dropped, guard
        self._loop = asyncio.get_running_loop()
        self._socket: _Socket | None = None
        self._connecting: asyncio.Task[None] | None = None
        self._out: list[bytes] = []
        self._queued: list[bytes] = []
        self._waiting: list[Then] = []
        """For the commands that are out, and then for those that are queued."""
        self._began = 0.0
        self._may_resend = self._closed = False
        self._in_company = False
        """While commands come many at a time, a batch waits for the end of the loop's tick."""
        self._gathering: asyncio.Handle | None = None
        self._watching: asyncio.TimerHandle | None = None

    def send(self, *command: str | bytes | int) -> asyncio.Future[Any]:
        reply = self._loop.create_future()
        self.put(pack(command), partial(resolve, reply))
        return reply

    def put(self, packed: bytes, then: Then) -> None:
        self._queued.append(packed)
        self._waiting.append(then)
        if self._out or self._gathering:
            return
        if self._in_company or not self._socket:
            self._gathering = self._loop.call_soon(self._send_batch)
        else:
            self._send_batch()

    def _send_batch(self) -> None:
        self._gathering = None
        if self._closed:
            self._fail_all(ConnectionError("the connection was given up"))
        elif self._queued:
            self._out, self._queued = self._queued[:_MOST_IN_A_BATCH], self._queued[_MOST_IN_A_BATCH:]
            self._began, self._may_resend = time.monotonic(), self._socket is not None
            self._watching = self._watching or self._loop.call_later(TIMEOUT_SECONDS, self._watch)
            if self._socket:
                self._write(self._socket)
            else:
                self._connecting = self._loop.create_task(self._connect_and_send())

    async def _connect_and_send(self) -> None:
        try:
            self._socket = _Socket(await self._connect(), self._answered, self._lost)
        except Exception as error:
            self._connecting = None
            self._fail_batch(error.with_traceback(None))
        else:
            self._connecting = None
            self._write(self._socket)

    def _write(self, to: _Socket) -> None:
        trailer = self._guard.trailer() if self._guard else []
        to.send(self._out + trailer, ends_late=bool(trailer))

    def _answered(self, replies: list[Any]) -> None:
        now, objection = time.monotonic(), None
        if self._guard and len(replies) > len(self._out):
            last = replies.pop()
            if objection := self._guard.objection(replies.pop(), last, self._began):
                replies = [reply if isinstance(reply, Exception) else objection for reply in replies]
        self._note_call(now - self._began, objection is not None)
        waiting, self._waiting, self._out = self._waiting, self._waiting[len(replies) :], []
        self._in_company = len(self._waiting) + len(replies) > _FEW
        if self._socket and self._socket.demoted:
            self._drop()  # After a failover, a new connection finds the new primary behind the same name.
        if self._queued:
            self._send_batch()
        for then, reply in zip(waiting, replies, strict=False):
            then(reply)

    def reconnect(self) -> None:
        """The next batch makes a new connection. One that is out fails."""
        self._drop()
        self._fail_all(ConnectionError("the connection was given up"))

    def _lost(self, error: Exception) -> None:
        if self._out and not self._may_resend:
            return self._fail_batch(error)
        # It may just have been cut while idle.
        self._note_call(0, True)
        self._drop()
        if self._out:
            self._may_resend = False
            self._connecting = self._loop.create_task(self._connect_and_send())
        return None

    def _watch(self) -> None:
        """One timer serves every batch that is sent while it runs."""
        self._watching = None
        if self._out and (left := self._began + TIMEOUT_SECONDS - time.monotonic()) > 0:
            self._watching = self._loop.call_later(max(left, 0.001), self._watch)
        elif self._out:
            self._fail_batch(TimeoutError())

    def _fail_batch(self, error: Exception) -> None:
        """What queued up behind it fails with it, so that no wait outlasts one timeout."""
        self._note_call(0, True)
        self._drop()
        self._fail_all(error)

    def _fail_all(self, error: Exception) -> None:
        waiting, self._out, self._queued, self._waiting = self._waiting, [], [], []
        for then in waiting:
            then(error)

    def _drop(self) -> None:
        if self._connecting:
            self._connecting.cancel()
        if self._socket:
            self._socket.close()
        self._socket = self._connecting = None
        self._dropped()

    async def close(self) -> None:
        self._closed, connecting = True, self._connecting
        for timer in filter(None, (self._gathering, self._watching)):
            timer.cancel()
        self._drop()
        self._send_batch()
        if connecting:
            await asyncio.wait([connecting])
