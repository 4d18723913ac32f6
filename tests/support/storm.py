"""Play on two servers while they, their Redis and the connections fail; then audit the logs.

`scripts/faults` runs a long storm, and the suite a short one. The seed fixes the faults and their
order; how they fall between the moves is up to the machine.
"""

import argparse
import asyncio
import contextlib
import json
import random
import signal
import tempfile
from collections import Counter
from pathlib import Path

import msgspec

from blackjack_clients import connect
from blackjack_protocol import Commit, State, fold

from .balancer import Balancer
from .processes import Commands
from .redis import RedisProcess
from .waiting import until

SEATS = 3
EVENTS = {
    "bet": "BetPlaced",
    "rebuy": "Rebought",
    "hit": "Hit",
    "stand": "Stood",
    "double": "Doubled",
    "split": "Split",
    "surrender": "Surrendered",
    "insure": "Insured",
    "decline": "Insured",
}


class Storm:
    def __init__(self, folder, seed, tables):
        self.folder, self.chance = folder, random.Random(seed)
        self.names = [f"storm-{number}" for number in range(tables)]
        self.commands, self.seated, self.acknowledged, self.faults = Commands(), [], [], Counter()
        self.calm = False

    async def run(self, faults):
        async with contextlib.AsyncExitStack() as stack:
            self.redis = stack.enter_context(RedisProcess(self.folder))
            stack.push_async_callback(self.commands.end_all)
            self.servers = list(await asyncio.gather(self.serve(), self.serve()))
            self.balancer = await stack.enter_async_context(Balancer([server.port for server in self.servers]))
            for name in self.names:
                for seat in range(SEATS):
                    player = connect(self.balancer.url, f"P{seat}", token=f"{name} {seat}".ljust(32))
                    client = await stack.enter_async_context(player)
                    if not seat:
                        await client.create(name, preset="vegas")
                    self.seated.append(await client.join(name))
            async with asyncio.TaskGroup() as group:
                players = [group.create_task(self.play(table)) for table in self.seated]
                await self.strike(faults)
                self.calm = True
                await asyncio.wait(players)
            return await self.audit()

    def serve(self, port=None):
        return self.commands.serve("--redis", self.redis.url, "--rate-limit", 0, port=port)

    async def play(self, table):
        """Nothing here is ever too late, so any refusal fails the run."""
        while not self.calm:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(anext(table), 0.2)
            if table.may_rebuy:
                action, seq = "rebuy", await table.rebuy()
            elif table.may_bet:
                action, seq = "bet", await table.bet(500)
            elif table.turn:
                action = random.choice(table.turn.moves)
                seq = await table.move(action)
            else:
                continue
            self.acknowledged.append((table.name, seq, table.client.player, EVENTS[action]))

    async def strike(self, count):
        kinds = [
            self.kill_server,
            self.stop_server,
            self.kill_redis,
            self.pause_redis,
            self.cut_players,
            self.cut_redis,
        ]
        plan = [kind for _ in range(0, count, len(kinds)) for kind in self.chance.sample(kinds, len(kinds))]
        for fault in plan[:count]:
            await self.progress()
            await fault()
            self.faults[fault.__name__] += 1
        await self.progress()

    async def progress(self):
        """Every table must get going again by itself."""
        since = len(self.acknowledged)
        await until(lambda: {move[0] for move in self.acknowledged[since:]} == set(self.names))

    async def kill_server(self, number=signal.SIGKILL):
        index = self.chance.randrange(2)
        server = self.servers[index]
        server.process.send_signal(number)
        assert await server.ended() == (0 if number == signal.SIGTERM else -number)
        self.servers[index] = await self.serve(server.port)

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
            self.redis.client.client_kill_filter(_type=kind)

    async def audit(self):
        logged = []
        for name in self.names:
            entries = [fields for _, fields in self.redis.client.xrange(f"blackjack:{{{name}}}:log")]
            state = State()
            for fields in entries:
                commit, private = msgspec.json.decode(fields[b"commit"], type=Commit), json.loads(fields[b"private"])
                state = fold(state, commit)
                assert "request" in private, f"{name}: a clock ran out, or a shoe was replaced, at {commit.seq}"
                if commit.seq > 1 + SEATS:
                    logged.append((name, commit.seq, private["player"], type(commit.events[0]).__name__))
            here = [table for table in self.seated if table.name == name]
            await until(lambda here=here, state=state: all(table.state == state for table in here))
            await self.commands.run("verify", "-", input=b"\n".join(fields[b"commit"] for fields in entries))
        assert sorted(self.acknowledged) == sorted(logged), set(self.acknowledged) ^ set(logged)
        for server in self.servers:
            assert "Traceback" not in server.output, server.output
        return f"{self.faults.total()} faults {dict(self.faults)}: {len(logged)} moves acknowledged, each logged once"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(asyncio.run(Storm(Path(folder), options.seed, options.tables).run(options.faults)))
