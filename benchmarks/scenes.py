"""What pages cost a server: an action in one language and in three, a crowd, and a replay. Linux only.

Run it from the top of the repository: `scripts/uv run python -m benchmarks.scenes [SECONDS]`.
"""

import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec
from websockets.asyncio.client import ClientConnection

from benchmarks.server import SEATS, LongTable, cpu_seconds
from blackjack_protocol import Commit, State, fold, total
from blackjack_protocol.game import moves
from tests.support.processes import Commands, Process
from tests.support.redis import RedisProcess
from tests.support.waiting import until
from tests.support.wire import Wire

TABLES = 50
RUNS, TURNS = 3, 13
CROWD = 500
ENGLISH = ("en",) * SEATS
KINDS = {
    "no page": (0, ENGLISH),
    "three pages": (SEATS, ENGLISH),
    "three pages in three languages": (SEATS, ("en", "de", "ru")),
}
_ids = itertools.count()


class Players:
    """Three who hit below 17. The first `pages` of them ask for scenes."""

    def __init__(self) -> None:
        self.actions = self.bytes = 0
        self.table, self.pause, self.waits = "", 0.0, list[float]()

    async def play(self, url: str, pages: int, languages: Sequence[str]) -> None:
        wires = [await Wire.open(url, f"Player {seat}", lang=lang) for seat, lang in enumerate(languages)]
        table = self.table = (await wires[0].ask("create", rules={"starting_funds": 10**9}))["table"]
        for place, wire in enumerate(wires):
            snapshot = await wire.do("join", table, scenes=place < pages)
        state, self._seq = msgspec.convert(snapshot["state"], State), snapshot["seq"]
        try:
            while True:
                if self.pause:
                    await asyncio.sleep(self.pause)
                began = time.perf_counter()
                state = await self._act([wire.socket for wire in wires], table, state, pages)
                self.waits.append(time.perf_counter() - began)
        finally:
            for wire in wires:
                wire.socket.transport.abort()

    async def _act(self, sockets: list[ClientConnection], table: str, state: State, pages: int) -> State:
        if turn := state.turn:
            seat, fields = turn.seat, {"type": "hit" if total(state.seat(turn.seat).hands[0].cards) < 17 else "stand"}
        else:
            seat, fields = moves.awaited(state)[0].seat, {"type": "bet", "amount": 1000, "entropy": "0" * 32}
        await sockets[seat - 1].send(msgspec.json.encode(fields | {"id": str(next(_ids)), "table": table}), text=True)
        self._seq += 1
        for socket in reversed(sockets):
            commit = b""
            while not (commit.startswith(b'{"type":"commit"') and b'"seq":%d,' % self._seq in commit):
                commit = await socket.recv(decode=False)
        self.bytes += len(commit) + (len(await sockets[0].recv(decode=False)) if pages else 0)
        self.actions += 1
        return fold(state, msgspec.json.decode(commit, type=Commit))


async def action_cost(server: Process, pages: int, languages: Sequence[str], seconds: float) -> tuple[float, float]:
    """The server's CPU for an action in µs, and the bytes that the first seat is sent for it."""
    tables = [Players() for _ in range(TABLES)]
    tasks = [asyncio.create_task(table.play(server.url, pages, languages)) for table in tables]

    def totals() -> tuple[float, int, int]:
        return cpu_seconds(server.process.pid), sum(t.actions for t in tables), sum(t.bytes for t in tables)

    await until(lambda: all(table.actions for table in tables) or any(task.done() for task in tasks))
    before = totals()
    ended, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    cpu, actions, size = (after - earlier for after, earlier in zip(totals(), before, strict=True))
    for task in tasks:
        task.result() if task in ended else task.cancel()
    await asyncio.wait(tasks)
    return cpu / actions * 1e6, size / actions


async def actions(server: Process, seconds: float) -> None:
    turn = seconds / 4
    runs = [{kind: await action_cost(server, *seats, turn) for kind, seats in KINDS.items()} for _ in range(TURNS)]
    for kind in KINDS:
        cpu, size = map(statistics.median, zip(*(run[kind] for run in runs), strict=True))
        ratio = statistics.median(run[kind][0] / run["three pages"][0] for run in runs)
        print(f"{kind}: {cpu:.0f} µs an action ({ratio:.2f} times three pages), {size:,.0f} bytes to a seat")


async def crowd(server: Process, seconds: float) -> None:
    """Three pages make ten moves a second. The watchers read in another process, so that they delay no reading here."""
    players = Players()
    players.pause = 0.1
    playing = asyncio.create_task(players.play(server.url, SEATS, ENGLISH))
    await until(lambda: players.actions)
    watchers = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __spec__.name, "watch", server.url, players.table, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await watchers.stdout.readline()
        players.waits.clear()
        await asyncio.sleep(6 * seconds)
    finally:
        playing.cancel()
        watchers.kill()
        await watchers.wait()
    p50, p99 = (1000 * statistics.quantiles(players.waits, n=100, method="inclusive")[at] for at in (49, 98))
    print(f"{CROWD} watching pages: the players wait {p50:.1f} ms, and {p99:.1f} ms at the 99th percentile")


async def watch(url: str, table: str) -> None:
    async def read(wire: Wire) -> None:
        while await wire.socket.recv(decode=False):
            pass

    readers = []
    for number in range(CROWD):
        await (wire := await Wire.open(url, f"Watcher {number}")).do("watch", table, scenes=True)
        readers.append(asyncio.create_task(read(wire)))
    print("watching", flush=True)
    await asyncio.gather(*readers)


async def replays(server: Process, redis: RedisProcess, lengths: tuple[int, ...]) -> None:
    tables = [LongTable(f"long-{commits}", redis) for commits in lengths]
    for table, commits in zip(tables, lengths, strict=True):
        table.play_to(commits)
    wire = await Wire.open(server.url)
    for table in tables:
        await wire.do("watch", table.name)
    costs: dict[int, list[float]] = {commits: [] for commits in lengths}
    for table in tables * RUNS:
        before = cpu_seconds(server.process.pid)
        for place in range(1, 101):
            await wire.do("replay", table.name, round=table.game.state.round * place // 100)
        costs[table.game.seq].append((cpu_seconds(server.process.pid) - before) * 10)
    for commits, runs in costs.items():
        print(f"replay of a round among {commits:,} commits: {statistics.median(runs):.1f} ms of the server's CPU")


async def main(folder: Path, seconds: float) -> None:
    commands = Commands()
    try:
        with RedisProcess(folder / "redis", appendfsync="everysec") as redis:
            server = await commands.serve("--redis", redis.url, "--rate-limit", 0)
            await actions(server, seconds)
            await crowd(server, seconds)
            await replays(server, redis, (1000, 100_000 if seconds >= 5 else 30_000))
    finally:
        await commands.end_all()


if __name__ == "__main__" and sys.argv[1:2] == ["watch"]:
    asyncio.run(watch(*sys.argv[2:]))
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), float(sys.argv[1]) if sys.argv[1:] else 5))
