"""Background tasks."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_BUSY, _WINDOW_SECONDS, _GATHER_SECONDS = 40, 0.02, 0.002

ONE_THREAD = ThreadPoolExecutor(1, "loading")
"""For what is made once and kept. Of many who ask at once, all but the first find it made."""


class Tasks(set[asyncio.Task[None]]):
    """Those that are still running. The event loop alone does not keep a task alive."""

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self.add(task)
        task.add_done_callback(self.discard)

    def report(self, work: Awaitable[T], then: Callable[[T | Exception], None]) -> None:
        """Spawn it, and give `then` its result or its error."""

        async def reporting() -> None:
            try:
                result = await work
            except Exception as error:
                return then(error)
            return then(result)

        self.spawn(reporting())

    def cancel(self) -> None:
        for task in self:
            task.cancel()


class Together:
    """Makes a call at once or, above 2,000 a second, with all that come in the next 2 ms.

    The same code runs much faster many times in a row, and what the calls send then shares its system calls.
    """

    def __init__(self) -> None:
        self._calls: list[Callable[[], None]] = []
        self._busy, self._in_window, self._window_ends = False, 0, 0.0

    def call(self, call: Callable[[], None]) -> None:
        """It must not raise."""
        self._in_window += 1
        if self._calls:
            return self._calls.append(call)
        if (now := time.monotonic()) > self._window_ends:
            self._busy = self._in_window > _BUSY and now < self._window_ends + _WINDOW_SECONDS
            self._in_window, self._window_ends = 0, now + _WINDOW_SECONDS
        if not self._busy:
            return call()
        asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._run)
        return self._calls.append(call)

    def _run(self) -> None:
        calls, self._calls = self._calls, []
        for call in calls:
            call()


def resolve(future: asyncio.Future[T], result: T) -> None:
    """Whoever waited may have been cancelled."""
    if not future.done():
        future.set_result(result)
