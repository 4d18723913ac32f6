"""Background tasks."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor

ONE_THREAD = ThreadPoolExecutor(1, "loading")
"""For what is made once and kept. Of many who ask at once, all but the first find it made."""


class Tasks(set[asyncio.Task[None]]):
    """Those that are still running. The event loop alone does not keep a task alive."""

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self.add(task)
        task.add_done_callback(self.discard)

    def cancel(self) -> None:
        for task in self:
            task.cancel()
