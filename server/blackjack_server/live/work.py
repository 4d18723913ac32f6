"""Heavy work, shared out among addresses by the processor time that it takes.

Each kind of work has a `Lane`, in which an address has one request under way. An address that has cost little of late
starts at once. Those that have cost more take turns on one thread, which rests for as long as it works, so together
they take half a core. One that goes on asking for more is refused.
"""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Protocol, TypeVar

from blackjack_protocol import BadInput, Refusal
from blackjack_protocol.text import lazy_tr

T = TypeVar("T")

SHARE = 0.1
"""Of a core. An address's debt in a lane drains at this rate."""
LIGHT_SECONDS, MOST_SECONDS, MOST_ON_LOOP_SECONDS = 1.0, 5.0, 0.5
MOST_WAITING = 64
_WEIGH_SECONDS = 0.05
_BURST_SECONDS = 2.0
"""So much heavy work is done without a rest, so that a lone learner never waits for one."""

TOO_MUCH = lazy_tr("Your address has asked too much of the server. Wait a moment and ask again.")
_threads = ThreadPoolExecutor(16, "work")


class Asker(Protocol):
    address: str
    gone: bool


class _Account:
    def __init__(self) -> None:
        self.line: list[asyncio.Future[bool]] = []
        """Its requests, of which the first is under way."""
        self.latest = 0.0
        """What its last request cost, or the present one so far, which is the guess for those that wait."""
        self._clear_at = 0.0

    @property
    def debt(self) -> float:
        return max(self._clear_at - time.monotonic(), 0) * SHARE

    def bill(self, seconds: float) -> None:
        """The debt has a ceiling, so that one long review does not shut its asker out for minutes."""
        self._clear_at = time.monotonic() + min(self.debt + seconds, MOST_SECONDS + 0.5) / SHARE


class _Accounts(dict[str, _Account]):
    def __missing__(self, address: str) -> _Account:
        account = self[address] = _Account()
        return account

    def forget_idle(self) -> None:
        for address in [address for address, one in self.items() if not (one.line or one.debt)]:
            del self[address]


class _Heavy:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._rested_at = 0.0

    @contextlib.asynccontextmanager
    async def slot(self, turn: "Turn") -> AsyncIterator[None]:
        async with self._turn:
            if not turn.asker.gone:
                await asyncio.sleep(self._rested_at - time.monotonic() - _BURST_SECONDS)
            began, before = max(self._rested_at, time.monotonic()), turn.spent
            try:
                yield
            finally:
                self._rested_at = began + 2 * (turn.spent - before)


class Lane:
    def __init__(self, heavy: _Heavy | None, at_once: int = 2) -> None:
        """With no `heavy`, there are no limits: addresses only take turns."""
        self.heavy = heavy
        self.light = asyncio.Semaphore(at_once)
        self.accounts = _Accounts()

    @contextlib.asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator["Turn"]:
        """Load what the work needs inside the block, so that a request holds no memory while it waits."""
        account, ticket = self.accounts[asker.address], asyncio.get_running_loop().create_future()
        turn = Turn(self, account, asker)
        account.line.append(ticket)
        try:
            self.call_next(account)
            if not await ticket or asker.gone:
                raise Refusal("rate_limited", TOO_MUCH)
            yield turn
        finally:
            account.latest = turn.spent or account.latest
            if ticket in account.line:
                account.line.remove(ticket)
            self.call_next(account)

    async def run(self, asker: Asker, job: Callable[[], T]) -> T:
        async with self.turn(asker) as turn:
            return await turn.run(job)

    def call_next(self, account: _Account) -> None:
        """The line is weighed as it changes and as its first job grows, so what has no chance hears that early."""
        line, debt, each = account.line, account.debt, account.latest
        while self.heavy and line and not line[-1].done():
            if len(line) <= MOST_WAITING and debt + (len(line) - 1) * each <= MOST_SECONDS:
                break
            line.pop().set_result(False)
        if line and not line[0].done():
            line[0].set_result(True)


class Turn:
    def __init__(self, lane: Lane, account: _Account, asker: Asker) -> None:
        self.asker = asker
        self.spent = 0.0
        self._lane, self._account = lane, account

    async def run(self, job: Callable[[], T]) -> T:
        """The job runs on a thread, in the asker's language. Raises `Refusal`, also if the asker has gone."""
        heavy = self._lane.heavy
        async with heavy.slot(self) if heavy and self._account.debt > LIGHT_SECONDS else self._lane.light:
            if self.asker.gone:
                raise Refusal("rate_limited", TOO_MUCH)
            before, began = self.spent, time.process_time()
            done = asyncio.get_running_loop().run_in_executor(_threads, copy_context().run, self._timed, job)
            try:
                while not (await asyncio.wait([done], timeout=_WEIGH_SECONDS))[0]:
                    self._account.latest = max(self._account.latest, before + time.process_time() - began)
                    self._lane.call_next(self._account)
                return done.result()
            except BadInput as error:
                raise Refusal("bad_request", *error.words) from None
            finally:
                done.cancel()
                self._account.bill(self.spent - before)

    def _timed(self, job: Callable[[], T]) -> T:
        began = time.thread_time()
        try:
            return job()
        finally:
            self.spent += time.thread_time() - began


class Work:
    def __init__(self, *, limited: bool) -> None:
        heavy = _Heavy() if limited else None
        # A first hint or drill under new rules can take seconds, and a review holds a long log in memory.
        self.hints, self.drills, self.reviews, self.replays = Lane(heavy, 4), Lane(heavy, 4), Lane(heavy), Lane(heavy)
        self._limited = limited
        self._on_loop = _Accounts()

    @contextlib.contextmanager
    def on_loop(self, asker: Asker) -> Iterator[None]:
        """For work that cannot leave the event loop. The block must not await. Raises `Refusal`."""
        account, began = self._on_loop[asker.address], time.thread_time()
        if self._limited and account.debt > MOST_ON_LOOP_SECONDS:
            raise Refusal("rate_limited", TOO_MUCH)
        try:
            yield
        finally:
            account.bill(time.thread_time() - began)

    def forget_idle(self) -> None:
        self._on_loop.forget_idle()
        for lane in (self.hints, self.drills, self.reviews, self.replays):
            lane.accounts.forget_idle()
