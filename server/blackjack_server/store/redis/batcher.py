"""Commands for one Redis node, sent in batches: all that came while the last batch was out."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from ...wakeup import Wakeup
from ..interface import TIMEOUT_SECONDS, Health

Command = tuple[str | bytes | int, ...]

_MOST_IN_A_BATCH = 1000
# After a batch this large the server is under load, and a moment's wait makes batches three times the size.
_BUSY, _GATHER_SECONDS = 8, 0.001


class Batcher:
    """A command's result is its reply or, if its batch failed, the error."""

    def __init__(self, exchange: Callable[[list[Command]], Awaitable[list[Any]]], health: Health) -> None:
        self._exchange = exchange
        self._health = health
        self._loop = asyncio.get_running_loop()
        self._commands: list[Command] = []
        self._waiting: list[asyncio.Future[Any]] = []
        self._wakeup = Wakeup()
        self._sender = self._loop.create_task(self._send_batches())

    def send(self, *command: str | bytes | int) -> asyncio.Future[Any]:
        reply = self._loop.create_future()
        self._commands.append(command)
        self._waiting.append(reply)
        if len(self._commands) == 1:
            self._wakeup.wake()
        return reply

    async def _send_batches(self) -> None:
        commands: list[Command] = []
        while True:
            if not self._commands:
                await self._wakeup.wait()
            if len(commands) >= _BUSY:
                await asyncio.sleep(_GATHER_SECONDS)
            commands, waiting = self._commands[:_MOST_IN_A_BATCH], self._waiting[:_MOST_IN_A_BATCH]
            del self._commands[:_MOST_IN_A_BATCH], self._waiting[:_MOST_IN_A_BATCH]
            began = time.monotonic()
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    replies = await self._exchange(commands)
            except Exception as error:
                self._health.note_call(0, failed=True)
                # What queued up behind a failed batch fails with it, so that no wait outlasts one timeout.
                waiting += self._waiting
                self._commands, self._waiting = [], []
                replies = [error] * len(waiting)
            else:
                self._health.note_call(time.monotonic() - began, failed=False)
            for future, reply in zip(waiting, replies, strict=True):
                if not future.done():
                    future.set_result(reply)

    async def close(self) -> None:
        self._sender.cancel()
        await asyncio.wait([self._sender])
