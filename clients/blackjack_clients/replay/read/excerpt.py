"""One round out of a log of any length, from the commits near it.

A deal names its players and a settlement their funds, so a log's first commit and the round's own shoe give all that
it takes to tell a round. They do not give who else sat idle, anyone's `profit`, or what a host did long before.
"""

from collections.abc import Awaitable, Callable, Iterable
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from blackjack_protocol import Refusal, State, fold
from blackjack_protocol import events as e
from blackjack_protocol.game.refusals import check_bet
from blackjack_protocol.game.state import Seat
from blackjack_protocol.wire.requests import UNREADABLE

from .commits import decode_commit

Reader = Callable[[int, int], Awaitable[list[bytes]]]
"""Given `after` and `limit`, the JSON of the next commits. It may give fewer, but none only at the log's end."""

LOOK_BACK = 256
MOST_COMMITS = 16_384
_SLICE = 32


class NoExcerpt(Exception):
    """The commits near the round are too many, damaged, or from a newer version."""


class Excerpt(NamedTuple):
    state: State
    """Before the first of `commits`."""
    commits: list[e.Commit]
    """From the betting on the round to its settlement, or to the log's end."""
    lines: list[bytes]
    """The same, as stored."""
    sure: bool
    """False if telling it needs more than was read."""


async def excerpt(read: Reader, deal: int) -> Excerpt:
    """The round dealt in commit `deal`. Raises `NoExcerpt`."""
    lines, commits = await _read(read, deal - 1, MOST_COMMITS, to_settlement=True)
    if not commits:
        raise NoExcerpt("the deal is missing")
    number, reach = commits[0].round, LOOK_BACK
    while (after := commits[0].seq - 1) and not _hold_the_shoe(commits, number):
        if deal - after > MOST_COMMITS:
            raise NoExcerpt("the shoe began too long before")
        earlier = await _read(read, max(after - reach, 0), min(reach, after))
        lines, commits, reach = earlier[0] + lines, earlier[1] + commits, reach * 2
        if not earlier[1] or earlier[1][-1].seq != after:
            raise NoExcerpt("commits are missing")
    ends = [place for place, commit in enumerate(commits) if commit.round < number and _settles(commit)]
    first = ends[-1] + 1 if ends else 0
    try:
        if not after:
            return Excerpt(reduce(fold, commits[:first], State()), commits[first:], lines[first:], sure=True)
        state, sure = _inferred(await _opened(read), commits[ends[0] : first], commits[first:])
    except LookupError as error:
        raise NoExcerpt(error) from None
    return Excerpt(state, commits[first:], lines[first:], sure)


async def _read(
    read: Reader, after: int, count: int, *, to_settlement: bool = False
) -> tuple[list[bytes], list[e.Commit]]:
    lines: list[bytes] = []
    commits: list[e.Commit] = []
    while len(lines) < count:
        page = await read(after + len(lines), min(count - len(lines), _SLICE if to_settlement else LOOK_BACK))
        if not page:
            return lines, commits
        for line in page:
            lines.append(line)
            try:
                commits.append(commit := decode_commit(line))
            except UNREADABLE as error:
                raise NoExcerpt(error) from None
            if commit.seq != after + len(lines):
                raise NoExcerpt(f"commit {after + len(lines)} is missing")
            if to_settlement and _settles(commit):
                return lines, commits
    if to_settlement:
        raise NoExcerpt("the round is too long")
    return lines, commits


def _settles(commit: e.Commit) -> bool:
    return e.Settled in map(type, commit.events)


def _hold_the_shoe(commits: list[e.Commit], number: int) -> bool:
    """Whether a settlement, and after it a new shoe, come before the betting on round `number`."""
    kinds = [
        [type(event) for event in commit.events if type(event) in (e.Settled, e.ShoeCommitted)]
        for commit in commits
        if commit.round < number
    ]
    ends = [place for place, found in enumerate(kinds) if e.Settled in found]
    return bool(ends) and any(e.ShoeCommitted in found for found in kinds[ends[0] : ends[-1] + 1])


