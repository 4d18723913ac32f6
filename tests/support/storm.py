"""Play on two servers while they, their Redis and the connections fail; then audit the logs.

`scripts/faults` runs a long storm on each kind of Redis, side by side, and the suite a short one. The seed fixes the
faults and their order; how they fall between the moves is up to the machine.
"""

import argparse
import asyncio
import contextlib
import os
import random
import signal
import tempfile
import time
import traceback
from collections import Counter
from itertools import takewhile
from pathlib import Path

from blackjack_clients import Committed, connect
from blackjack_protocol import Refusal

from .audit import Ledger
from .balancer import Balancer
from .processes import Commands
from .redis import RedisProcess
from .replicated import Cluster, Sentinels
from .waiting import until

SEATS = 3
HANG_SECONDS = 180
"""Only a hang takes this long, however busy the machine."""
RULES = {"turn_seconds": 600, "bet_seconds": 600}


class Storm:
    """On one Redis that syncs every write, so that nothing at all may be lost."""

    FAULTS = ("kill_server", "stop_server", "cut_players", "cut_redis", "kill_redis", "pause_redis")
    RESTARTS = ("kill_server", "stop_server", "unseen_rollback")

    def __init__(self, folder, seed, tables, think=0.02):
        self.folder, self.chance, self.think = folder, random.Random(seed), think
        self.names = [f"storm-{number}" for number in range(tables)]
        self.commands, self.servers, self.seated, self.faults = Commands(), [], [], Counter()
        self.ledger, self.calm = Ledger(), False

    def start_redis(self):
        return RedisProcess(self.folder)

    def primary_of(self, table):
        return self.redis

    async def run(self, plan):
        async with contextlib.AsyncExitStack() as stack:
            self.redis = await asyncio.to_thread(stack.enter_context, self.start_redis())
            stack.push_async_callback(self.commands.end_all)
            self.servers = list(await asyncio.gather(self.serve(), self.serve()))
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
                await self.progress()
                for fault in plan:
                    await self.strike(fault)
                    self.faults[fault] += 1
                self.calm = True
                await asyncio.wait(players)
            return await self.audit()

    def plan(self, count):
        # Starting a server costs more CPU than all else, so those faults come a third as often.
        kinds = [kind for kind in self.FAULTS for _ in range(1 if kind in self.RESTARTS else 3)]
        return [kind for _ in range(0, count, len(kinds)) for kind in self.chance.sample(kinds, len(kinds))][:count]

    def serve(self, port=None):
        return self.commands.serve("--redis", self.redis.url, "--rate-limit", 0, port=port)

    async def play(self, table):
        while not self.calm:
            with contextlib.suppress(TimeoutError):
                while True:
                    update = await asyncio.wait_for(anext(table), self.think)
                    if isinstance(update, Committed):
                        self.ledger.saw(update)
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

    async def strike(self, fault):
        await getattr(self, fault)()
        await self.progress()

    async def progress(self, names=None):
        """Every table must get going again by itself."""
        since = len(self.ledger.acknowledged)
        moved = lambda: {move.table for move in self.ledger.acknowledged[since:]}  # noqa: E731
        await until(lambda: moved() >= set(names or self.names), HANG_SECONDS)

    async def end_server(self, index, number=signal.SIGKILL):
        self.servers[index].process.send_signal(number)
        assert await self.servers[index].ended() == (0 if number == signal.SIGTERM else -number)

    async def start_server(self, index):
        self.servers[index] = await self.serve(self.servers[index].port)

    async def kill_server(self, number=signal.SIGKILL):
        index = self.chance.randrange(2)
        await self.end_server(index, number)
        await self.start_server(index)

    async def stop_server(self):
        await self.kill_server(signal.SIGTERM)

    async def kill_redis(self):
        self.redis.kill()
        await asyncio.sleep(self.chance.uniform(0, 1))
        await asyncio.to_thread(self.redis.start)

    async def pause_redis(self):
        self.redis.pause()
        await asyncio.sleep(self.chance.choice((0.5, 2.5)))
        self.redis.resume()

    async def cut_players(self):
        self.balancer.cut(self.chance.choice((0.5, 1)))

    async def cut_redis(self):
        for kind in ("normal", "pubsub"):
            self.primary_of(self.chance.choice(self.names)).client.client_kill_filter(_type=kind)

    async def audit(self):
        for name in self.names:
            entries = [fields for _, fields in self.primary_of(name).client.xrange(f"blackjack:{{{name}}}:log")]
            state = self.ledger.read_log(entries)
            here = [table for table in self.seated if table.name == name]
            await until(lambda here=here, state=state: all(table.state == state for table in here), HANG_SECONDS)
        logs = (b"\n".join(log) for log in self.ledger.logs.values())
        await asyncio.gather(*(self.commands.run("verify", "-", input=log) for log in logs))
        for server in self.servers:
            assert "Traceback" not in server.output, server.output
        return f"{self.faults.total()} faults {dict(self.faults)}: {self.ledger.balance()}"


