"""The `advise` request."""

from blackjack_protocol import Refusal, State
from blackjack_protocol.replies import Advice
from blackjack_protocol.requests import Advise
from blackjack_protocol.state import Turn


async def advice(request: Advise, state: State, turn: Turn) -> Advice:
    raise Refusal("illegal_move", "This server has no advisor.")
