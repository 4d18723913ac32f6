"""One socket, driven through websockets' sans-I/O layer.

Its asyncio layer would cost two tasks and a queue for each connection, and a write for each frame.
"""

import asyncio
import contextlib
import logging
import time
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from . import limits
from .http import respond
from .session import Session
from .shared import Shared

# At debug level websockets logs frames, and with them tokens, so it gets a logger that stays quiet.
_quiet = logging.getLogger("blackjack.websockets")
_quiet.setLevel(logging.WARNING)

_LINGER_SECONDS = 2
_OPEN, _TEXT = State.OPEN, Opcode.TEXT
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class Connection(asyncio.Protocol):
    __slots__ = (
        "_all",
        "_closing_at",
        "_heard",
        "_opened_at",
        "_parts",
        "_shared",
        "_wire",
        "open",
        "session",
        "transport",
    )

    transport: asyncio.Transport

    def __init__(self, shared: Shared, connections: "Connections") -> None:
        self.session: Session | None = None
        self.open = False
        self._shared = shared
        self._all = connections
        self._wire = ServerProtocol(max_size=limits.FRAME_BYTES, logger=_quiet)
        self._parts: tuple[bool, bytearray] | None = None
        self._opened_at = time.monotonic()
        self._closing_at: float | None = None
        self._heard = self._opened_at

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(high=limits.UNSENT_BYTES)
        self._all.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        if self.session:
            self.session.end()
            self.session = None

    def pause_writing(self) -> None:
        """A reader has stalled, and buffering for it has no end."""
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._heard = now = time.monotonic()
        wire = self._wire
        wire.receive_data(data)
        if writes := wire.data_to_send():
            self._flush(writes)
        for event in wire.events_received():
            if not isinstance(event, Frame):
                self._shared.tasks.spawn(self._handshake(cast(Request, event)))
            elif self.session and event.opcode in _DATA:
                if event.fin and self._parts is None:
                    self.session.receive(bytes(event.data), event.opcode is _TEXT, now)
                else:
                    self._assemble(self.session, event, now)

    def _assemble(self, session: Session, frame: Frame, now: float) -> None:
        is_text, message = self._parts = self._parts or (frame.opcode is _TEXT, bytearray())
        message += frame.data
        if frame.fin:
            self._parts = None
            session.receive(bytes(message), is_text, now)

    async def _handshake(self, request: Request) -> None:
        response: Response = await respond(self._shared, self._wire, request)
        if self.transport.is_closing() or self._wire.eof_sent:
            return
        self._wire.send_response(response)
        if self._wire.state is _OPEN:
            self.session = Session(self._shared, self.transport, self.send)
            # The parser holds on to the request for as long as the connection lasts.
            request.headers.clear()
        self._flush(self._wire.data_to_send())

    def send(self, frames: bytes) -> None:
        """Writes wait for the end of the loop's tick. Made in one run, they cost a tenth less CPU in all."""
        unsent = self._all.unsent
        if not unsent:
            self._all.loop.call_soon(_write_all, unsent)
        if self in unsent:
            unsent[self] += frames
        else:
            unsent[self] = frames

    def close(self, code: CloseCode, reason: str) -> None:
        if self._wire.state is _OPEN:
            self._wire.send_close(code, reason)
            self._closing_at = time.monotonic()
            self._flush(self._wire.data_to_send())
        else:
            self.transport.close()

    def check(self, now: float) -> None:
        """Called about once a second, in place of a timer for each connection."""
        settings = self._shared.settings
        if self._closing_at is not None:
            if now - self._closing_at > _LINGER_SECONDS:
                self.transport.abort()
        elif not (self.session and self.session.greeted):
            if now - self._opened_at > settings.hello_seconds:
                self.close(CloseCode.POLICY_VIOLATION, f"Send hello within {settings.hello_seconds:g} seconds.")
        elif now - self._heard > 2 * settings.ping_seconds + 1:
            self.transport.abort()
        elif now - self._heard > settings.ping_seconds and self._wire.state is _OPEN:
            self._wire.send_ping(b"")
            self._flush(self._wire.data_to_send())

    def _flush(self, writes: list[bytes]) -> None:
        """Write what websockets has to say, after what was waiting. It may be the last word."""
        if self in self._all.unsent:
            _write_all({self: self._all.unsent.pop(self)})
        self.open = self._wire.state is _OPEN
        for data in writes:
            if self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                # A half-close lets the peer read why, even if it is still sending.
                self._closing_at = time.monotonic()
                with contextlib.suppress(OSError):
                    self.transport.write_eof()


class Connections(set[Connection]):
    """All of a server's sockets, and what is to be written to them at the end of this tick."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.unsent: dict[Connection, bytes] = {}


def _write_all(unsent: dict[Connection, bytes]) -> None:
    for connection, frames in unsent.items():
        if connection.open and not connection.transport.is_closing():
            connection.transport.write(frames)
    unsent.clear()
