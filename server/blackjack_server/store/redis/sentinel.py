"""A primary that sentinels name, and may replace at any time."""

import asyncio
import logging
import time
from dataclasses import replace
from typing import Any, NamedTuple, Self

from redis.exceptions import AuthenticationError, ResponseError

from ...tasks import Tasks
from ..interface import Health, StoreUnavailable
from .address import Address, Place
from .causes import unavailable
from .layout import fields_of
from .node import Node, Topology
from .replicas import GRACE_SECONDS, prompt_answers

# A deposed primary goes on taking writes, and they are lost. So the sentinels are asked often, failure or none.
_POLL_SECONDS = 0.2
_HEARD_MS = 2000
"""A sentinel pings the primary and its peers every second."""

_logger = logging.getLogger("blackjack")


class _Answer(NamedTuple):
    failovers: int
    """The configuration's epoch. Of two answers, the higher is the later."""
    primary: Place


class _Opinion(NamedTuple):
    """A sentinel's, on whether the primary that is followed is the one, and is to stay so."""

    objects: bool = False
    for_most: bool = False
    """It hears the primary and most of the sentinels, so no failover can be under way without its knowing."""
    answers: bool = True


def _is_heard(facts: dict[bytes, bytes]) -> bool:
    return int(facts[b"last-ok-ping-reply"]) < _HEARD_MS and b"_down" not in facts[b"flags"]


class _Sentinel:
    def __init__(self, own: Address, data: Address) -> None:
        self.node, self._data = Node(own), data
        self.answer: _Answer | None = None
        self.facts: dict[bytes, bytes] = {}
        self.problem: StoreUnavailable | None = None

    async def ask(self) -> None:
        name, (host, port) = self._data.service, self.node.address.place
        facts, primary = await asyncio.gather(
            self.node.send("SENTINEL", "MASTER", name), self.node.send("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)
        )
        self.answer = None
        if isinstance(primary, list):
            self.facts = fields_of(facts) if isinstance(facts, list) else {}
            self.answer = _Answer(int(self.facts.get(b"config-epoch", 0)), (primary[0].decode(), int(primary[1])))
        elif isinstance(primary, AuthenticationError) and await self._borrow_login():
            await self.ask()
        else:
            self.problem = _problem(f"{host}:{port}", name, primary)

    async def opinion(self, followed: _Answer) -> _Opinion:
        peers = self.node.send("SENTINEL", "SENTINELS", self._data.service)
        await self.ask()
        if not self.answer:
            return _Opinion(answers=False)
        if self.answer.failovers < followed.failovers:
            # One that has not heard of the failover demotes the new primary, if it finds the old one well.
            return _Opinion(objects=bool(self.facts) and _is_heard(self.facts))
        facts, others = self.facts, await peers
        # The leader of a failover names the new primary well before its facts are about that one.
        leading = (facts.get(b"ip", b"").decode(), int(facts.get(b"port", 0))) != followed.primary
        if self.answer != followed or (not leading and b"failover_in_progress" in facts[b"flags"]):
            return _Opinion(objects=True)
        if not (leading or _is_heard(facts)):
            return _Opinion()
        heard = sum(_is_heard(fields_of(other)) for other in others) if isinstance(others, list) else 0
        return _Opinion(for_most=2 * (heard + 1) > int(facts.get(b"num-other-sentinels", 0)) + 1)

    async def _borrow_login(self) -> bool:
        """A sentinel that wants a password, and was given none of its own, gets the primary's."""
        own, login = self.node.address, {name: self._data.options.get(name) for name in ("username", "password")}
        if own.options["password"] or not login["password"]:
            return False
        await self.node.close()
        self.node = Node(replace(own, options=own.options | login))
        return True


class Sentinels(Topology):
    def __init__(self, address: Address, health: Health, sentinels: list[_Sentinel], first: _Answer) -> None:
        self._address, self._health, self._sentinels, self._followed = address, health, sentinels, first
        self._node = Node(address.at(first.primary), health, first.failovers, self._still_named)
        self._guarding, self._moved_at = False, time.monotonic()
        self.send = lambda *command: self._node.send(*command)
        self._moving = asyncio.Lock()
        self._tasks = Tasks()
        for sentinel in sentinels:
            self._tasks.spawn(self._poll(sentinel))

    @classmethod
    async def connect(cls, address: Address, health: Health) -> Self:
        sentinels = [_Sentinel(own, address) for own in address.sentinels]
        await asyncio.gather(*(sentinel.ask() for sentinel in sentinels))
        if answers := [sentinel.answer for sentinel in sentinels if sentinel.answer]:
            return cls(address, health, sentinels, max(answers))
        for sentinel in sentinels:
            await sentinel.node.close()
        # A sentinel that answered has more to say than one that did not.
        raise next(one.problem for one in sorted(sentinels, key=lambda one: one.node.failing) if one.problem)

    async def watch_replicas(self) -> None:
        async with self._moving:
            self._guarding = True
            await self._node.replicas.watch(self._replicas_known())

    def _replicas_known(self) -> int:
        return max(int(sentinel.facts.get(b"num-slaves", 0)) for sentinel in self._sentinels)

    async def _still_named(self, _: Node) -> bool:
        asking = [asyncio.create_task(sentinel.opinion(self._followed)) for sentinel in self._sentinels]
        opinions = await prompt_answers(asking)
        # A silent sentinel may be one that has yet to hear of a failover. If it stalls for 2 s, it stops acting.
        if time.monotonic() - self._moved_at < GRACE_SECONDS and sum(one.answers for one in opinions) < len(asking):
            return False
        return any(one.for_most for one in opinions) and not any(one.objects for one in opinions)

    async def _poll(self, sentinel: _Sentinel) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await sentinel.ask()
            async with self._moving:
                await self._follow([other.answer for other in self._sentinels if other.answer])

    async def _follow(self, answers: list[_Answer]) -> None:
        latest = max(answers, default=self._followed)
        # One sentinel may be behind. If they all are, they were set up afresh.
        if latest.failovers <= self._followed.failovers and answers != [latest] * len(self._sentinels):
            return
        moved, self._followed = latest != self._followed, latest
        if moved:
            _logger.warning("Redis failed over. The primary is now %s:%d.", *latest.primary)
            self._moved_at = time.monotonic()
            await self._node.close()
            node = Node(self._address.at(latest.primary), self._health, latest.failovers, self._still_named)
            try:
                if self._guarding:
                    await node.replicas.watch(self._replicas_known(), just_promoted=True)
                await node.identify()
            finally:
                self._node = node

    async def close(self) -> None:
        self._tasks.cancel()
        await asyncio.wait(self._tasks)
        for node in (self._node, *(sentinel.node for sentinel in self._sentinels)):
            await node.close()


def _problem(where: str, name: str, reply: Any) -> StoreUnavailable:
    if reply is None:
        return StoreUnavailable(f"The sentinel at {where} watches no primary called '{name}'. Check the URL's end.")
    if isinstance(reply, AuthenticationError):
        return StoreUnavailable(f"The sentinel at {where} refused the login. Check ?sentinel_password= in the URL.")
    if isinstance(reply, ResponseError) and "unknown command" in str(reply):
        return StoreUnavailable(f"Redis at {where} is no sentinel. Name the sentinels, or use redis://.")
    return unavailable(where, reply)
