"""Waking a long-lived task."""

import asyncio


class Wakeup:
    """One task waits, and anyone wakes it. It costs a fraction of a new task, or of an `asyncio.Event`."""

    __slots__ = ("_loop", "_waiter")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiter: asyncio.Future[None] | None = None

    @property
    def waiting(self) -> bool:
        """Whether the task has nothing to do."""
        return self._waiter is not None

    def wait(self) -> asyncio.Future[None]:
        self._waiter = self._loop.create_future()
        return self._waiter

    def wake(self) -> None:
        waiter, self._waiter = self._waiter, None
        if waiter is not None and not waiter.done():
            waiter.set_result(None)
