"""The machine instructions of one action, which other work on the machine does not change. Linux, with valgrind.

    scripts/uv run python -m benchmarks.instructions [--tables 100] [--pages [en,de,ru]] [--profile]

The side-by-side workload is replayed into a server in this process, on a real Redis. The players' sockets are left out,
and with them the kernel's part. `--tables 1` is an action on an idle server. `--profile` samples the CPU instead.
"""

import argparse
import asyncio
import collections
import itertools
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgspec
import uvloop

from blackjack_clients.machine.process import freeze_heap
from blackjack_protocol import total
from blackjack_protocol.game import moves
from blackjack_protocol.wire import requests
from blackjack_server.game import Player
from blackjack_server.gateway import Settings, serving
from blackjack_server.gateway.connection import Connection
from blackjack_server.offline import OfflineTable
from tests.support.raw import masked, request_frame
from tests.support.redis import RedisProcess

RULES = {"starting_funds": 100_000_000, "double": False, "max_hands": 1, "turn_seconds": 600, "bet_seconds": 600}
SEATS = (1, 2, 3)


def script(name, seed, count, pages):
    """Each request of a seeded table, after the seat that sends it."""
    table = OfflineTable(name)

    def step(seat, kind, **fields):
        request = kind(secrets.token_hex(16), name, **fields)
        table.request(Player(str(seat), ""), request)
        return seat, masked(msgspec.json.encode(request))

    steps = [
        step(1, requests.Create, rules=RULES, seed=seed),
        *(step(seat, requests.Join, scenes=bool(pages)) for seat in SEATS),
    ]
    for _ in range(count):
        state = table.game.state
        if turn := state.turn:
            low = total(state.seat(turn.seat).hands[0].cards) < 17
            steps.append(step(turn.seat, requests.Hit if low else requests.Stand, turn=turn.turn))
        else:
            seat = moves.awaited(state)[0].seat
            steps.append(step(seat, requests.Bet, amount=1000, entropy=secrets.token_hex(16), round=state.round + 1))
    return iter(steps)


class Socket:
    """Stands in for a transport. `answered` is done at the next write."""

    def __init__(self, server):
        self.answered, self.last = None, b""
        self.connection = Connection(server._shared, server.connections, self, "127.0.0.1", b"")

    def ask(self, data):
        self.answered = asyncio.get_running_loop().create_future()
        self.connection.data_received(data)
        return self.answered

    def write(self, data):
        if self.answered:
            self.answered.set_result(None)
            self.answered, self.last = None, data

    is_closing = staticmethod(bool)

    def __getattr__(self, name):
        return lambda *_, **__: None


async def play(url, tables, actions, pages, start, stop):
    async def act(seats, steps, count):
        for _ in range(count):
            seat, frame = next(steps)
            await seats[seat].ask(frame)
        assert b'"type":"ok"' in seats[seat].last, seats[seat].last

    each, warm_up = actions // tables, max(10, 300 // tables)
    scripts = [script(f"table-{number}", number, each + warm_up, pages) for number in range(tables)]
    settings = Settings(store=url, port=0, rate_limit=0, ping_seconds=600, hello_seconds=600)
    # The clock stands still, or under valgrind each table would have its head checked between two actions.
    async with serving(settings, clock=lambda: 1_800_000_000_000) as server:
        seated = [{seat: Socket(server) for seat in SEATS} for _ in scripts]
        for seats in seated:
            for (seat, socket), lang in zip(seats.items(), itertools.cycle(pages.split(","))):
                await socket.ask(request_frame("hello", protocol=1, name=f"seat-{seat}", lang=lang or None))
        await asyncio.gather(*(act(*table, 1 + len(SEATS) + warm_up) for table in zip(seated, scripts, strict=True)))
        freeze_heap()
        start()
        await asyncio.gather(*(act(*table, each) for table in zip(seated, scripts, strict=True)))
        stop()
        server.connections.clear()


def profile(url, tables, actions, pages):
    samples, times = collections.Counter(), []

    def sample(_, frame):
        samples[f"{Path(frame.f_code.co_filename).name} {frame.f_code.co_qualname}"] += 1

    def timer(seconds):
        times.append(time.process_time())
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)

    signal.signal(signal.SIGPROF, sample)
    uvloop.run(play(url, tables, actions, pages, lambda: timer(0.001), lambda: timer(0)))
    print(f"{(times[1] - times[0]) / actions * 1e6:.0f} µs of CPU for an action, {samples.total()} samples")
    for where, count in samples.most_common(45):
        print(f"{count / samples.total():6.1%}  {where}")


def count(url, tables, actions, pages, folder):
    # Two calls that the server never makes mark the start and the end.
    marks = ["--instr-atstart=no", "--zero-before=getppid", "--dump-before=getpgrp"]
    valgrind = ["valgrind", "--tool=callgrind", *marks, f"--callgrind-out-file={folder}/counts"]
    inner = ["-m", __spec__.name, f"--tables={tables}", f"--actions={actions}", f"--inside={url}"]
    inner.append(f"--pages={pages}")
    report = subprocess.run([*valgrind, sys.executable, *inner], stderr=subprocess.PIPE, text=True)
    assert report.returncode == 0, report.stderr
    instructions = int(re.search(r"totals: ([0-9]+)", Path(folder, "counts.1").read_text())[1])
    print(f"{instructions // actions:,} instructions for an action")


def start_counting():
    # The server's periodic chores would count for more the slower valgrind runs, so none comes round again.
    asyncio.sleep = lambda *_: asyncio.get_running_loop().create_future()
    with subprocess.Popen(["callgrind_control", "-i", "on", str(os.getpid())], stdout=subprocess.DEVNULL) as control:
        while control.poll() is None:
            sum(range(10_000))  # valgrind looks for orders only while its program runs.
    os.getppid()


def stop_counting():
    os.getpgrp()
    os._exit(0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--actions", type=int)
    parser.add_argument(
        "--pages", nargs="?", const="en", default="", help="the seats ask for scenes, in these languages"
    )
    parser.add_argument("--profile", action="store_true")
    parser.add_argument("--inside", help=argparse.SUPPRESS)
    options = parser.parse_args()
    size = options.tables, options.actions or (40_000 if options.profile else 3000), options.pages
    if options.inside:
        uvloop.run(play(options.inside, *size, start_counting, stop_counting))
    else:
        with tempfile.TemporaryDirectory() as scratch, RedisProcess(Path(scratch), appendfsync="everysec") as redis:
            profile(redis.url, *size) if options.profile else count(redis.url, *size, scratch)
