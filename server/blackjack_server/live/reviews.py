"""The `review` request. It goes in slices, so that others' work is done in between, and stops if its asker goes."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from blackjack_protocol import Rules
from blackjack_protocol.game.counting import system_named
from blackjack_protocol.game.round import Round, rounds_of
from blackjack_protocol.wire import replies, requests
from blackjack_protocol.wire.lessons import Report, Reviewed

from ..store import Commits
from ..store.rounds import commit_of
from .watchers import Peer
from .work import Turn, Work

MOST_COMMITS, MOST_ROUNDS, MOST_PLAYERS, MOST_HABITS = 10_000, 500, 50, 30
_PAGE, _SLICE = 100, 10


async def review(
    work: Work, log: Commits, peer: Peer, request: requests.Review, rules: Rules, head: int
) -> replies.ReviewReply:
    """Of the latest commits only. With no `player`, it is of the sender."""
    start, stored = max(head - MOST_COMMITS, 0), list[bytes]()

    def cut() -> tuple[list[Round], list[Reviewed]]:
        from ..teaching.review import players_of

        system_named(request.system or "hi-lo")
        rounds = list(rounds_of(map(commit_of, stored)))
        stored.clear()
        return rounds, players_of(rounds)

    async with work.reviews.turn(peer) as turn:
        for after in range(start, head, _PAGE):
            if not peer.gone:
                stored += [entry.commit for entry in await log.read(request.table, after, min(_PAGE, head - after))]
        rounds, players = await turn.run(cut)
        report, cut_short = None, start > 0
        if who := next((one for one in players if one.player == (request.player or peer.player.id)), None):
            rounds = [one for one in rounds if one.hand_of(who.player)]
            cut_short |= len(rounds) > MOST_ROUNDS
            del rounds[:-MOST_ROUNDS]
            report = await _report(turn, request, rules, who, rounds)
    return replies.ReviewReply(request.id, request.table, rules, tuple(players[:MOST_PLAYERS]), report, cut_short)


async def _report(turn: Turn, request: requests.Review, rules: Rules, who: Reviewed, rounds: Sequence[Round]) -> Report:
    from ..teaching.review import Reviewer

    reviewer = Reviewer(rules, who, request.standard or "chart", system_named(request.system or "hi-lo"))
    for start in range(0, len(rounds), _SLICE):
        await turn.run(partial(reviewer.add, rounds[start : start + _SLICE]))
    report = await turn.run(reviewer.report)
    return replace(report, habits=report.habits[:MOST_HABITS])
