"""Pages of the public tables, at a cost that does not depend on how many there are.

The directory only says where to look: every row comes from its table's log. It gives each table with players a
place. Servers note their own tables' places, and a survey finds them all when the index is new or was lost.
"""

import asyncio
import contextlib
from collections.abc import Callable

from blackjack_protocol.game.hosting import is_locked
from blackjack_protocol.wire import replies, requests

from ..game import Game
from ..store import DamagedLog, Store, StoreUnavailable
from ..tasks import Tasks
from .deadlines import Clock
from .replica import WORTH_SAVING, Replica

MOST_LISTED = 100
_MOST_PASSED_OVER = 1000
_AT_ONCE = 10
_MOST_KEPT = 500
_PERIOD_MS = 600_000
_SURVEY_WAIT_SECONDS = 3

# A place is a period, counted down, and a name. `_REST` starts a cursor into the tables that have none.
_REST = "~"
# The empty name's place says how far the survey has come.
_SURVEYED = "~~"

Row = tuple[str, replies.Listing]
"""A table, after the cursor that leads past it."""


class Lobby:
    def __init__(self, store: Store, clock: Clock, in_memory: Callable[[str], Game | None]) -> None:
        self._store, self._directory = store, store.directory
        self._clock, self._in_memory = clock, in_memory
        self._replicas: dict[str, Replica] = {}
        self._noted: dict[str, int] = {}
        self._unwritten: dict[str, str | None] = {}
        self._writing = asyncio.Lock()
        self._tasks = Tasks()
        self._survey: asyncio.Task[None] | None = None

    def note(self, table: str, game: Game) -> None:
        """A table in memory may have moved on. In play, its place changes at most once in ten minutes."""
        period = game.at // _PERIOD_MS if game.state.seats else -1
        if self._noted.get(table) != period and game.seq > 1:
            self._noted[table] = period
            if not game.state.private:
                self._put(table, _place(table, game))

    def forget(self, table: str) -> None:
        self._noted.pop(table, None)

    async def close(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._write()
        self._tasks.cancel()
        if self._survey:
            self._survey.cancel()

    async def page(self, request: requests.Tables) -> replies.Tables:
        limit, after = min(request.limit or MOST_LISTED, MOST_LISTED), (request.after or "").lower()
        if request.order != "players":
            rows, _ = await self._by_name(after, limit + 1)
            return replies.Tables(request.id, tuple(row for _, row in rows[:limit]), more=len(rows) > limit)
        if not after:
            await self._look_for_players()
        rows, stopped = [] if after.startswith(_REST) else await self._with_players(after, limit + 1), None
        if len(rows) <= limit:
            start = after[1:] if after.startswith(_REST) else ""
            rest, stopped = await self._by_name(start, limit + 1 - len(rows), unplaced=True)
            rows += rest
        cursor = rows[limit - 1][0] if len(rows) > limit else stopped
        listed = sorted((row for _, row in rows[:limit]), key=lambda row: not row.seated)
        return replies.Tables(request.id, tuple(listed), cursor is not None, cursor)

    async def _with_players(self, after: str, count: int) -> list[Row]:
        rows: list[Row] = []
        while len(rows) < count and (places := await self._directory.places_between(after, _REST, count - len(rows))):
            after, names = places[-1], [place.partition(":")[2] for place in places]
            for place, name, game in zip(places, names, await self._games(names), strict=True):
                if place != (right := _place(name, game)):
                    self._put(name, right)
                if right:
                    rows.append((place, _listing(name, game, self._clock())))
        await self._write()
        return rows

    async def _by_name(self, after: str, count: int, *, unplaced: bool = False) -> tuple[list[Row], str | None]:
        """Also a cursor, if it stopped short of both `count` and the end."""
        rows: list[Row] = []
        passed = 0
        while len(rows) < count and (names := await self._directory.public_names(after, MOST_LISTED + 1)):
            if passed >= _MOST_PASSED_OVER and unplaced:
                return rows, _REST + after
            after, passed = names[-1], passed + len(names)
            names = await self._unplaced(names) if unplaced else names
            while names and (wanted := count - len(rows)):
                some, names = names[:wanted], names[wanted:]
                for name, game in zip(some, await self._games(some), strict=True):
                    if game.seq and not game.state.private:
                        rows.append((_REST + name, _listing(name, game, self._clock())))
                    # The row that only shows that there is more must be found again by the next page.
                    if unplaced and len(rows) < count and (place := _place(name, game)):
                        self._put(name, place)
        return rows, None

    async def _unplaced(self, names: list[str]) -> list[str]:
        return [name for name, place in zip(names, await self._directory.places_of(names), strict=True) if not place]

    async def _games(self, names: list[str]) -> list[Game]:
        games: list[Game] = []
        for start in range(0, len(names), _AT_ONCE):
            games += await asyncio.gather(*map(self._game, names[start : start + _AT_ONCE]))
        return games

    async def _game(self, name: str) -> Game:
        """As of its log's head. A table that is gone or damaged has no commits."""
        try:
            if game := self._in_memory(name):
                head = await self._store.commits.last(name)
                if head and head.is_commit(game.seq, game.commit_id):
                    return game
            replica = self._replicas.pop(name, None) or Replica(name, self._store.commits, self._store.snapshots)
            try:
                await replica.catch_up()
            finally:
                self._replicas[name] = replica
                if len(self._replicas) > _MOST_KEPT:
                    del self._replicas[next(iter(self._replicas))]
        except DamagedLog:
            return Game()
        if replica.unsaved >= WORTH_SAVING:
            await replica.save()
        return replica.game

    async def _look_for_players(self) -> None:
        """Start the survey, unless the directory says that it is complete."""
        if (not self._survey or self._survey.done()) and await self._directory.places_of([""]) != [_SURVEYED]:
            self._survey = asyncio.create_task(self._survey_all())
            await asyncio.wait([self._survey], timeout=_SURVEY_WAIT_SECONDS)
        await self._write()

    async def _survey_all(self) -> None:
        """Once in a store's life. Any server goes on from where another stopped."""
        with contextlib.suppress(StoreUnavailable):
            mark = ""
            while mark != _SURVEYED:
                mark = max(mark, (await self._directory.places_of([""]))[0] or _REST)
                names = await self._directory.public_names(mark[1:], MOST_LISTED)
                unplaced = await self._unplaced(names)
                for name, game in zip(unplaced, await self._games(unplaced), strict=True):
                    if place := _place(name, game):
                        self._put(name, place)
                mark = _REST + names[-1] if names else _SURVEYED
                self._put("", mark)
                await self._write()

    def _put(self, table: str, place: str | None) -> None:
        if not self._unwritten:
            self._tasks.spawn(self._write())
        self._unwritten[table] = place

    async def _write(self) -> None:
        async with self._writing:
            places, self._unwritten = self._unwritten, {}
            try:
                if places:
                    await self._directory.set_places(places)
            except StoreUnavailable:
                for table in places:
                    self.forget(table)  # So that it is noted again.


def _place(name: str, game: Game) -> str | None:
    if not game.state.seats or game.state.private:
        return None
    return f"{max(10**9 - 1 - game.at // _PERIOD_MS, 0):09}:{name}"


def _listing(name: str, game: Game, now: int) -> replies.Listing:
    return replies.Listing(name, len(game.state.seats), game.state.rules, game.at, locked=is_locked(game.state, now))
