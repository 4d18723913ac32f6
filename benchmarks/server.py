"""The server's footprint: the first prompt, idle connections, cold loads, and Redis's memory. Linux only.

Run it from the top of the repository: `scripts/uv run python -m benchmarks.server`.
"""

import asyncio
import itertools
import resource
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import msgspec

from blackjack_protocol import total
from blackjack_protocol.game import moves
from blackjack_protocol.wire import requests
from blackjack_server.game import Player
from blackjack_server.offline import OfflineTable
from tests.support.processes import Commands
from tests.support.redis import RedisProcess
from tests.support.wire import Wire

CONNECTIONS = 10_000
SEATS = 3
# The worst case for a snapshot: it is as far behind as the server lets it be.
BEHIND = 499


def memory_mb(pid: int, field: str) -> float:
    status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024 / 1e6


async def first_prompt(commands: Commands, folder: Path) -> None:
    seconds, sizes = [], []
    for run in range(11):
        began = time.perf_counter()
        player = await commands.start("play", "--plain", env={"BLACKJACK_HOME": str(folder / f"home{run}")})
        await player.expect("Your wager")
        seconds.append(time.perf_counter() - began)
        sizes.append(memory_mb(player.process.pid, "VmHWM"))
        await player.kill()
    print(f"first prompt of play --plain: median {statistics.median(seconds):.2f} s, peak {max(sizes):.0f} MB")


async def idle_connections(commands: Commands, redis: RedisProcess) -> None:
    server = await commands.serve("--redis", redis.url, "--rate-limit", 0)
    wires = []

    async def seat_table(numbers: range) -> None:
        for number in numbers:
            wires.append(wire := await Wire.open(server.url, f"P{number}"))
            if number == numbers.start:
                await wire.do("create", f"idle-{numbers.start}")
            await wire.do("join", f"idle-{numbers.start}")

    tables = [range(first, min(first + SEATS, CONNECTIONS)) for first in range(0, CONNECTIONS, SEATS)]
    for first in range(0, len(tables), 50):
        await asyncio.gather(*map(seat_table, tables[first : first + 50]))
    pid, before = server.process.pid, cpu_seconds(server.process.pid)
    await asyncio.sleep(30)
    share = (cpu_seconds(pid) - before) / 30
    await asyncio.gather(*(wire.socket.ping() for wire in wires))
    print(f"{len(wires):,} idle seated connections: {memory_mb(pid, 'VmRSS'):.0f} MB, {share:.0%} of a core")
    await server.kill()


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[11:13])) / 100


class LongTable(OfflineTable):
    """Three players who hit below 17, written straight into Redis."""

    def __init__(self, name: str, redis: RedisProcess) -> None:
        super().__init__(name)
        self.now, self._redis, self._ids = 1_800_000_000_000, redis.client.pipeline(False), itertools.count()
        self._players = [Player(f"{seat:032x}", f"Player {seat}") for seat in range(1, SEATS + 1)]
        self._do(1, requests.Create, rules={"starting_funds": 10**9})
        for seat in range(1, SEATS + 1):
            self._do(seat, requests.Join)

    def _do(self, seat: int, kind: Any, **fields: object) -> None:
        commit = self.request(self._players[seat - 1], kind(f"{next(self._ids):024x}", self.name, **fields))
        assert commit
        entry = {"commit": msgspec.json.encode(commit), "private": msgspec.json.encode(self.private)}
        self._redis.xadd(f"blackjack:{{{self.name}}}:log", entry, id=f"{commit.seq}-0")

    def play_to(self, seq: int) -> None:
        while self.game.seq < seq:
            state = self.game.state
            if turn := state.turn:
                low = total(state.seat(turn.seat).hands[0].cards) < 17
                self._do(turn.seat, requests.Hit if low else requests.Stand)
            else:
                self._do(moves.awaited(state)[0].seat, requests.Bet, amount=1000, entropy="0" * 32)
        self._redis.execute()


async def cold_load(commands: Commands, redis: RedisProcess, table: str) -> tuple[float, float]:
    """On a new server: the seconds until `watch` is answered, and the longest wait at another table meanwhile."""
    server = await commands.serve("--redis", redis.url, "--rate-limit", 0)
    loader, neighbour = await Wire.open(server.url), await Wire.open(server.url)
    other = (await neighbour.ask("create"))["table"]
    await neighbour.do("join", other)
    began, waits = time.perf_counter(), []
    load = asyncio.create_task(loader.do("watch", table))
    load.add_done_callback(lambda _: waits.insert(0, time.perf_counter() - began))
    for request in itertools.cycle(("leave", "join")):
        sent = time.perf_counter()
        await neighbour.do(request, other)
        waits.append(time.perf_counter() - sent)
        if load.done():
            break
    await loader.do("history", table, limit=1)  # Queued behind the saving of the snapshot.
    await server.kill()
    return waits[0], max(waits[1:])


async def cold_loads(commands: Commands, redis: RedisProcess) -> None:
    table = LongTable("long", redis)
    for commits in (25_000, 50_000, 100_000 - BEHIND):
        table.play_to(commits)
        runs = []
        for _ in range(3):
            redis.client.delete("blackjack:{long}:snapshot")
            runs.append(await cold_load(commands, redis, "long"))
        seconds, wait = statistics.median(run[0] for run in runs), max(run[1] for run in runs)
        print(f"cold load of {commits:,} commits, no snapshot: {seconds:.2f} s; others waited at most {wait:.3f} s")
    table.play_to(100_000)
    seconds = statistics.median([(await cold_load(commands, redis, "long"))[0] for _ in range(3)])
    print(f"cold load of 100,000 commits, snapshot {BEHIND} behind: {seconds * 1000:.0f} ms")
    size = redis.client.memory_usage("blackjack:{long}:log", samples=0)
    print(f"Redis memory: {size / 100_000:.0f} bytes a commit, {100_000 / table.game.state.round:.1f} commits a round")


async def main(folder: Path) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * CONNECTIONS), most))
    commands = Commands()
    try:
        with RedisProcess(folder / "redis", appendfsync="everysec") as redis:
            await first_prompt(commands, folder)
            await cold_loads(commands, redis)
            await idle_connections(commands, redis)
    finally:
        await commands.end_all()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
