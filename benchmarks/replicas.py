"""What the wait for a replica costs: an action's median latency, and the server's CPU for it. Linux only.

    scripts/uv run python -m benchmarks.replicas [--turns 15]

Three servers take turns at the same seeded actions, at tables of three: one on a lone Redis, one on a primary with a
replica, and one on such a pair with the wait taken out. Each figure is the median of the turns.
"""

import argparse
import asyncio
import contextlib
import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.forked import ForkedServer
from tests.support.raw import RawSocket
from tests.support.redis import RedisProcess, free_port
from tests.support.replicated import Pair
from tests.support.storm import NO_WAIT
from tests.support.waiting import until
from tests.support.wire import http

from .instructions import SEATS, script

# Tables, actions at each in a turn, and the mean pause before each.
LOADS = {
    "one table, at full speed": (1, 500, 0),
    "100 tables, 500 actions a second": (100, 4, 0.2),
    "100 tables, at full speed": (100, 30, 0),
}


def cpu_seconds(pid):
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


async def play(seats, steps, pause, waits):
    for seat, frame in steps:
        await asyncio.sleep(random.uniform(0, 2 * pause))
        began = time.perf_counter()
        seats[seat].writer.write(frame)
        while (reply := await seats[seat].message())["type"] == "commit":
            pass
        assert reply["type"] != "error", reply
        waits.append(time.perf_counter() - began)


async def turn(server, scripts, pause):
    tables, opening, waits = [], 1 + len(SEATS), []
    for steps in scripts:
        tables.append(seats := {seat: await RawSocket.open(server.port) for seat in SEATS})
        for seat, raw in seats.items():
            await raw.ask("hello", protocol=1, name=f"P{seat}")
        await play(seats, steps[: opening + 1], 0, [])
    before = cpu_seconds(server.process.pid)
    await asyncio.gather(
        *(play(seats, steps[opening + 1 :], pause, waits) for seats, steps in zip(tables, scripts, strict=True))
    )
    cpu = cpu_seconds(server.process.pid) - before
    for seats in tables:
        for raw in seats.values():
            raw.writer.transport.abort()
    return statistics.median(waits) * 1e3, cpu / len(waits) * 1e6


async def start(stack, redis, log, patches):
    server = ForkedServer(stack.enter_context(redis).url, free_port(), log, {}, patches)

    async def well():
        with contextlib.suppress(OSError):
            return await http(server, "/healthz") == (200, "ok\n")

    await stack.enter_async_context(server)
    await until(well)
    return server


async def main(options, folder):
    async with contextlib.AsyncExitStack() as stack:
        servers = {
            "a lone Redis": await start(stack, RedisProcess(folder / "a", appendfsync="everysec"), folder / "1", {}),
            "no wait": await start(stack, Pair(folder / "b"), folder / "2", NO_WAIT),
            "the wait": await start(stack, Pair(folder / "c"), folder / "3", {}),
        }
        for index, (load, (tables, actions, pause)) in enumerate(LOADS.items()):
            turns = []
            for number in range(options.turns):
                scripts = [list(script(f"t{index}-{number}-{seed}", seed, actions, False)) for seed in range(tables)]
                turns.append({name: await turn(server, scripts, pause) for name, server in servers.items()})
            ms, cpu = map(statistics.median, zip(*(one["the wait"] for one in turns), strict=True))
            print(f"{load}: {ms:.2f} ms and {cpu:.0f} µs of CPU")
            for other in ("no wait", "a lone Redis"):
                later = statistics.median(one["the wait"][0] - one[other][0] for one in turns)
                more = statistics.median(one["the wait"][1] / one[other][1] - 1 for one in turns)
                print(f"    against {other}: {later:+.2f} ms, {more:+.0%} CPU", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=15)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args(), Path(scratch)))
