"""HTTP for the Bot API: every call has a kept-alive connection to itself, so one that hangs holds up no other.

The library's own transport, httpx, costs over a millisecond of CPU a call, which alone would make the
last of 200 simultaneous presses late. It is still used where a proxy is set.
"""

import asyncio
import time
from collections import deque
from urllib.parse import urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

import h11
import httpx
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, HTTPXRequest, RequestData

from ..library.addresses import is_loopback

_IDLE_SECONDS = 30
"""Well short of the time after which a server or a router drops a silent connection."""


def transport(origin: str, timeout: float) -> BaseRequest:
    parts = urlsplit(origin)
    if {parts.scheme, "all"} & getproxies().keys() and not (is_loopback(origin) or proxy_bypass(parts.netloc)):
        return HTTPXRequest(256, timeout, timeout, timeout, timeout)
    return Lanes(origin, timeout)


class _Lane:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.http = h11.Connection(h11.CLIENT)
        self.used_at = 0.0

    async def exchange(self, request: h11.Request, body: bytes) -> tuple[int, bytes]:
        http, status, reply = self.http, 0, bytearray()
        self.writer.write(b"".join(http.send(part) or b"" for part in (request, h11.Data(body), h11.EndOfMessage())))
        while not isinstance(event := http.next_event(), h11.EndOfMessage):
            if isinstance(event, h11.Response):
                status = event.status_code
            elif isinstance(event, h11.Data):
                reply += event.data
            elif event is h11.NEED_DATA:
                http.receive_data(await self.reader.read(65536))
        return status, bytes(reply)


class Lanes(BaseRequest):
    def __init__(self, origin: str, timeout: float) -> None:
        self._origin, self._timeout = urlsplit(origin), timeout
        self._tls = httpx.create_ssl_context() if self._origin.scheme == "https" else None
        self._idle: deque[_Lane] = deque()

    @property
    def read_timeout(self) -> float:
        return self._timeout

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        while self._idle:
            self._idle.pop().writer.transport.abort()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        """A call's whole time is limited, to `read_timeout` where that is given."""
        kind, body = _encoded(url, request_data)
        headers = [("Host", self._origin.netloc), ("Content-Type", kind), ("Content-Length", str(len(body)))]
        lane = None
        try:
            async with asyncio.timeout(read_timeout if isinstance(read_timeout, int | float) else self._timeout):
                lane = await self._lane()
                return await lane.exchange(h11.Request(method=method, target=urlsplit(url).path, headers=headers), body)
        except TimeoutError:
            raise TimedOut from None
        except (OSError, h11.ProtocolError) as error:
            raise NetworkError(str(error) if isinstance(error, OSError) else "The reply was cut short") from None
        finally:
            if lane:
                self._release(lane)

    async def _lane(self) -> _Lane:
        while self._idle and self._idle[0].used_at < time.monotonic() - _IDLE_SECONDS:
            self._idle.popleft().writer.transport.abort()
        while self._idle:
            lane = self._idle.pop()
            if not (lane.reader.at_eof() or lane.writer.is_closing()):
                return lane
            lane.writer.transport.abort()
        port = self._origin.port or (443 if self._tls else 80)
        return _Lane(*await asyncio.open_connection(self._origin.hostname, port, ssl=self._tls))

    def _release(self, lane: _Lane) -> None:
        if lane.http.our_state is h11.DONE and lane.http.their_state is h11.DONE:
            lane.http.start_next_cycle()
            lane.used_at = time.monotonic()
            self._idle.append(lane)
        else:
            lane.writer.transport.abort()


def _encoded(url: str, data: RequestData | None) -> tuple[str, bytes]:
    if data and data.contains_files:
        form = httpx.Request("POST", url, data=data.json_parameters, files=data.multipart_data)
        return form.headers["Content-Type"], form.read()
    return "application/x-www-form-urlencoded", urlencode(data.json_parameters if data else {}).encode()
