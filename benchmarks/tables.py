"""Many tables: the server's memory as they come and go, and what a page of them costs. Linux only.

scripts/uv run python -m benchmarks.tables [--come-and-go 50000] [--listed 1000 100000]
"""

import argparse
import asyncio
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

from blackjack_server.store import open_store
from tests.support.hands import Felt
from tests.support.logs import entries
from tests.support.processes import Commands
from tests.support.raw import RawSocket
from tests.support.redis import RedisProcess

from .server import cpu_seconds, memory_mb

AT_ONCE = 25
PAGES = 100


async def greeted(server):
    raw = await RawSocket.open(server.port)
    await raw.ask("hello", protocol=1, name="Ann")
    return raw


async def come_and_go(commands, redis, count):
    """Each table has a connection of its own, which opens it, sits down, is dealt a hand and goes."""
    server = await commands.serve("--redis", redis.url, "--rate-limit", 0)

    async def visit(numbers):
        for number in numbers:
            raw = await greeted(server)
            for request, fields in (("create", {}), ("join", {}), ("bet", {"amount": 100})):
                reply = await raw.ask(request, table=f"t{number}", **fields)
                assert reply["type"] != "error", reply
            raw.writer.transport.abort()

    sizes, began = [], time.perf_counter()
    for tenth in range(10):
        numbers = iter(range(count * tenth // 10, count * (tenth + 1) // 10))
        await asyncio.gather(*(visit(numbers) for _ in range(AT_ONCE)))
        sizes.append(f"{memory_mb(server.process.pid, 'VmRSS'):.0f}")
    rate = count / (time.perf_counter() - began)
    print(f"MB after each tenth of {count:,} tables, at {rate:.0f} a second: {', '.join(sizes)}", flush=True)
    await server.kill()


def logs(count):
    """Written as by the first release, with no index. Of ten tables, eight are private and one has a player."""
    empty, seated = entries(Felt(seated=0)), entries(Felt(seated=1))
    for number in range(count):
        name = f"t{number:06}"
        for seq, commit, private in seated if number % 10 == 9 else empty:
            commit = commit.replace(b'"table":"t"', f'"table":"{name}"'.encode())
            yield (
                name,
                seq,
                commit if number % 10 >= 8 else commit.replace(b'"private":false', b'"private":true'),
                private,
            )


async def fill(redis, folder, count):
    redis.client.flushall()
    with redis.client.pipeline(False) as pipeline:
        for name, seq, commit, private in logs(count):
            pipeline.xadd(f"blackjack:{{{name}}}:log", {"commit": commit, "private": private}, id=f"{seq}-0")
        pipeline.execute()
    await (await open_store(folder)).close()
    with sqlite3.connect(folder / "log.sqlite3") as db:
        db.executemany("INSERT INTO commits VALUES (?, ?, ?, ?)", logs(count))
    db.close()


async def listing(commands, where, count):
    server = await commands.serve(*where, "--rate-limit", 0)
    viewer, pid, began = await greeted(server), server.process.pid, time.perf_counter()
    await viewer.ask("tables", order="players")
    first, store = time.perf_counter() - began, await open_store(where[1])
    while await store.directory.places_of([""]) != ["~~"]:
        await asyncio.sleep(0.05)
    await store.close()
    found = [f"first page {first:.1f} s, all surveyed {time.perf_counter() - began:.1f} s"]
    for order in ("players", "name"):
        waits, cpu = [], cpu_seconds(pid)
        for _ in range(PAGES):
            began = time.perf_counter()
            assert len((await viewer.ask("tables", order=order))["tables"]) == min(100, count // 5)
            waits.append(time.perf_counter() - began)
        cpu = (cpu_seconds(pid) - cpu) / PAGES
        found.append(f"by {order} {statistics.median(waits) * 1000:.1f} ms, CPU {cpu * 1000:.1f} ms")
    print(f"{count:,} tables, {where[0]}: {'; '.join(found)}", flush=True)
    await server.kill()


async def main(options, folder):
    commands = Commands()
    try:
        with RedisProcess(folder / "redis", appendfsync="everysec") as redis:
            if options.come_and_go:
                await come_and_go(commands, redis, options.come_and_go)
            for count in options.listed:
                await fill(redis, folder / str(count), count)
                for where in (("--redis", redis.url), ("--data", folder / str(count))):
                    await listing(commands, where, count)
    finally:
        await commands.end_all()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--come-and-go", type=int, default=50_000, metavar="N")
    parser.add_argument("--listed", type=int, nargs="*", default=[1000, 100_000], metavar="N")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args(), Path(scratch)))
