"""What the wait for a replica costs: an action's median latency, and the server's CPU for it. Linux only.

    scripts/uv run python -m benchmarks.replicas [--turns 5]

Two servers take turns at the same seeded actions, at tables of three: one on a lone Redis, and one on a primary with a
replica. Each figure is the median of the turns.
"""

import argparse
import asyncio
import contextlib
import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.processes import Commands
from tests.support.raw import RawSocket
from tests.support.redis import RedisProcess
from tests.support.replicated import Pair

from .instructions import SEATS, script

# Tables, actions at each in a turn, and the mean pause before each.
LOADS = {
    "one table, at full speed": (1, 1000, 0),
    "100 tables, 500 actions a second": (100, 8, 0.2),
    "100 tables, at full speed": (100, 40, 0),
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


async def main(options, folder):
    async with contextlib.AsyncExitStack() as stack:
        stores = [RedisProcess(folder / "lone", appendfsync="everysec"), Pair(folder / "pair")]
        urls, commands = [stack.enter_context(redis).url for redis in stores], Commands()
        stack.push_async_callback(commands.end_all)
        servers = [await commands.serve("--redis", url, "--rate-limit", 0) for url in urls]
        print("| load | median, ms: lone | with a replica | more | CPU, µs: lone | with a replica | more |")
        for index, (load, (tables, actions, pause)) in enumerate(LOADS.items()):
            turns = []
            for number in range(options.turns):
                scripts = [list(script(f"t{index}-{number}-{seed}", seed, actions, False)) for seed in range(tables)]
                turns.append([figure for server in servers for figure in await turn(server, scripts, pause)])
            ms, cpu, waited_ms, waited_cpu = map(statistics.median, zip(*turns, strict=True))
            latency = f"{ms:.2f} | {waited_ms:.2f} | {waited_ms - ms:+.2f}"
            print(f"| {load} | {latency} | {cpu:.0f} | {waited_cpu:.0f} | {waited_cpu / cpu - 1:+.0%} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args(), Path(scratch)))
