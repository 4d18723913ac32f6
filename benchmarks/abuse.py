"""An ordinary table's moves beside each kind of abusive connection, on a server with its default limits.

scripts/uv run python -m benchmarks.abuse [--seconds 5] [--watchers 2000] [--embedded] [KIND]...
"""

import argparse
import asyncio
import contextlib
import itertools
import multiprocessing
import resource
import tempfile
import time
from pathlib import Path

from websockets.frames import Opcode

from blackjack_protocol.game import moves
from blackjack_server.store import open_store
from tests.support.processes import Commands
from tests.support.raw import RawSocket, masked, request_frame
from tests.support.redis import RedisProcess

from . import heavy
from .server import LongTable

PASSWORD = "sesame"
HELLO = request_frame("hello", protocol=1, name="Eve", password=PASSWORD)
TABLE = "long"
# What a connection sends first, and what it then repeats for as long as it is read.
KINDS = {
    "nothing": (HELLO, b""),
    "one-byte-frames": (b"", masked(b"x")),
    "pings": (HELLO, masked(b"", Opcode.PING)),
    "fragments": (HELLO + masked(b"", fin=False), masked(b"", Opcode.CONT, fin=False)),
    "large-frames": (HELLO, masked(b"[" + b"0," * 60_000 + b"0]")),
    "wrong-passwords": (b"", request_frame("hello", protocol=1, name="Eve", password="guess")),
    "refused-moves": (HELLO, request_frame("hit", table=TABLE)),
    "watch": (HELLO, request_frame("watch", table=TABLE, scenes=True)),
    "history": (HELLO, request_frame("history", table=TABLE)),
    "replay": (HELLO, request_frame("replay", table=TABLE, round=500)),
    "review": (HELLO, request_frame("review", table=TABLE, player=f"{1:032x}")),
    "tables": (HELLO, request_frame("tables", order="players")),
    "create": (HELLO, b"".join(request_frame("create") for _ in range(200))),
    "qr": (HELLO, request_frame("qr", text="x" * 200)),
    "chat": (HELLO, request_frame("say", table=TABLE, text="x" * 300)),
}
# With the crowd, ten connections chat: between them they reach the table's limit.
CROWDED = {"chat-to-a-crowd": KINDS["chat"]}


async def drain(raw):
    while await raw.reader.read(1 << 20):
        pass


async def flood(port, first, repeated):
    while True:
        raw = await RawSocket.open(port)
        reading = asyncio.create_task(drain(raw))
        raw.writer.write(first)
        with contextlib.suppress(OSError):
            while repeated and not reading.done():
                raw.writer.write(repeated * (280_000 // len(repeated)))
                await raw.writer.drain()
                await asyncio.sleep(0.01)
        await asyncio.gather(reading, return_exceptions=True)


def abuser(port, kind, watchers, ready):
    async def abuse():
        crowd = []
        for _ in range(watchers):
            raw = await RawSocket.open(port, with_request=HELLO + request_frame("watch", table=TABLE))
            await raw.message(), await raw.message()
            crowd.append(asyncio.create_task(drain(raw)))
        ready.set()
        await asyncio.gather(*(flood(port, *(KINDS | CROWDED)[kind]) for _ in range(10 if watchers else 1)))

    asyncio.run(abuse())


async def moves_beside(port, players, kind, seconds, watchers):
    """The waits of a player who sits down and leaves in turn, at the very table that is abused."""
    context = multiprocessing.get_context("fork")
    ready = context.Event()
    process = context.Process(target=abuser, args=(port, kind, watchers if kind in CROWDED else 0, ready))
    process.start()
    try:
        while not await asyncio.to_thread(ready.wait, 5):
            assert process.is_alive()
            await asyncio.gather(*(player.ask("ping") for player in players))
        waits, end = [], time.perf_counter() + seconds
        for player, request in itertools.cycle(itertools.product(players, ("join", "leave"))):
            began = time.perf_counter()
            reply = await player.ask(request, table=TABLE)
            waits.append(time.perf_counter() - began)
            assert reply["type"] != "error", reply
            if request == "leave":
                await player.ask("unwatch", table=TABLE)
                if began > end:
                    assert process.is_alive()
                    return sorted(waits)
            await asyncio.sleep(0.05 if kind in CROWDED else 0.008)
    finally:
        process.kill()
        process.join()


async def main(options, folder):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    commands = Commands(env={"BLACKJACK_PASSWORD": PASSWORD})
    with RedisProcess(folder / "redis", appendfsync="everysec") as redis:
        table = LongTable(TABLE, redis)
        table.play_to(10_000)
        while table.game.state.turn or len(moves.awaited(table.game.state)) < 3:
            table.play_to(table.game.seq + 1)
        heavy.CrowdedTable(redis)
        where = ("--redis", redis.url)
        if options.embedded:
            source, target, where = await open_store(redis.url), await open_store(folder), ("--data", folder)
            for name in (TABLE, "crowded"):
                await target.commits.install(name, [await source.commits.read(name, 0, 20_000)], None)
            await asyncio.gather(source.close(), target.close())
        try:
            server = await commands.serve(*where, "--trusted-proxy", "127.0.0.1")
            players = [await RawSocket.open(server.port) for _ in range(8)]
            for player in players:
                await player.ask("hello", protocol=1, name="Ann", password=PASSWORD)
            await players[0].ask("history", table=TABLE, limit=1)
            for kind in options.kinds or KINDS | CROWDED | heavy.KINDS:
                if kind in heavy.KINDS:
                    print(f"{kind:16} {await heavy.beside(server, kind, options.seconds, TABLE, PASSWORD)}", flush=True)
                    continue
                waits = await moves_beside(server.port, players, kind, options.seconds, options.watchers)
                p50, p99, worst = (1000 * waits[int(share * (len(waits) - 1))] for share in (0.5, 0.99, 1))
                print(f"{kind:16} p50 {p50:5.1f}  p99 {p99:5.1f}  worst {worst:5.1f} ms of {len(waits)}", flush=True)
            print(f"The server logged {len(server.output.splitlines())} lines.")
            assert "Traceback" not in server.output, server.output
        finally:
            await commands.end_all()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(KINDS | CROWDED | heavy.KINDS))
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--watchers", type=int, default=2000)
    parser.add_argument("--embedded", action="store_true")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args(), Path(scratch)))
