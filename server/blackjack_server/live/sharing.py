"""Links that open one round of a private table, and nothing else of it.

A code is `HANDLE-ROUND-SEAL`. The handle is a hash of the table's name. The seal also covers the deal's time and cards,
so that someone who was removed cannot make one from the name. A link lasts as long as its log, and in any copy of it.
"""

import asyncio
import hmac
import re
import time
from base64 import b32encode
from collections.abc import AsyncIterator, Iterator, Sequence

from msgspec.structs import replace

from blackjack_protocol import Commit, Refusal, State
from blackjack_protocol import events as e
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.view.scenes import replayed, shown_rules
from blackjack_protocol.wire import replies, requests
from blackjack_protocol.wire.names import looks_private

from ..store import Commits, DamagedLog
from ..store.interface import Directory
from ..store.rounds import commit_of
from .history import check_dealt, round_commits
from .work import Turn

SCAN_SECONDS = 60
_PAGE = 50
_PLACE = "~~~"
"""It starts a shared table's place in the directory, after all of the lobby's."""
_CODE = re.compile("([a-z2-7]{16})-([1-9][0-9]{0,11})-([a-z2-7]{16})")
_OF_PLAY = (
    e.Dealt
    | e.TurnStarted
    | e.MoveEvent
    | e.Planned
    | e.Leaving
    | e.Joined
    | e.DealerRevealed
    | e.DealerDrew
    | e.Settled
)
_DEAD = lazy_tr("This link opens no round. It was cut off, or its table is gone.")


class Links:
    def __init__(self, directory: Directory, log: Commits) -> None:
        self._directory, self._log = directory, log
        self._scanning = asyncio.Lock()
        self._scanned_at = -float("inf")
        self._scanned: dict[str, str] = {}

    async def share(self, request: requests.Share, state: State, head: int) -> replies.Shared:
        table, number = request.table, request.round
        check_dealt(state, number)
        if number == state.round and state.phase == "playing":
            raise Refusal("wrong_phase", lazy_tr("This round is still being played."))
        if not state.private:
            return replies.Shared(request.id, f"/t/{table}/r/{number}")
        deal = (await round_commits(self._log, table, number, state, head))[0]
        await self._note(table)
        return replies.Shared(request.id, f"/r/{_code(deal)}")

    async def table_of(self, code: str) -> str:
        """The directory is a cache. What it has lost is found among all the names, which are seldom read."""
        if not (found := _CODE.fullmatch(code.lower())):
            raise dead_link()
        place = _PLACE + found[1]
        for noted in await self._directory.places_between(place, place + ";", 1):
            return noted.partition(":")[2]
        async with self._scanning:
            if time.monotonic() - self._scanned_at > SCAN_SECONDS:
                self._scanned = await asyncio.to_thread(_by_handle, await self._directory.names())
                self._scanned_at = time.monotonic()
        if not (table := self._scanned.get(found[1])):
            raise dead_link()
        await self._note(table)
        return table

    async def open(
        self, turn: Turn, request: requests.ReadShare, table: str, state: State, head: int
    ) -> replies.SharedRound:
        code = request.code.lower()
        try:
            commits = await round_commits(self._log, table, int(code.split("-")[1]), state, head)
        except Refusal:
            raise dead_link() from None  # Its words would give away the name, or the number of rounds.
        if not (commits and hmac.compare_digest(code, _code(commits[0]))):
            raise dead_link()
        shoe = await _shoe_of(self._log, table, commits[0], state, head)
        own = tuple(_own_events(commits))
        scenes = await turn.run(lambda: tuple(replayed(state, own)))
        rules = state.rules
        return replies.SharedRound(
            request.id, own[0].round, state.practice, rules, shown_rules(rules), scenes, own, shoe
        )

    async def _note(self, table: str) -> None:
        await self._directory.set_places({table: f"{_PLACE}{_digest(table, 'handle')}:{table}"})


def dead_link() -> Refusal:
    return Refusal("no_such_table", _DEAD)


def _digest(table: str, text: str) -> str:
    return b32encode(hmac.digest(table.encode(), text.encode(), "sha256")[:10]).decode().lower()


def _code(deal: Commit) -> str:
    """Links that were handed out hang on this, so it never changes. Erasing a player changes none of its parts."""
    dealt = next(event for event in deal.events if isinstance(event, e.Dealt))
    facts = [str(dealt.round), str(deal.at), dealt.dealer_up, *(card for hand in dealt.hands for card in hand.cards)]
    return f"{_digest(deal.table, 'handle')}-{dealt.round}-{_digest(deal.table, ' '.join(facts))}"


def _by_handle(names: list[str]) -> dict[str, str]:
    return {_digest(name, "handle"): name for name in names if looks_private(name)}


def _own_events(commits: Sequence[Commit]) -> Iterator[Commit]:
    """A round's commits also tell of newcomers, kicks and the night's standings."""
    playing: set[int] = set()
    for commit in commits:
        events: list[e.Event] = []
        for event in commit.events:
            if isinstance(event, e.Dealt):
                playing = {hand.seat for hand in event.hands}
            if playing and isinstance(event, _OF_PLAY) and getattr(event, "seat", min(playing)) in playing:
                events.append(event)
            if isinstance(event, e.Settled):
                playing = set()
        if events:
            yield replace(commit, table="", commit_id="", events=tuple(events))


async def _shoe_of(log: Commits, table: str, deal: Commit, state: State, head: int) -> replies.SharedShoe:
    shoe = replies.SharedShoe(0, "", (), 0)
    async for event in _events_before(log, table, deal):
        if isinstance(event, e.Settled):
            dealt = len(event.dealer_cards) + sum(len(hand.cards) for hand in event.hands)
            shoe = replace(shoe, start=shoe.start + dealt)
        elif isinstance(event, e.Shuffled):
            shoe = replace(shoe, entropy=event.entropy)
        elif isinstance(event, e.ShoeCommitted):
            shoe = replace(shoe, number=event.shoe, commitment=event.commitment)
            break
    if shoe.number == state.shoe.number:
        return shoe
    for after in range(deal.seq - 1, head, _PAGE):
        for entry in await log.read(table, after, _PAGE):
            for event in commit_of(entry.commit).events:
                if isinstance(event, e.ShoeRetired) and event.shoe == shoe.number:
                    return replace(shoe, secret=event.secret, stacked=event.stacked)
    raise DamagedLog("a shoe was replaced without being retired")


async def _events_before(log: Commits, table: str, deal: Commit) -> AsyncIterator[e.Event]:
    """The latest first."""
    for event in reversed(deal.events[: [type(event) for event in deal.events].index(e.Dealt)]):
        yield event
    for end in range(deal.seq - 1, 0, -_PAGE):
        for entry in reversed(await log.read(table, max(end - _PAGE, 0), min(end, _PAGE))):
            for event in reversed(commit_of(entry.commit).events):
                yield event
