"""Calls that count against Telegram's limits. Each chat has its own queue, so its troubles are its own."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from enum import IntEnum

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from ...library.dialing import backoff
from ..tasks import logger
from ..timings import Timings
from .client import seconds_to_wait

Job = Callable[[], Awaitable[object]]
"""Makes one call, with whatever is the latest when its turn comes. It is run again if the call fails."""


class Priority(IntEnum):
    """Each call delays the next, so the lower kinds leave the table some of a group's burst."""

    PLAY = 0
    TALK = 1
    TIDYING = 2


class _Outbox:
    def __init__(self) -> None:
        self.jobs: dict[Job, Priority] = {}
        self.posted = asyncio.Event()
        self.worker: asyncio.Task[None] | None = None
        self.called_at = 0.0
        self.ready_at = 0.0
        self.rested_at = 0.0
        """When a group will have its whole burst to spend again."""


class Outboxes:
    def __init__(self, timings: Timings, moved: Callable[[int, int], None], closed: Callable[[int], None]) -> None:
        self._timings, self._chat_moved, self._chat_closed = timings, moved, closed
        self._boxes: dict[int, _Outbox] = {}
        self._overall = asyncio.Lock()
        self._last_call = 0.0

    def post(self, chat: int, job: Job, priority: Priority = Priority.PLAY) -> None:
        """A job that is already waiting keeps its place, which is how edits merge."""
        box = self._boxes.setdefault(chat, _Outbox())
        box.jobs[job] = priority
        box.posted.set()
        box.worker = box.worker or asyncio.create_task(self._work(chat, box))

    def drop(self, chat: int) -> None:
        if (box := self._boxes.pop(chat, None)) and box.worker:
            box.worker.cancel()

    def prune(self) -> None:
        now = time.monotonic()
        self._boxes = {
            chat: box for chat, box in self._boxes.items() if box.worker or max(box.ready_at, box.rested_at) > now
        }

    async def close(self) -> None:
        workers = [box.worker for box in self._boxes.values() if box.worker]
        for chat in list(self._boxes):
            self.drop(chat)
        await asyncio.gather(*workers, return_exceptions=True)

    async def _work(self, chat: int, box: _Outbox) -> None:
        timings, failures = self._timings, 0
        await asyncio.sleep(timings.linger)
        while box.jobs:
            job = min(box.jobs, key=box.jobs.__getitem__)
            if (wait := self._due_at(box, box.jobs[job]) - time.monotonic()) > 0:
                box.posted.clear()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await box.posted.wait()
                    await asyncio.sleep(timings.linger)
                continue
            async with self._overall:
                await asyncio.sleep(self._last_call + timings.overall_gap - time.monotonic())
                self._last_call = time.monotonic()
            priority = box.jobs.pop(job)
            wait = await self._attempt(chat, job, failures)
            failures = failures + 1 if wait else 0
            if wait:
                box.jobs = {job: priority} | box.jobs
            # Counted from the reply, so no delay on the way can bring two calls closer together.
            box.called_at = now = time.monotonic()
            box.ready_at = now + max(wait, timings.chat_gap)
            if chat < 0:
                box.rested_at = max(box.rested_at, now) + timings.group_gap
        box.worker = None

    def _due_at(self, box: _Outbox, priority: Priority) -> float:
        timings = self._timings
        if priority is Priority.TIDYING:
            return max(box.ready_at, box.rested_at, box.called_at + timings.lull)
        may_owe = timings.group_burst - 1 if priority is Priority.PLAY else timings.group_burst // 2
        return max(box.ready_at, box.rested_at - may_owe * timings.group_gap)

    async def _attempt(self, chat: int, job: Job, failures: int) -> float:
        """How long to wait before trying the job again; 0 if it is done with."""
        try:
            await job()
        except RetryAfter as error:
            return seconds_to_wait(error)
        except ChatMigrated as error:
            self._chat_moved(chat, error.new_chat_id)
        except Forbidden:
            self._chat_closed(chat)
        except BadRequest as error:
            logger.warning("Telegram refused a message for chat %d: %s.", chat, error)
        except TelegramError as error:
            if not failures:
                logger.warning("A message for chat %d did not get through, and will be sent again: %s", chat, error)
            return backoff(failures, self._timings.retry, 32 * self._timings.retry)
        except Exception:
            logger.exception("A message for chat %d met a fault in the bridge.", chat)
        return 0
