"""The `advise` and `count` requests."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from blackjack_protocol import BadInput, Refusal, State
from blackjack_protocol.game.state import Turn
from blackjack_protocol.view.counts import NO_ADVICE
from blackjack_protocol.wire.replies import Advice, CountReply
from blackjack_protocol.wire.requests import Advise, Count

T = TypeVar("T")

# A table has one request in hand at a time, so tables take turns on this thread.
_thread = ThreadPoolExecutor(1, "advisor")


async def advice(request: Advise, state: State, turn: Turn) -> Advice:
    def job() -> Advice:
        from ..teaching.answers import advised  # NumPy loads on first use, and on this thread.

        return advised(request, state, turn)

    return await on_thread(_thread, job)


async def count(request: Count, state: State) -> CountReply:
    def job() -> CountReply:
        from ..teaching.answers import counted

        return counted(request, state)

    if not state.rules.advice:
        raise Refusal("illegal_move", NO_ADVICE)
    return await on_thread(_thread, job)


async def on_thread(thread: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    """The job keeps the asker's language."""
    try:
        return await asyncio.get_running_loop().run_in_executor(thread, copy_context().run, job)
    except BadInput as error:
        raise Refusal("bad_request", *error.words) from None
