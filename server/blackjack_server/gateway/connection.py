"""One socket, driven through websockets' sans-I/O layer, and read no faster than is fair to the others.

Its asyncio layer would cost two tasks and a queue for each connection, and a write for each frame.
"""

import asyncio
import contextlib
import logging
import time
from typing import cast

from websockets.frames import CloseCode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from . import limits
from .framing import Messages
from .http import respond
from .outbox import Outbox, Writer
from .proxies import client_address
from .session import Session
from .shared import Shared

# At debug level websockets logs frames, and with them tokens, so it gets a logger that stays quiet.
_quiet = logging.getLogger("blackjack.websockets")
_quiet.setLevel(logging.WARNING)

_LINGER_SECONDS = 2
_DOWNLOAD_SECONDS = 60
_FILES_A_CONNECTION = 50
_FLOOD_PAUSE_SECONDS = 0.1
_REST_SECONDS = 0.001
_A_TURN = range(limits.FRAMES_A_TURN)


class Connection(asyncio.Protocol):
    __slots__ = (
        "_all",
        "_closing_at",
        "_files",
        "_flood",
        "_heard",
        "_messages",
        "_opened_at",
        "_outbox",
        "_shared",
        "_unread",
        "_wire",
        "session",
        "transport",
    )

    transport: asyncio.Transport

    def __init__(self, shared: Shared, connections: "Connections") -> None:
        self.session: Session | None = None
        self._shared = shared
        self._all = connections
        self._expect_request()
        self._files = 0
        self._unread = b""
        rate = shared.settings.rate_limit
        self._flood = limits.Bucket(limits.frames(rate)) if rate else None
        self._closing_at: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(high=limits.UNSENT_BYTES)
        self._outbox = Outbox(self.transport, self._all.writer)
        self._all.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        # The parser is a generator that leads back to its owner, and would wait for the collector.
        self._wire.parser.close()
        self._unread = b""
        if self.session:
            self.session.end()
            self.session = None

    def pause_writing(self) -> None:
        """A reader has stalled, and buffering for it has no end."""
        if self.session:
            self.session.note("stalled", "was cut off for not reading what it was sent.")
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._heard = time.monotonic()
        if self._wire.eof_sent:
            # The last word has been said. What still comes is dropped, and slowly.
            self.transport.pause_reading()
            self._all.loop.call_later(_FLOOD_PAUSE_SECONDS, self._read_on)
        elif not self.session:
            self._read_request(data)
        elif not self._read_frames(self.session, self._unread + data):
            self.transport.pause_reading()

    def _read_on(self) -> None:
        if self.transport.is_closing():
            return
        if self._wire.eof_sent or not self.session or self._read_frames(self.session, self._unread):
            self.transport.resume_reading()

    def _read_frames(self, session: Session, data: bytes) -> bool:
        """Take a turn's worth of frames. If that leaves any, return False and see that `_read_on` is called."""
        start, flood = 0, self._flood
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
                    self._note_failure(session)
                    end = len(data)
            if end == len(data):
                self._unread = b""
                return True
            start = end
        else:
            self._all.loop.call_soon(self._read_on)
        self._unread = data[start:]
        return False

    def _note_failure(self, session: Session) -> None:
        if self._wire.close_sent and not self._wire.close_rcvd:
            session.note("bad_frame", f"sent a bad frame, and was closed with {self._wire.close_sent}.")

    def _read_request(self, data: bytes) -> None:
        """A line at a time, so that websockets is not handed the frames that may follow."""
        wire, start = self._wire, 0
        while start < len(data) and not wire.eof_sent:
            end = data.find(b"\n", start) + 1 or len(data)
            wire.receive_data(data[start:end])
            start = end
            for request in wire.events_received():
                # While it is not read, a probe's half-close cannot end the connection before the answer.
                self.transport.pause_reading()
                self._unread = data[end:]
                return self._shared.tasks.spawn(self._answer(cast(Request, request)))
        return self._flush(wire.data_to_send())

    async def _answer(self, request: Request) -> None:
        peer = (self.transport.get_extra_info("peername") or ("",))[0]
        forwarded = request.headers.get_all("X-Forwarded-For")
        address = client_address(peer, forwarded, self._shared.settings.trusted_proxies)
        response = await respond(self._shared, self._wire, request)
        if self.transport.is_closing():
            return
        self._wire.send_response(response)
        if self._wire.state is State.OPEN:
            self.session = Session(self._shared, address, self._outbox)
            # The parser holds on to the request for as long as the connection lasts.
            request.headers.clear()
        elif "Upgrade" in request.headers or response.status_code == 403:
            why = bytes(response.body).decode(errors="replace").strip()
            self._shared.activity.trouble(address, None, f"HTTP {response.status_code}", f"was turned away: {why}")
        writes = self._wire.data_to_send()
        if response.headers.get("Connection") == "keep-alive":
            self.transport.write(writes.pop(0))
            # Whoever asks ahead, does not read, or asks without end is closed after all.
            self._files += 1
            if self._files < _FILES_A_CONNECTION and not self._unread and not self.transport.get_write_buffer_size():
                self._wire.parser.close()
                self._expect_request()
                writes.clear()
        self._flush(writes)
        self._read_on()

    def _expect_request(self) -> None:
        self._wire = ServerProtocol(max_size=limits.FRAME_BYTES, logger=_quiet)
        self._messages = Messages(self._wire)
        self._opened_at = self._heard = time.monotonic()

    def close(self, code: CloseCode, reason: str) -> None:
        if self._wire.state is State.OPEN:
            self._wire.send_close(code, reason)
            self._closing_at = time.monotonic()
            self._flush(self._wire.data_to_send())
        else:
            self.transport.close()

    def check(self, now: float) -> None:
        """Called about once a second, in place of a timer for each connection."""
        settings = self._shared.settings
        if self._closing_at is not None:
            downloading = not self.session and self.transport.get_write_buffer_size()
            if now - self._closing_at > (_DOWNLOAD_SECONDS if downloading else _LINGER_SECONDS):
                self.transport.abort()
        elif not (self.session and self.session.greeted):
            if now - self._opened_at > settings.hello_seconds:
                self.close(CloseCode.POLICY_VIOLATION, f"Send hello within {settings.hello_seconds:g} seconds.")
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


class Connections(set[Connection]):
    """All of a server's sockets."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.writer = Writer()
