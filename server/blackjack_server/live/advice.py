"""The `advise` request."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from blackjack_protocol import State
from blackjack_protocol.replies import Advice
from blackjack_protocol.requests import Advise
from blackjack_protocol.state import Turn

# A table has one request in hand at a time, so tables take turns on this thread.
_thread = ThreadPoolExecutor(1, "advisor")


async def advice(request: Advise, state: State, turn: Turn) -> Advice:
    return await asyncio.get_running_loop().run_in_executor(_thread, _advice, request, state, turn)


def _advice(request: Advise, state: State, turn: Turn) -> Advice:
    from ..advisor import advise_turn  # NumPy loads on first use, and on this thread.
    from ..advisor.chart import chart_move

    cards = state.seat(turn.seat).hands[turn.hand].cards
    chart = chart_move(state.rules, cards, state.dealer[0], turn.moves)
    return Advice(request.id, request.table, turn.turn, *advise_turn(state), chart)
