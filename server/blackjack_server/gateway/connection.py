"""One WebSocket, driven through websockets' sans-I/O layer, and read no faster than is fair to the others.

Its asyncio layer would cost two tasks and a queue for each connection, and a write for each frame.
"""

import asyncio
import contextlib
import logging
import time
from typing import Protocol

from websockets.frames import CloseCode
from websockets.protocol import State
from websockets.server import ServerProtocol

from . import limits
from .framing import Messages
from .outbox import Outbox, Writer
from .session import Session
from .shared import Shared

# At debug level websockets logs frames, and with them tokens, so it gets a logger that stays quiet.
_quiet = logging.getLogger("blackjack.websockets")
_quiet.setLevel(logging.WARNING)

LINGER_SECONDS = 2
_FLOOD_PAUSE_SECONDS = 0.1
_REST_SECONDS = 0.001
_A_TURN = range(limits.FRAMES_A_TURN)


class Connection(asyncio.Protocol):
    def __init__(
        self, shared: Shared, connections: "Connections", transport: asyncio.Transport, address: str, unread: bytes
    ) -> None:
        """The handshake has been answered, and `transport` is paused. `unread` is what came after the request."""
        self.transport = transport
        self._shared = shared
        self._all = connections
        self._wire = ServerProtocol(state=State.OPEN, max_size=limits.FRAME_BYTES, logger=_quiet)
        self._messages = Messages(self._wire)
        self._outbox = Outbox(transport, connections.writer)
        self.session = Session(shared, address, self._outbox)
        self._unread = unread
        rate = shared.settings.rate_limit
        self._flood = limits.Bucket(limits.frames(rate)) if rate else None
        self._opened_at = self._heard = time.monotonic()
        self._closing_at: float | None = None
        transport.set_write_buffer_limits(high=limits.UNSENT_BYTES)
        connections.add(self)
        connections.loop.call_soon(self._read_on)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        # The parser is a generator that leads back to its owner, and would wait for the collector.
        self._wire.parser.close()
        self._unread = b""
        self.session.end()

    def pause_writing(self) -> None:
        """A reader has stalled, and buffering for it has no end."""
        self.session.note("stalled", "was cut off for not reading what it was sent.")
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._heard = time.monotonic()
        if not self._outbox.open and self._wire.eof_sent:
            # The last word has been said. What still comes is dropped, and slowly.
            self.transport.pause_reading()
            self._all.loop.call_later(_FLOOD_PAUSE_SECONDS, self._read_on)
        elif not self._read_frames(self._unread + data):
            self.transport.pause_reading()

    def _read_on(self) -> None:
        if self.transport.is_closing():
            return
        if self._wire.eof_sent or self._read_frames(self._unread):
            self.transport.resume_reading()

    def _read_frames(self, data: bytes) -> bool:
        """Take a turn's worth of frames. If that leaves any, return False and see that `_read_on` is called."""
        start, flood, session = 0, self._flood, self.session
        began = time.monotonic() if flood else 0
        for _ in _A_TURN:
            if session.blocked:
                session.on_unblocked = self._read_on
                break
            if flood and start:
                # A burst that is within the limits is spread out too, or all its work would come due in one tick.
                self._all.loop.call_later(_REST_SECONDS + 3 * (time.monotonic() - began), self._read_on)
                break
            if flood and flood.empty:
                session.note("flood", "is flooding the server, and is being read slowly.")
                self._all.loop.call_later(_FLOOD_PAUSE_SECONDS, self._read_on)
                break
            end, message, is_text = self._messages.read(data, start)
            if end == start:
                self._unread = data[start:]
                return True
            if flood:
                flood.spend(1 + (end - start) // limits.FRAME_COST_BYTES)
            if message is not None:
                session.receive(message, is_text, self._heard)
            elif writes := self._wire.data_to_send():
                self._flush(writes)
                if self._wire.eof_sent:
                    if self._wire.close_sent and not self._wire.close_rcvd:
                        session.note("bad_frame", f"sent a bad frame, and was closed with {self._wire.close_sent}.")
                    end = len(data)
            if end == len(data):
                self._unread = b""
                return True
            start = end
        else:
            self._all.loop.call_soon(self._read_on)
        self._unread = data[start:]
        return False

    def go_away(self) -> None:
        self._close(CloseCode.GOING_AWAY, "The server is stopping. Connect again.")

    def _close(self, code: CloseCode, reason: str) -> None:
        if self._wire.state is State.OPEN:
            self._wire.send_close(code, reason)
            self._closing_at = time.monotonic()
            self._flush(self._wire.data_to_send())
        else:
            self.transport.close()

    def check(self, now: float) -> None:
        settings = self._shared.settings
        if self._closing_at is not None:
            if now - self._closing_at > LINGER_SECONDS:
                self.transport.abort()
        elif not self.session.greeted:
            if now - self._opened_at > settings.hello_seconds:
                self._close(CloseCode.POLICY_VIOLATION, f"Send hello within {settings.hello_seconds:g} seconds.")
        elif self.session.newly_banned():
            self.session.note("banned", "is banned, and was cut off.")
            self._close(CloseCode.POLICY_VIOLATION, "The operator of this server has banned you from it.")
            self.transport.close()  # Whatever they send meanwhile must not be carried out.
        elif now - self._heard > 2 * settings.ping_seconds + 1:
            self.transport.abort()
        elif now - self._heard > settings.ping_seconds and self._wire.state is State.OPEN:
            self._wire.send_ping(b"")
            self._flush(self._wire.data_to_send())

    def _flush(self, writes: list[bytes]) -> None:
        """Write what websockets has to say, after what was waiting. It may be the last word."""
        self._outbox.flush()
        self._outbox.open = self._wire.state is State.OPEN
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


class Socket(Protocol):
    transport: asyncio.Transport

    def check(self, now: float) -> None:
        """Called about once a second, in place of a timer for each connection."""

    def go_away(self) -> None: ...


class Connections(set[Socket]):
    """All of a server's sockets."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.writer = Writer()
