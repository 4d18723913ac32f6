"""Commands for one Redis node, sent in batches: all that came while the last batch was out."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from ...wakeup import Wakeup
from ..interface import TIMEOUT_SECONDS

Command = tuple[str | bytes | int, ...]

_MOST_IN_A_BATCH = 1000
# After a batch this large the server is under load, and a moment's wait makes batches three times the size.
_BUSY, _GATHER_SECONDS = 8, 0.001


class Batcher:
    """A command's result is its reply or, if its batch failed, the error."""

    def __init__(
        self, exchange: Callable[[list[Command]], Awaitable[list[Any]]], note_call: Callable[[float, bool], None]
    ) -> None:
        self._exchange = exchange
        self._note_call = note_call
        self._loop = asyncio.get_running_loop()
        self._commands: list[Command] = []
        self._waiting: list[asyncio.Future[Any]] = []
        self._closed = False
        self._wakeup = Wakeup()
        self._sender = self._loop.create_task(self._send_batches())

    def send(self, *command: str | bytes | int) -> asyncio.Future[Any]:
        reply = self._loop.create_future()
        self._commands.append(command)
        self._waiting.append(reply)
        if len(self._commands) == 1:
            self._wakeup.wake()
            if self._closed:
                self._fail_all(ConnectionError("the connection was given up"))
        return reply

    async def _send_batches(self) -> None:
        commands: list[Command] = []
        while not self._closed:
            if not self._commands:
                await self._wakeup.wait()
            if len(commands) >= _BUSY:
                await asyncio.sleep(_GATHER_SECONDS)
            commands = self._commands[:_MOST_IN_A_BATCH]
            del self._commands[:_MOST_IN_A_BATCH]
            began = time.monotonic()
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    replies = await self._exchange(commands)
            except Exception as error:
                self._note_call(0, True)
                # What queued up behind a failed batch fails with it, so that no wait outlasts one timeout.
                self._fail_all(error)
                continue
            self._note_call(time.monotonic() - began, False)
            for future, reply in zip(self._waiting, replies, strict=False):
                if not future.done():
                    future.set_result(reply)
            del self._waiting[: len(replies)]

    def _fail_all(self, error: Exception) -> None:
        waiting, self._commands, self._waiting = self._waiting, [], []
        for future in waiting:
            if not future.done():
                future.set_result(error)

    async def close(self) -> None:
        self._closed = True
        self._sender.cancel()
        self._fail_all(ConnectionError("the connection was given up"))
        await asyncio.wait([self._sender])
