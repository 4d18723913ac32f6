"""The `review` and `drill` requests.

They share one thread, apart from the hints', which rests for as long as it has worked: whatever is asked, they take
at most half a core. A review goes in slices, so that others' questions are answered in between.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from blackjack_protocol import Commit, Rules
from blackjack_protocol.game.counting import system_named
from blackjack_protocol.game.round import Round, rounds_of
from blackjack_protocol.wire import replies, requests
from blackjack_protocol.wire.lessons import Report, Reviewed

from ..store import Commits
from ..store.rounds import commit_of
from .advice import on_thread
from .watchers import Peer

MOST_COMMITS, MOST_ROUNDS, MOST_PLAYERS, MOST_HABITS = 10_000, 500, 50, 30
_PAGE, _SLICE = 100, 10
_BURST_SECONDS = 2.0
"""So much work is done without a rest, so that a lone learner never waits for one."""

T = TypeVar("T")


class _Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "learning")
        self._rested_at = 0.0

    async def run(self, job: Callable[[], T]) -> T:
        return await on_thread(self._thread, partial(self._paced, job))

    def _paced(self, job: Callable[[], T]) -> T:
        time.sleep(max(self._rested_at - time.monotonic() - _BURST_SECONDS, 0))
        began, spent = max(self._rested_at, time.monotonic()), time.thread_time()
        try:
            return job()
        finally:
            self._rested_at = began + 2 * (time.thread_time() - spent)


_worker = _Worker()


async def drill(request: requests.Drill) -> replies.DrillReply:
    def job() -> replies.DrillReply:
        from ..teaching.answers import drilled  # NumPy loads on first use, and on this thread.

        return drilled(request)

    return await _worker.run(job)


async def review(log: Commits, peer: Peer, request: requests.Review, rules: Rules, head: int) -> replies.ReviewReply:
    """Of the latest commits only. With no `player`, it is of the sender, or else of whoever played most."""
    start, commits = max(head - MOST_COMMITS, 0), list[Commit]()
    for after in range(start, head, _PAGE):
        commits += [commit_of(entry.commit) for entry in await log.read(request.table, after, min(_PAGE, head - after))]
        await asyncio.sleep(0)

    def cut() -> tuple[list[Round], list[Reviewed]]:
        from ..teaching.review import players_of

        system_named(request.system or "hi-lo")
        return (rounds := list(rounds_of(commits))), players_of(rounds)

    rounds, players = await _worker.run(cut)
    found = [one for one in players if one.player == (request.player or peer.player.id)]
    report, cut_short = None, start > 0
    if who := next(iter(found if request.player else found + players), None):
        theirs = [one for one in rounds if one.hand_of(who.player)]
        cut_short |= len(theirs) > MOST_ROUNDS
        report = await _report(peer, request, rules, who, theirs[-MOST_ROUNDS:])
    return replies.ReviewReply(request.id, request.table, rules, tuple(players[:MOST_PLAYERS]), report, cut_short)


async def _report(
    peer: Peer, request: requests.Review, rules: Rules, who: Reviewed, rounds: Sequence[Round]
) -> Report | None:
    from ..teaching.review import Reviewer

    reviewer = Reviewer(rules, who, request.standard or "chart", system_named(request.system or "hi-lo"))
    for start in range(0, len(rounds), _SLICE):
        if peer.gone:
            return None
        await _worker.run(partial(reviewer.add, rounds[start : start + _SLICE]))
    report = await _worker.run(reviewer.report)
    return replace(report, habits=report.habits[:MOST_HABITS])
