import asyncio
import inspect
import time


async def until(condition, seconds=30):
    """Wait for a condition (plain or async) and return its value. The limit only ends a hang."""
    give_up = time.monotonic() + seconds
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        assert time.monotonic() < give_up, "the condition never came true"
        await asyncio.sleep(0.01)


class Clock:
    """A server's clock that moves only when told to."""

    def __init__(self):
        self.now = 1_800_000_000_000

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += int(seconds * 1000)
