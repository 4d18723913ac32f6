"""Play on two servers while they, their Redis and the connections fail; then audit the logs.

The seed fixes the faults and their order. How they fall between the moves is up to the machine.
"""

import asyncio
import contextlib
import random
import signal
import time
from collections import Counter
from types import MappingProxyType
from unittest import mock

from blackjack_clients import Committed, connect
from blackjack_clients.replay import verify
from blackjack_protocol import Refusal
from blackjack_server.store import StoreUnavailable, open_store, pages

from .audit import Ledger
from .balancer import Balancer
from .forked import ForkedServer
from .redis import RedisProcess, free_port
from .waiting import until
from .wire import http

SEATS = 2
HANG_SECONDS = 90
"""Only a hang takes this long, however busy the machine."""
RULES = {"turn_seconds": 600, "bet_seconds": 600}
# The archive is kept busy enough for faults to strike it at work.
QUICK_ARCHIVE = {
    f"blackjack_server.live.upkeep.{name}": value
    for name, value in {"PERIOD_SECONDS": 1, "KEPT": 4, "WORTH_TRIMMING": 20}.items()
} | {"blackjack_server.store.leases._SECONDS": 3}
NO_WAIT = {"blackjack_server.store.redis.replicas.Replicas.trailer": list}
"""Each batch then ends with an empty list of commands."""


