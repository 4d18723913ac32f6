"""Work in the background, work for later, and the log that the whole bridge writes to."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

logger = logging.getLogger("blackjack.telegram")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[None, None, object]) -> asyncio.Task[object]:
        self._running.add(task := asyncio.create_task(work))
        task.add_done_callback(self._ended)
        return task

    async def cancel(self) -> None:
        """End them all, except the one that asks."""
        others = self._running - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("The bridge met a fault of its own.", exc_info=error)


class Timer:
    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback = callback
        self._handle: asyncio.TimerHandle | None = None

    def set(self, seconds: float) -> None:
        """Call back after so long, in place of any earlier time."""
        self.cancel()
        self._handle = asyncio.get_running_loop().call_later(seconds, self._callback)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
