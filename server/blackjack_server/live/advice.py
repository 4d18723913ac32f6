"""The `advise` and `count` requests."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from blackjack_protocol import BadInput, Refusal, State
from blackjack_protocol.game.counting import system_named
from blackjack_protocol.game.state import Turn
from blackjack_protocol.view.counts import NO_ADVICE
from blackjack_protocol.wire.replies import Advice, CountReply
from blackjack_protocol.wire.requests import Advise, Count

T = TypeVar("T")

# A table has one request in hand at a time, so tables take turns on this thread.
_thread = ThreadPoolExecutor(1, "advisor")


async def advice(request: Advise, state: State, turn: Turn) -> Advice:
    return await on_thread(_thread, partial(_advice, request, state, turn))


async def count(request: Count, state: State) -> CountReply:
    if not state.rules.advice:
        raise Refusal("illegal_move", NO_ADVICE)
    return await on_thread(_thread, partial(_count, request, state))


async def on_thread(thread: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(thread, job)
    except BadInput as error:
        raise Refusal("bad_request", str(error)) from None


def _advice(request: Advise, state: State, turn: Turn) -> Advice:
    from ..advisor import advise_turn  # NumPy loads on first use, and on this thread.
    from ..advisor.chart import chart_move
    from ..teaching.lessons import lesson_of

    cards = state.seat(turn.seat).hands[turn.hand].cards
    chart = chart_move(state.rules, cards, state.dealer[0], turn.moves)
    verdict = advise_turn(state)
    lesson = request.standard and lesson_of(state, verdict, request.standard, system_named(request.system or "hi-lo"))
    return Advice(request.id, request.table, turn.turn, *verdict, chart, lesson)


def _count(request: Count, state: State) -> CountReply:
    from ..teaching.answers import counted

    return counted(request, state)