class ClusterStorm(Storm):
    """A failover may lose a move only if it was made between the replica's last being up to date and its promotion."""

    FAILOVERS = ("kill_primary", "hang_primary", "hand_over", "lagging_failover", "unseen_rollback")
    FAULTS = (*Storm.FAULTS[:4], *FAILOVERS)
    patience, slowest = 2500, 0
    rest = 5
    """Within two node time-outs of its election a node reuses those votes, and wins without the others knowing."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.elected = {}

    def start_redis(self):
        return Cluster(self.folder, self.patience)

    def primary_of(self, table):
        return self.redis.roles(table)[0]

    async def strike(self, fault):
        if fault not in self.FAILOVERS:
            return await super().strike(fault)
        since = len(self.ledger.acknowledged)
        await asyncio.to_thread(self.redis.settle)
        primary, replica = self.redis.roles(self.chance.choice(self.names))
        await asyncio.sleep(self.elected.get(replica, 0) + self.rest - time.monotonic())
        self.hit = [name for name in self.names if self.primary_of(name) is primary]
        logged = {server: len(server.output) for server in self.servers}
        bring_back = await getattr(self, fault)(primary, replica)
        await asyncio.to_thread(self.redis.wait_for_promotion, replica)
        promoted = self.elected[replica] = time.monotonic()
        if fault == "hand_over":
            # The old primary takes moves until the servers learn of the new one.
            await until(lambda: all("failed over" in one.output[at:] for one, at in logged.items()), HANG_SECONDS)
            await self.progress()
        self.ledger.put_at_risk(self.hit, since)
        ended = [index for index, server in enumerate(self.servers) if server.process.returncode is not None]
        await asyncio.gather(*map(self.start_server, ended))
        await self.progress()
        if fault not in self.RESTARTS:
            self.slowest = max(self.slowest, time.monotonic() - promoted)
        await asyncio.to_thread(bring_back)
        await asyncio.to_thread(self.redis.settle)
        return await self.progress()

    async def start_server(self, index, tries=10):
        """As a supervisor does. A server refuses to start until the sentinels or the nodes name a new primary."""
        try:
            await super().start_server(index)
        except AssertionError as refusal:
            if "Cannot use Redis" not in str(refusal) or not tries:
                raise
            await self.start_server(index, tries - 1)

    async def audit(self):
        return f"{await super().audit()}; play was back at most {self.slowest:.1f} s after a promotion"

    async def kill_primary(self, primary, replica):
        primary.kill()
        return primary.start

    async def hang_primary(self, primary, replica):
        primary.pause()
        return primary.resume

    async def hand_over(self, primary, replica):
        await asyncio.to_thread(self.redis.hand_over, replica)
        return lambda: None

    async def lagging_failover(self, primary, replica, *, witnesses=True):
        self.redis.cut_off(primary, replica)
        await self.progress(self.hit)
        await asyncio.sleep(self.chance.uniform(0, 0.7))
        if not witnesses:
            await asyncio.gather(self.end_server(0), self.end_server(1))
        primary.kill()
        replica.resume()
        return primary.start

    async def unseen_rollback(self, primary, replica):
        return await self.lagging_failover(primary, replica, witnesses=False)


class SentinelStorm(ClusterStorm):
    rest = 0

    def start_redis(self):
        return Sentinels(self.folder, self.patience)


STORMS = {"single": Storm, "cluster": ClusterStorm, "sentinel": SentinelStorm}


async def main(options, folder):
    end = time.monotonic() + options.minutes * 60

    async def run(index, kind):
        storm = STORMS[kind](folder / str(index), options.seed + index, options.tables, options.think)
        try:
            plan = storm.plan(len(range(index, options.faults, len(options.on))))
            print(f"{kind}: {await storm.run(takewhile(lambda _: time.monotonic() < end, plan))}", flush=True)
        except BaseException:
            traceback.print_exc()
            news = [line for one in storm.servers for line in one.output.splitlines()[-300:] if "connected" not in line]
            print(f"{kind} FAILED after {dict(storm.faults)}", *news, sep="\n", flush=True)
            raise

    results = await asyncio.gather(*(run(*kind) for kind in enumerate(options.on)), return_exceptions=True)
    return any(results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=1000, help="in all")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop early, and audit what there is")
    parser.add_argument("--on", nargs="+", choices=STORMS, default=list(STORMS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=4, help="on each kind of Redis")
    parser.add_argument("--think", type=float, default=0.05, help="seconds before each move")
    os.environ.setdefault("PYTEST_XDIST_WORKER", "gw19")  # Ports that the suite, if it runs meanwhile, leaves alone.
    with tempfile.TemporaryDirectory() as temporary:
        raise SystemExit(asyncio.run(main(parser.parse_args(), Path(temporary))))
