"""Starting while the store is away, as in an outage or a failover."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from ..store.interface import StoreAway
from .routes import plain_text

_RETRY_SECONDS = 0.25
_REQUEST_SECONDS = 2

_logger = logging.getLogger("blackjack")


async def start_patiently(stop: asyncio.Event, listener: socket.socket, start: Callable[[], Awaitable[None]]) -> bool:
    """Try `start` until the store is there, and answer 503 meanwhile. False if `stop` came first.

    Each cause is logged at once, since a wrong address looks just like an outage.
    """
    causes: list[str] = []

    async def turn_away(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError, asyncio.LimitOverrunError):
            async with asyncio.timeout(_REQUEST_SECONDS):
                await reader.readuntil(b"\r\n\r\n")
            words = f"The server is waiting for its store: {causes[-1]}.\n"
            writer.write(plain_text(HTTPStatus.SERVICE_UNAVAILABLE, words).serialize())

    with contextlib.ExitStack() as stack:
        while not stop.is_set():
            try:
                await start()
            except StoreAway as error:
                if error.cause not in causes:
                    _logger.warning("%s Waiting for it.", error)
                    causes.append(error.cause)
                    if len(causes) == 1:
                        stack.callback((await asyncio.start_server(turn_away, sock=listener.dup())).close)
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                if causes:
                    _logger.info("The store is back.")
                return True
    return False
