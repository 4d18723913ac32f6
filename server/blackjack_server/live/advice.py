"""The `advise`, `count` and `drill` requests. The advisor needs NumPy, which loads on first use and on a thread."""

from blackjack_protocol import Refusal, State
from blackjack_protocol.view.counts import NO_ADVICE
from blackjack_protocol.wire.replies import Advice, CountReply, DrillReply, Odds
from blackjack_protocol.wire.requests import Advise, Count, Drill

from ..game import open_turn
from .watchers import Peer
from .work import Work


async def advice(work: Work, peer: Peer, request: Advise, state: State) -> Advice | Odds:
    """Between rounds, at a table with side bets, it is their odds."""
    turn = None if state.rules.side_bets and not state.turn else open_turn(state, peer.player)

    def job() -> Advice | Odds:
        from ..teaching.answers import advised, odds

        return advised(request, state, turn) if turn else odds(request, state)

    _check_allowed(state)
    return await work.hints.run(peer, job)


async def count(work: Work, peer: Peer, request: Count, state: State) -> CountReply:
    def job() -> CountReply:
        from ..teaching.answers import counted

        return counted(request, state)

    _check_allowed(state)
    return await work.hints.run(peer, job)


async def drill(work: Work, peer: Peer, request: Drill) -> DrillReply:
    def job() -> DrillReply:
        from ..teaching.answers import drilled

        return drilled(request)

    return await work.drills.run(peer, job)


def _check_allowed(state: State) -> None:
    if not state.rules.advice:
        raise Refusal("illegal_move", NO_ADVICE)
