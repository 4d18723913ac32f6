"""HTTP for the Bot API: every call has a connection to itself, so one that hangs holds up no other."""

from typing import Any

import httpx
from telegram.request import BaseRequest, HTTPXRequest

_MOST_IDLE = 256


class Lanes(BaseRequest):
    """A stack of one-connection pools, since httpx's own pool looks at every connection for every waiting call."""

    def __init__(self, timeout: float, *, use_proxy: bool) -> None:
        self._timeout = timeout
        self._options = {"verify": httpx.create_ssl_context(), "trust_env": use_proxy}
        self._idle: list[HTTPXRequest] = []

    @property
    def read_timeout(self) -> float:
        return self._timeout

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        while self._idle:
            await self._idle.pop().shutdown()

    async def do_request(self, *args: Any, **options: Any) -> tuple[int, bytes]:
        wait = self._timeout
        lane = self._idle.pop() if self._idle else HTTPXRequest(1, wait, wait, wait, httpx_kwargs=self._options)
        try:
            return await lane.do_request(*args, **options)
        finally:
            self._idle.append(lane)