async def _opened(read: Reader) -> State:
    match [commit.events for commit in (await _read(read, 0, 1))[1]]:
        case [[e.Opened() as opened, *_]] if opened.format == e.FORMAT:
            return State(opened.rules, opened.private, opened.practice)
        case _:
            raise NoExcerpt("the table was never opened")


def _inferred(opened: State, before: list[e.Commit], own: list[e.Commit]) -> tuple[State, bool]:
    """The state after `before`, which starts with a settlement, and whether it is enough to tell `own`."""
    cut = [*map(type, before[0].events)].index(e.Settled)
    settled, before = before[0].events[cut], [replace(before[0], events=before[0].events[cut + 1 :]), *before[1:]]
    assert isinstance(settled, e.Settled)
    later = (event for commit in before + own for event in commit.events)
    seats, unknown = _first_seats(settled, later, opened.rules.starting_funds)
    state = reduce(fold, before, replace(opened, round=settled.round, settled=settled, seats=seats))
    events = [event for commit in own for event in commit.events]
    named = {getattr(event, "seat", None) for event in events}
    strangers = {seat.seat for seat in state.seats if seat.player in unknown}
    shown = [replace(seat, profit=0) for seat in state.seats if seat.seat in named or seat.seat not in strangers]
    state = replace(state, seats=tuple(shown))
    return state, not strangers & named and all(_needs_no_more(state, event) for event in events)


def _first_seats(
    settled: e.Settled, events: Iterable[e.Event], starting_funds: int
) -> tuple[tuple[Seat, ...], set[str]]:
    """Who sat there after `settled`, going by all that follows. Also the ids of those not wholly known."""
    seats: dict[int, Seat] = {}
    rebought: dict[int, int] = {}
    nameless: set[int] = set()
    vacated: set[int] = set()

    def meet(number: int) -> None:
        if number not in seats and number not in vacated:
            seats[number], rebought[number] = Seat(number, f"seat {number}", f"Seat {number}", 0), 0
            nameless.add(number)

    def name(number: int, player: str, called: str) -> None:
        if number in nameless and number not in vacated:
            nameless.remove(number)
            seats[number] = replace(seats[number], player=player, name=called)

    def has(number: int, funds: int) -> None:
        if number in rebought and number not in vacated:
            seats[number] = replace(seats[number], funds=funds - rebought.pop(number))

    for result in settled.seats:
        meet(result.seat)
        has(result.seat, result.funds)
    for event in events:
        if isinstance(event, e.Joined):
            # Funds with no profit to explain them belong to someone who has been sitting out.
            if event.profit is None and event.funds != starting_funds:
                meet(event.seat)
            elif event.seat not in seats:
                vacated.add(event.seat)
            name(event.seat, event.player, event.name)
            has(event.seat, event.funds)
        elif isinstance(event, e.Dealt):
            for hand in event.hands:
                name(hand.seat, hand.player, hand.name)
        elif isinstance(event, e.Settled):
            for result in event.seats:
                has(result.seat, result.funds - result.net)
        elif number := getattr(event, "seat", None):
            meet(number)
            if isinstance(event, e.Rebought) and number in rebought and number not in vacated:
                rebought[number] += event.amount
            elif isinstance(event, e.Left):
                has(number, event.funds)
                vacated.add(number)
    return tuple(seats[number] for number in sorted(seats)), {seats[n].player for n in nameless | rebought.keys()}


def _needs_no_more(state: State, event: e.Event) -> bool:
    """A host's doing is told with the host's name, and a bet outside the limits shows that they have changed."""
    try:
        if isinstance(event, e.BetPlaced):
            check_bet(state.rules, event.amount)
    except Refusal:
        return False
    return not hasattr(event, "by")
