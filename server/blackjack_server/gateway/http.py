"""A socket for as long as it speaks HTTP. On `Upgrade` it is handed to a `Connection`."""

import asyncio
import contextlib
import time
from typing import cast

import h11
from websockets import Headers, InvalidHeaderValue, Request

from blackjack_protocol.text import speaking

from . import languages
from .addresses import client_address
from .connection import LINGER_SECONDS, Connection, Connections
from .routes import TurnedAway, language_wanted, plain_text, respond
from .shared import Shared

_HEAD_BYTES = 16 * 1024
_DOWNLOAD_SECONDS = 60
_FILES_A_CONNECTION = 50
_UNTRUSTED_PROXY = "speaks for others, who all share its limits. If it is your proxy, name it with --trusted-proxy."


class Http(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, shared: Shared, connections: Connections) -> None:
        self._shared, self._all = shared, connections
        self._parser: h11.Connection | None = h11.Connection(h11.SERVER, _HEAD_BYTES - 1)
        """None once the last response has been written."""
        self._since = time.monotonic()
        self._files = 0
        self._answering: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._all.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        if self._answering:
            self._answering.cancel()
            self._answering = None

    def data_received(self, data: bytes) -> None:
        if not self._parser:
            return self.transport.pause_reading()
        # h11 limits only a head that is unfinished, and would parse a whole one of any size.
        self._parser.receive_data(data[:_HEAD_BYTES])
        try:
            if not isinstance(head := self._parser.next_event(), h11.Request):
                return None
            headers = Headers([(name.decode(), value.decode("latin-1")) for name, value in head.headers])
        except (h11.RemoteProtocolError, InvalidHeaderValue) as error:
            refusal = plain_text(getattr(error, "error_status_hint", 400), "That request is malformed or too long.\n")
            return self._send(refusal.serialize(), keep_alive=False)
        request = Request(head.target.decode(), headers, head.method.decode(), f"HTTP/{head.http_version.decode()}")
        # While it is not read, a probe's half-close cannot end the connection before the answer.
        self.transport.pause_reading()
        self._answering = asyncio.create_task(self._answer(request, self._parser.trailing_data[0] + data[_HEAD_BYTES:]))
        return None

    async def _answer(self, request: Request, unread: bytes) -> None:
        peer = (self.transport.get_extra_info("peername") or ("",))[0]
        forwarded = request.headers.get_all("X-Forwarded-For")
        address = client_address(peer, forwarded, self._shared.settings.trusted_proxies)
        if forwarded and not self._shared.settings.trusted_proxies:
            self._shared.activity.trouble(address, None, "proxy", _UNTRUSTED_PROXY)
        with speaking(await languages.load(language_wanted(request))):
            try:
                response = await respond(self._shared, request, address)
                why = bytes(response.body).decode().strip() if response.status_code >= 400 else ""
            except TurnedAway as error:
                response, why = plain_text(error.status, error.message + "\n"), str(error)
        if why and ("Upgrade" in request.headers or response.status_code == 403):
            self._shared.activity.trouble(address, None, f"HTTP {response.status_code}", f"was turned away: {why}")
        if request.method == "HEAD":
            response.body = b""
        if self.transport.is_closing():
            return
        if response.status_code == 101:
            self.transport.write(response.serialize())
            self._all.discard(self)
            self.transport.set_protocol(Connection(self._shared, self._all, self.transport, address, unread))
        else:
            # Whoever asks ahead, sends a body, or asks without end is closed after all.
            self._files += 1
            more = unread or "Content-Length" in request.headers or "Transfer-Encoding" in request.headers
            welcome = self._files < _FILES_A_CONNECTION and not more
            self._send(response.serialize(), keep_alive=welcome and response.headers["Connection"] == "keep-alive")

    def _send(self, response: bytes, *, keep_alive: bool) -> None:
        self.transport.write(response)
        self._since = time.monotonic()
        if keep_alive and not self.transport.get_write_buffer_size():
            self._parser = h11.Connection(h11.SERVER, _HEAD_BYTES - 1)
        else:
            self._parser = None
            # A half-close lets the peer read the response, even if it is still sending.
            with contextlib.suppress(OSError):
                self.transport.write_eof()
        self.transport.resume_reading()

    def go_away(self) -> None:
        self.transport.close()

    def check(self, now: float) -> None:
        patience = self._shared.settings.hello_seconds if self._parser else LINGER_SECONDS
        if now - self._since > (_DOWNLOAD_SECONDS if self.transport.get_write_buffer_size() else patience):
            self.transport.abort()