class Storm:
    """On a lone Redis that syncs every write. `FAULTS` says how often each kind comes."""

    FAULTS = MappingProxyType(
        {"kill_server": 8, "stop_server": 4, "cut_players": 8, "cut_redis": 10, "pause_redis": 6, "kill_redis": 6}
    )
    FAILOVERS = ()

    def __init__(self, folder, seed, tables=2, think=0.4, wait=True):
        self.folder, self.chance, self.think, self.wait = folder, random.Random(seed), think, wait
        self.names = [f"storm-{number}" for number in range(tables)]
        self.servers, self.seated, self.faults, self.slowest = [], [], Counter(), Counter()
        self.ledger, self.calm, self.hurry = Ledger(), False, asyncio.Event()
        self.archive = {"BLACKJACK_ARCHIVE": str(folder / "archive")}

    async def start_redis(self, stack):
        self.redis = await asyncio.to_thread(stack.enter_context, RedisProcess(self.folder / "redis"))
        self.pair = (self.redis, None)
        """The primary that the next faults strike, and its replica."""
        return self.redis.url

    def primary_of(self, table):
        return self.redis

    async def run(self, plan):
        """Returns the audit's counts."""
        async with contextlib.AsyncExitStack() as stack:
            self.url = await self.start_redis(stack)
            for index in range(2):
                log, patches = self.folder / f"server-{index}.log", QUICK_ARCHIVE | ({} if self.wait else NO_WAIT)
                server = ForkedServer(self.url, free_port(), log, self.archive, patches)
                self.servers.append(await stack.enter_async_context(server))
            await self.healthy()
            self.balancer = await stack.enter_async_context(Balancer([server.port for server in self.servers]))
            for name in self.names:
                for seat in range(SEATS):
                    player = connect(self.balancer.url, f"P{seat}", token=f"{name} {seat}".ljust(32))
                    client = await stack.enter_async_context(player)
                    if not seat:
                        await client.create(name, preset="vegas", rules=RULES)
                    self.seated.append(await client.join(name))
            async with asyncio.TaskGroup() as group:
                players = [group.create_task(self.play(table)) for table in self.seated]
                for self.volley in plan:
                    await self.strike(*self.volley)
                    self.faults.update(self.volley)
                self.calm = True
                await asyncio.wait(players)
            return await self.audit()

    def plan(self, count):
        """Volleys of faults that strike at once, at most one at each target. A failover comes alone."""
        volleys = [{}]
        for fault in self.chance.choices(list(self.FAULTS), list(self.FAULTS.values()), k=count):
            target = "all" if fault in self.FAILOVERS else fault.partition("_")[2]
            if volleys[-1] and (target == "all" or {target, "all"} & volleys[-1].keys()):
                volleys.append({})
            volleys[-1][target] = fault
        return [list(volley.values()) for volley in volleys]

    async def play(self, table):
        while not self.calm:
            due = table.may_rebuy or table.may_bet or table.turn
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(0 if due else 1):
                    if isinstance(update := await anext(table), Committed):
                        self.ledger.saw(update)
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self.think):
                    await self.hurry.wait()
            try:
                if table.may_rebuy:
                    self.ledger.acknowledge(table, "rebuy", await table.rebuy())
                elif table.may_bet:
                    self.ledger.acknowledge(table, "bet", await table.bet(500))
                elif table.turn:
                    move = random.choice(table.turn.moves)
                    self.ledger.acknowledge(table, move, await table.move(move))
            except Refusal as refusal:
                self.ledger.refused(table, refusal)

    async def rush(self):
        """Play is slow between faults, and at full speed as one strikes."""
        self.hurry.set()
        await asyncio.sleep(self.chance.uniform(0.001, 0.012))
        asyncio.get_running_loop().call_soon(self.hurry.clear)

    async def strike(self, *faults):
        await self.rush()
        await asyncio.gather(*(getattr(self, fault)() for fault in faults))
        await self.progress()

    async def progress(self):
        """Every table must get going again by itself."""
        since = len(self.ledger.acknowledged)
        moved = lambda: {move.table for move in self.ledger.acknowledged[since:]}  # noqa: E731
        await until(lambda: moved() >= set(self.names), HANG_SECONDS)

    async def healthy(self, servers=None, *, fully=True):
        for server in servers or self.servers:
            give_up, answer = time.monotonic() + HANG_SECONDS, (0, "")
            while True:
                with contextlib.suppress(OSError, IndexError):
                    answer = await http(server, "/healthz")
                if answer[0] == 200 and (answer[1] == "ok\n" or not fully):
                    break
                assert time.monotonic() < give_up, f"A server never got well: {answer}"
                await asyncio.sleep(0.05)

    async def kill_server(self, number=signal.SIGKILL):
        server = self.chance.choice(self.servers)
        assert await server.end(number) == (0 if number == signal.SIGTERM else -number)
        server.start()
        await self.healthy([server], fully=False)

    async def stop_server(self):
        await self.kill_server(signal.SIGTERM)

    async def kill_redis(self):
        self.redis.kill()
        await asyncio.sleep(self.chance.uniform(0, 0.2))
        await asyncio.to_thread(self.redis.start)

    async def pause_redis(self):
        """Now and then for longer than a server waits for an answer."""
        await self.pause(self.redis, self.chance.choices((0.2, 2.2), (9, 1))[0])

    async def pause(self, node, seconds):
        node.pause()
        await asyncio.sleep(seconds)
        node.resume()

    async def cut_players(self):
        self.balancer.cut(self.chance.choice((0.5, 1)))

    async def cut_redis(self):
        for kind in ("normal", "pubsub"):
            self.pair[0].client.client_kill_filter(_type=kind)

    async def logs(self):
        """None while Redis is away."""
        with contextlib.suppress(StoreUnavailable), mock.patch.dict("os.environ", self.archive):
            store = await open_store(self.url, read_only=True)
            try:
                return [[entry async for page in pages(store.commits, name) for entry in page] for name in self.names]
            finally:
                await store.close()

    async def audit(self):
        archived = 0
        for name, log in zip(self.names, await until(self.logs, HANG_SECONDS), strict=True):
            state = self.ledger.read_log(log)
            archived += len(log) - self.primary_of(name).client.xlen(f"blackjack:{{{name}}}:log")
            here = [table for table in self.seated if table.name == name]
            await until(lambda here=here, state=state: all(table.state == state for table in here), HANG_SECONDS)
            verify(self.ledger.logs[name])
        for server in self.servers:
            assert "Traceback" not in server.log.read_text(), f"{server.log} has a traceback"
        failovers = sum(self.faults[kind] for kind in self.FAILOVERS)
        return {"faults": self.faults.total(), "failovers": failovers} | self.ledger.balance() | {"archived": archived}
